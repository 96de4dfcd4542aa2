package coroutines

import (
	"fmt"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// Uncopyable returns an error that names a coroutine which has not ended, or nil.
func (all *Coroutines) Uncopyable() error {
	living := all.livingCoroutines()
	if len(living) == 0 {
		return nil
	}
	c := living[0].Driver().(*driver)
	name := fmt.Sprintf("the coroutine %q", c.Data.Name)
	if c.Data.Name == "" {
		name = fmt.Sprintf("the coroutine on entity %d, which has no Name,", c.Entity.Id())
	}
	return fmt.Errorf("%s has not ended, and a goroutine cannot be copied; stop it, or use a tween or a state table in its place", name)
}

func (all *Coroutines) livingCoroutines() (living []*lifecycle.Record) {
	all.Items(func(it *Item) {
		if !it.State.Finished {
			living = append(living, &it.Record)
		}
	})
	return living
}

// Unwind stops every coroutine, and returns the panics of their deferred calls.
func (all *Coroutines) Unwind() (panics []error) {
	living := all.livingCoroutines()
	for c := range all.leaving {
		if c.Entity == donburi.Null {
			living = append(living, &c.Record) // StopAll puts them in order
		}
	}
	if len(living) == 0 {
		return nil
	}
	all.Life.Down = true // until it is written over, so that those calls start nothing and send no event
	all.StopAll(living)
	for _, r := range living {
		r.BidFarewell() // of one that was stopped just before a panic
		if err := r.Driver().(*driver).State.Failure; err != nil {
			panics = append(panics, err)
		}
	}
	return panics
}
