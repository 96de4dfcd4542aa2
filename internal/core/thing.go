package core

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/queue"
	"github.com/yohamta/donburi"
)

// Kind is a sort of thing. Things that end together end in this order.
type Kind uint8

const (
	KindListener Kind = iota
	KindStates
	KindCoroutine
	KindTimer
	KindSubscription
	KindClock
	Kinds
)

// Driver is the behaviour of a thing.
type Driver interface {
	// Due is called when the thing's deadline comes.
	Due(at time.Duration)
	// Fetch reads a word of each cache line that Due will use, and returns their sum. With near, it
	// need read only what leads to the others.
	Fetch(near bool) int
	// End stops the thing without calling the game, and may be called again. What it returns, if
	// anything, is called once all that ends with the thing has stopped. destroyed is true when the
	// cause is the removal of its owner, or Shutdown.
	End(destroyed bool) (after func())
	// Spent reports whether the entity that was spawned for the thing can go.
	Spent() bool
}

// Thing is what timers, state tables, listeners, coroutines and child clocks have in common: a
// place in the world, an owner, a clock, and at most one deadline.
type Thing struct {
	node  queue.Node[alarm]
	World *World // nil in a draft
	Clock *Clock
	Owner donburi.Entity

	Kind      Kind
	Phase     Phase
	Spawned   bool // on an entity of the plugin's own
	releasing bool
	index     int32          // in World.hosted
	Entity    donburi.Entity // that carries the component; Null once it does not

	Serial  uint64 // things are numbered in the order they were made
	sibling *Thing // the next on the same entity

	next *Thing  // of the same owner
	back **Thing // the pointer to this one in that list
}

// Init makes t part of w.
func (t *Thing) Init(w *World, kind Kind, driver Driver) {
	w.serial++
	t.World, t.Kind, t.Serial, t.node.Value.driver = w, kind, w.serial, driver
}

// Fetch implements Driver, for those with nothing to gain from it.
func (t *Thing) Fetch(bool) int { return 0 }

// Driver returns the behaviour that Init was given.
func (t *Thing) Driver() Driver { return t.node.Value.driver }

// OwnerFor returns who owns t when its Owner field says named.
func (t *Thing) OwnerFor(named donburi.Entity) donburi.Entity {
	if named == donburi.Null && !t.Spawned {
		return t.Entity
	}
	return named
}

// Bind ties t to an owner and a clock. It reports false if either has ended, or
// t's entity has, or the world.
func (t *Thing) Bind(owner donburi.Entity, clock *Clock, phase Phase) bool {
	if t.Clock != nil {
		t.Unbind()
	}
	t.Owner, t.Clock, t.Phase = t.OwnerFor(owner), clock, phase
	w := t.World
	if !w.Admits(t.Owner, clock) || t.Evicted() {
		return false
	}
	if clock.Child() {
		clock.members[t] = struct{}{}
	}
	t.linkOwner()
	return true
}

func (t *Thing) linkOwner() {
	if t.Owner != donburi.Null && t.Owner != t.Entity {
		head := &t.World.slot(t.Owner).owned
		if t.next, t.back, *head = *head, head, t; t.next != nil {
			t.next.back = &t.next
		}
	}
}

func (t *Thing) unlinkOwner() {
	if t.back == nil {
		return
	}
	if *t.back = t.next; t.next != nil {
		t.next.back = t.back
	}
	t.next, t.back = nil, nil
}

// Unbind undoes Bind, and cancels t's deadline.
func (t *Thing) Unbind() {
	t.Cancel()
	t.unlinkOwner()
	if t.Clock != nil && t.Clock.Child() {
		delete(t.Clock.members, t)
	}
}

// Own gives t, which must be bound, another owner. If that one is gone, t ends.
func (t *Thing) Own(named donburi.Entity) {
	w := t.World
	Must(w.CheckEntity(named))
	t.unlinkOwner()
	if t.Owner = t.OwnerFor(named); w.Admits(t.Owner, nil) {
		t.linkOwner()
	} else {
		t.Stop()
	}
}

// Stop ends t, without OnDestroy.
func (t *Thing) Stop() { t.World.StopAll([]*Thing{t}) }

// Host records that e carries t's component.
func (t *Thing) Host(e donburi.Entity) {
	w := t.World
	s := w.slot(e)
	t.Entity, t.sibling, s.hosted = e, s.hosted, t
	if !t.Spawned {
		t.index = int32(len(w.hosted[t.Kind]))
		w.hosted[t.Kind] = append(w.hosted[t.Kind], t)
	}
}

// Spawn creates an entity of the plugin's own for t.
func (t *Thing) Spawn(layout []donburi.IComponentType) *donburi.Entry {
	w := t.World
	t.Host(w.Game.Create(layout...))
	return w.Game.Entry(t.Entity)
}

// Unhost undoes Host.
func (t *Thing) Unhost() {
	w := t.World
	at := &w.slot(t.Entity).hosted
	for *at != t {
		at = &(*at).sibling
	}
	*at, t.sibling, t.Entity = t.sibling, nil, donburi.Null
	if !t.Spawned {
		list := w.hosted[t.Kind]
		last := len(list) - 1
		list[t.index], list[last].index = list[last], t.index
		list[last], w.hosted[t.Kind] = nil, list[:last]
	}
}

// Release has a system remove t's entity, if it was spawned and t is spent by then.
func (t *Thing) Release() {
	if t.Spawned && !t.releasing && t.Entity != donburi.Null {
		t.releasing = true
		t.World.released.Push(t)
		t.World.unsettled = true
	}
}

// Must panics with a misuse.
func Must(misuse error) {
	if misuse != nil {
		panic(fmt.Errorf("toki: %w", misuse))
	}
}
