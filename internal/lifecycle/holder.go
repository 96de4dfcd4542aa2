package lifecycle

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Item is the record of a component of type T, with its state S.
type Item[T, S any] struct {
	Record
	// Data is the component, where it was last seen. The game may have put another value there since:
	// see Holds. It is never nil once the item has been on an entity.
	Data  *T `checkpoint:"keep"`
	State S
}

// Holder is the first field of each public component, embedded under a private name. It leads to the
// value's state. The game can copy a component at any time, and the holder tells what a value is:
//
//   - new: it has no item;
//   - live: it has an item, which points back to this very value, and no draft;
//   - a copy: it has an item, and is not live.
type Holder[T, S any] struct {
	item  *Item[T, S]
	draft *Draft[S] // set by the first method that is called on a new value or a copy
}

// Draft is the state of a value that is not live, until pickup adopts it. Copies of the value share it,
// so each method makes a new one.
type Draft[S any] struct {
	_     struct{} `checkpoint:"follow"`
	State S
	Clock *clock.State `checkpoint:"keep"`  // that its times are on; nil in a new value, where time stands at 0
	Over  bool         `checkpoint:"nosum"` // it ended in another world, and the game is not to hear of that again
}

// Now returns the time that the draft's clock shows.
func (d *Draft[S]) Now() time.Duration { return d.moment().Now }

func (d *Draft[S]) moment() clock.Moment {
	if d.Clock == nil {
		return clock.Moment{}
	}
	return clock.Moment{Now: d.Clock.Now(), Held: d.Clock.Held}
}

// HolderOf returns the holder of a component whose state is an S.
func HolderOf[S, T any](value *T) *Holder[T, S] { return storage.First[Holder[T, S]](value) }

// Live returns the item of the value that h is in, or nil if that value is not live.
func Live[T, S any](h *Holder[T, S]) *Item[T, S] {
	it := h.item
	if it == nil || h.draft != nil || HolderOf[S](it.Data) != h || it.overwritten {
		return nil
	}
	return it
}

// Origin returns the item that the value is, or is a copy of, or nil.
func Origin[T, S any](h *Holder[T, S]) *Item[T, S] { return h.item }

// View returns the state that the value's getters show. It is nil in a new value without a draft.
func View[T, S any](h *Holder[T, S]) *S {
	switch {
	case h.draft != nil:
		return &h.draft.State
	case h.item != nil:
		return &h.item.State
	}
	return nil
}

// ClockFor returns the clock that the value's state is on, or nil.
func ClockFor[T, S any](h *Holder[T, S]) *clock.State {
	switch {
	case h.draft != nil:
		return h.draft.Clock
	case h.item != nil && h.item.Clock != nil:
		return h.item.Clock.Time
	}
	return nil
}

// Now returns the time on that clock, or 0.
func Now[T, S any](h *Holder[T, S]) time.Duration {
	if c := ClockFor(h); c != nil {
		return c.Now()
	}
	return 0
}

// Change is the body of a component's method, and has step change the value's state. On a live value
// that is the state itself, and the driver is told. On any other it is a new draft, which begins as what
// copyState returns.
func Change[T, S any](h *Holder[T, S], copyState func() S, step func(*S, clock.Moment)) {
	if it := BeginChange(h); it != nil {
		step(&it.State, it.Moment())
		it.Driver().Changed()
		return
	}
	draft := NewDraft(h, copyState())
	step(&draft.State, draft.moment())
}

// BeginChange readies a live value for a method, and returns its item. For any other it returns nil.
func BeginChange[T, S any](h *Holder[T, S]) *Item[T, S] {
	it := Live(h)
	if it == nil {
		return nil
	}
	it.BeforeChange()
	it.Driver().Changing()
	return Live(h) // that may have called the game
}

// NewDraft gives a value that is not live a state of its own.
func NewDraft[T, S any](h *Holder[T, S], state S) *Draft[S] {
	h.draft = &Draft[S]{State: state, Clock: ClockFor(h)}
	return h.draft
}

// DraftOf returns the draft of a component whose state is an S, or nil.
func DraftOf[S, T any](value *T) *Draft[S] { return HolderOf[S](value).draft }

// Own gives a live value another owner, unless it has ended. Any other value needs no call, as
// pickup reads its Owner field.
func Own[T, S any](h *Holder[T, S], owner donburi.Entity) {
	it := Live(h)
	if it == nil {
		return
	}
	it.BeforeChange() // the caller goes on to set the Owner field
	if !it.Ended {
		it.Own(owner)
	}
}

// Holds reports whether Data is still the item's live value.
func (it *Item[T, S]) Holds() bool {
	h := HolderOf[S](it.Data)
	return h.item == it && h.draft == nil && !it.overwritten
}

// Draft returns the draft of the value that is being started or taken back, or nil.
func (it *Item[T, S]) Draft() *Draft[S] { return DraftOf[S](it.Data) }

// Handle is embedded, under a private name, in a public type that stands for a P and is no component.
type Handle[P any] struct{ target *P }

func (h *Handle[P]) handle() *Handle[P] { return h }

// Target returns what a public handle stands for.
func Target[P any](public interface{ handle() *Handle[P] }) *P { return public.handle().target }

// SetTarget makes a public handle stand for target.
func SetTarget[P any](public interface{ handle() *Handle[P] }, target *P) {
	public.handle().target = target
}
