package coroutines

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
)

// SavedCoroutine is, in a saved world, the state of a coroutine that has ended or has yet to be picked up.
type SavedCoroutine struct {
	Done, Stopped, Finished, Paused bool
	Panic                           string
}

// Describe returns what a save has of a coroutine's state.
func Describe(s *coro.State) SavedCoroutine {
	saved := SavedCoroutine{Done: s.Done, Stopped: s.Stopped, Finished: s.Finished, Paused: s.Paused}
	if panicked := new(components.PanicError); errors.As(s.Failure, &panicked) {
		saved.Panic = fmt.Sprint(panicked.Value)
	}
	return saved
}

// Archive adds coroutines to a save or a load.
func (all *Coroutines) Archive(a *lifecycle.Archive) {
	document.Spent(a.Codec, (*components.CoroutineData).Done)
	lifecycle.AddKind(a, all.Set, lifecycle.Saver[components.CoroutineData, coro.State, SavedCoroutine]{
		Name: "coroutines",
		Save: func(s *coro.State, _ *Item, _ time.Duration) (SavedCoroutine, error) { return Describe(s), nil },
		Load: func(saved *SavedCoroutine, _ bool, _ time.Duration) (coro.State, error) {
			s := coro.State{Done: saved.Done, Stopped: saved.Stopped, Finished: saved.Finished, Paused: saved.Paused}
			if saved.Panic != "" {
				s.Failure = &components.PanicError{Value: saved.Panic}
			}
			return s, nil
		},
		New: func(saved *SavedCoroutine) (lifecycle.Driver, *Item, error) {
			c := &driver{all: all}
			saved.Done, saved.Finished = true, true // whatever the save says, since it has no goroutine
			return c, &c.Item, nil
		},
		Resume: func([]lifecycle.Loaded[components.CoroutineData, coro.State, SavedCoroutine]) {},
	})
}
