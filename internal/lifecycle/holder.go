package lifecycle

import (
	"time"

	"github.com/toki/toki/internal/steer"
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

// Holder is the first field of each public component, embedded under a private name. The game can
// copy a component at any time, and the holder tells what a value is:
//
//   - new: it has no item;
//   - live: it has an item, which points back to this very value, and no draft;
//   - a copy: it has an item, and is not live.
//
// Methods that are called on a new value or a copy give it a draft.
type Holder[T, S any] struct {
	item  *Item[T, S]
	draft *Draft[S]
}

// Draft is what has been called on a value that is not live. Copies of the value share it, so each
// call makes a new one.
type Draft[S any] struct {
	_     struct{} `checkpoint:"follow"`
	Calls *steer.Log
	State S `checkpoint:"nosum"` // what the value's getters show
	// Basis is what State was worked out from, for a kind whose getters also follow something else.
	Basis Basis `checkpoint:"nosum"`
}

// Basis is compared to tell whether a draft's State still holds.
type Basis struct {
	Name    string
	Now     time.Duration
	Version uint32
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

// DraftOf returns the value's draft, or nil.
func DraftOf[T, S any](h *Holder[T, S]) *Draft[S] { return h.draft }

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

// Now returns the time on the clock of the value's item, or 0 if it has none.
func Now[T, S any](h *Holder[T, S]) time.Duration {
	if h.item == nil {
		return 0
	}
	return h.item.Now()
}

// Steer has a live value's driver carry out a call, and reports false if the value is not live.
func Steer[T, S any](h *Holder[T, S], call steer.Call) bool {
	it := Live(h)
	if it != nil {
		it.BeforeChange()
		it.Driver().Obey(call)
	}
	return it != nil
}

// Keep keeps a call on a value that is not live, until the value is picked up or written back. shown
// is what its getters show from now on.
func Keep[T, S any](h *Holder[T, S], call steer.Call, shown S) *Draft[S] {
	h.draft = &Draft[S]{Calls: h.draft.Log().With(call), State: shown}
	return h.draft
}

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

// Log returns the calls of a draft, which may be nil.
func (d *Draft[S]) Log() *steer.Log {
	if d == nil {
		return nil
	}
	return d.Calls
}

// Holds reports whether Data is still the item's live value.
func (it *Item[T, S]) Holds() bool {
	h := HolderOf[S](it.Data)
	return h.item == it && h.draft == nil && !it.overwritten
}

// Draft returns what was called on the value that is being started or taken back, or nil.
func (it *Item[T, S]) Draft() *Draft[S] { return HolderOf[S](it.Data).draft }

// Handle is embedded, under a private name, in a public type that stands for a P and is no component.
type Handle[P any] struct{ target *P }

func (h *Handle[P]) handle() *Handle[P] { return h }

// Target returns what a public handle stands for.
func Target[P any](public interface{ handle() *Handle[P] }) *P { return public.handle().target }

// SetTarget makes a public handle stand for target.
func SetTarget[P any](public interface{ handle() *Handle[P] }, target *P) {
	public.handle().target = target
}
