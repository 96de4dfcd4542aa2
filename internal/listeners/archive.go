package listeners

import (
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/yohamta/donburi"
)

// A helper's function is made to fit a field by a method of these types, and not by a closure, so that a save
// can find the function that the game gave.
type (
	deltaCall   func(time.Duration)
	destroyCall func()
)

func (fn deltaCall) call(_ donburi.World, t components.Tick) { fn(t.Delta) }
func (fn destroyCall) call(donburi.World, donburi.Entity)    { fn() }

// WithDelta returns fn, which may be nil, as a listener's callback.
func WithDelta(fn func(time.Duration)) tickFunc {
	if fn == nil {
		return nil
	}
	return deltaCall(fn).call
}

// Plain returns fn, which may be nil, as a listener's OnDestroy.
func Plain(fn func()) func(donburi.World, donburi.Entity) {
	if fn == nil {
		return nil
	}
	return destroyCall(fn).call
}

// SavedListener is a listener's state in a saved world.
type SavedListener struct {
	Order         int  // as last read
	Added, Listed bool // it is called from the next run on; it is called already
	Stopped       bool
}

type loadedListener = lifecycle.Loaded[components.ListenerData, listener.State, SavedListener]

// Archive adds listeners to a save or a load.
func (all *Listeners) Archive(a *lifecycle.Archive) {
	added := map[*driver]bool{}
	for _, l := range all.added {
		added[l] = !l.State.Done
	}
	document.Wrapper(a.Codec, WithDelta)
	document.Wrapper(a.Codec, Plain)
	document.Spent(a.Codec, (*components.ListenerData).Done)
	lifecycle.AddKind(a, all.Set, lifecycle.Saver[components.ListenerData, listener.State, SavedListener]{
		Name: "listeners",
		Save: func(s *listener.State, it *Item, _ time.Duration) (SavedListener, error) {
			saved := SavedListener{Order: s.Order, Stopped: s.Stopped}
			if it != nil && !s.Done {
				saved.Added, saved.Listed = added[it.Driver().(*driver)], it.Driver().(*driver).listed
			}
			return saved, nil
		},
		Load: func(saved *SavedListener, _ bool, _ time.Duration) (listener.State, error) {
			return listener.State{Order: saved.Order, Stopped: saved.Stopped}, nil
		},
		Resume: all.resume,
		Label: func(it *Item) string {
			d := it.Data
			return fmt.Sprintf("%q fixed=%v update=%v late=%v", d.Tag, d.OnFixedUpdate != nil, d.OnUpdate != nil, d.OnLateUpdate != nil)
		},
	})
}

func (all *Listeners) resume(loaded []loadedListener) {
	all.evicted = nil
	all.added = slices.DeleteFunc(all.added, func(l *driver) bool { return l.State.Done })
	for _, each := range loaded {
		switch l := each.Driver().(*driver); {
		case l.State.Done:
		case each.Saved.Listed:
			l.listed = true
			all.list.Add(l, &l.State, l.Serial)
		case each.Saved.Added:
			all.added = append(all.added, l)
		}
	}
	all.list.OrderChanged()
}
