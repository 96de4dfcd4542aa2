package core

import (
	"fmt"

	"github.com/toki/toki/internal/queue"
	"github.com/yohamta/donburi"
)

// owners knows what is on each entity and what each owns.
type owners struct {
	serial   uint64
	pages    []*[pageSize]slot // by entity id; in pages, because things point into them
	hosted   [Kinds][]*Thing   // on the game's own entities
	removals []*removal        // under way, innermost last

	doomed      queue.FIFO[donburi.Entity] // to remove when the callback has settled
	doomedLater queue.FIFO[donburi.Entity] // to remove at the end of a run
	released    queue.FIFO[*Thing]
}

const pageSize = 256

type slot struct {
	hosted, owned *Thing
	// The last entity with this id whose things were ended. donburi holds an entity valid until the
	// last OnRemove hook has returned, and what was tied to it by then would pass to its successor.
	gone donburi.Entity
}

func (w *World) slot(e donburi.Entity) *slot {
	id := uint32(e.Id())
	for int(id/pageSize) >= len(w.pages) {
		w.pages = append(w.pages, new([pageSize]slot))
	}
	return &w.pages[id/pageSize][id%pageSize]
}

// LastSerial returns the Serial of the newest thing.
func (w *World) LastSerial() uint64 { return w.serial }

// Hosted returns the things of a kind that are on the game's own entities, in no order.
func (w *World) Hosted(kind Kind) []*Thing { return w.hosted[kind] }

// HostedOn returns e's thing of a kind, or nil.
func (w *World) HostedOn(e donburi.Entity, kind Kind) *Thing {
	t := w.slot(e).hosted
	for t != nil && t.Kind != kind {
		t = t.sibling
	}
	return t
}

// CheckEntity returns an error for an entity that World.Valid would panic on.
func (w *World) CheckEntity(e donburi.Entity) error {
	if e == donburi.Null {
		return nil
	}
	return w.checkEntity(e)
}

func (w *World) checkEntity(e donburi.Entity) (err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%v is not from this world; pass an entity that this world created", e)
		}
	}()
	w.Game.Valid(e)
	return nil
}

// Admits reports whether something can start with this owner and clock. Both may be none.
func (w *World) Admits(owner donburi.Entity, clock *Clock) bool {
	return !w.Down && (clock == nil || !clock.Stopped) && (owner == donburi.Null || w.alive(owner))
}

func (w *World) alive(e donburi.Entity) bool {
	return w.Game.Valid(e) && w.slot(e).gone != e
}

// Evicted reports whether t's entity is being removed, or has been despawned.
func (t *Thing) Evicted() bool {
	return t.Entity != donburi.Null && t.World.slot(t.Entity).gone == t.Entity
}

// removal is the ending of one entity's things.
type removal struct {
	entity donburi.Entity
	inHook bool
	ending *ending
}

// Despawn ends e's things now, and has a system remove it.
func (w *World) Despawn(e donburi.Entity) {
	Must(w.CheckEntity(e))
	if w.Wiped || !w.alive(e) {
		return
	}
	w.doom(e)
	w.evict(e, false)
}

func (w *World) doom(e donburi.Entity) {
	if w.Deadline == nil {
		w.doomedLater.Push(e)
		return
	}
	w.doomed.Push(e)
	w.unsettled = true
}

// removing is donburi's OnRemove hook.
func (w *World) removing(e donburi.Entity) {
	if e == w.root {
		w.Wiped = true
		w.Shutdown()
		return
	}
	s := w.slot(e)
	if s.gone == e && s.hosted == nil && len(w.removals) == 0 { // as for a spawned entity that was released
		return
	}
	for _, r := range w.removals {
		if r.entity != e {
			continue
		}
		if r.inHook {
			// donburi would go on to remove some other entity in its place.
			w.aborting = true
			panic(abort{fmt.Errorf("toki: %v was removed during its own removal, and the callback that did it was cut short; use systems.Despawn there", e)})
		}
		r.inHook = true
		w.Do(r.ending.finish) // while the components can still be read
	}
	w.evict(e, true)
	for s.hosted != nil {
		s.hosted.Unhost()
	}
}

// evict ends what is on e and what it owns.
func (w *World) evict(e donburi.Entity, inHook bool) {
	s := w.slot(e)
	if s.gone == e {
		return
	}
	carries := w.Systems != nil && w.Systems.Carries(e)
	if !carries && s.hosted == nil && s.owned == nil {
		s.gone = e
		return
	}
	r, finished := &removal{entity: e, inHook: inHook}, false
	w.removals = append(w.removals, r)
	defer func() {
		last := len(w.removals) - 1
		w.removals[last], w.removals = nil, w.removals[:last]
		if !finished && inHook {
			w.doom(e) // the panic keeps donburi from removing it
		}
	}()
	w.Do(func() {
		if carries {
			w.Systems.PickUp(e) // a listener that was set in this very frame has an OnDestroy too
		}
		s.gone = e
		var things []*Thing
		for t := s.hosted; t != nil; t = t.sibling {
			things = append(things, t)
		}
		for t := s.owned; t != nil; t = t.next {
			things = append(things, t)
		}
		r.ending = w.end(things, e)
		r.ending.finish()
	})
	finished = true
}

// HasDoomed reports whether RemoveDoomed has work.
func (w *World) HasDoomed() bool { return w.doomedLater.Len() > 0 }

// RemoveDoomed removes the entities that were despawned outside a deadline, and settles.
func (w *World) RemoveDoomed() {
	for w.doomedLater.Len() > 0 {
		w.doomed.Push(w.doomedLater.Pop())
		w.unsettled = true
	}
	w.Settle()
}

// removeNext removes one despawned or released entity, and reports false if there was none.
func (w *World) removeNext() bool {
	switch {
	case w.doomed.Len() > 0:
		e := w.doomed.Pop()
		switch {
		case !w.Game.Valid(e):
		case w.Remove == nil:
			w.Game.Remove(e)
		default:
			defer func() {
				if w.Game.Valid(e) {
					w.slot(e).gone = donburi.Null // the game pools it, or panicked; it may own things again
				}
			}()
			w.Remove(w.Game, e)
		}
	case w.released.Len() > 0:
		t := w.released.Pop()
		t.releasing = false
		if e := t.Entity; e != donburi.Null && t.Driver().Spent() {
			t.Driver().End(false)
			t.Unbind()
			t.Unhost()
			if s := w.slot(e); s.hosted == nil && s.owned == nil {
				s.gone = e
			}
			w.Game.Remove(e)
		}
	default:
		return false
	}
	return true
}
