package lifecycle

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
)

// owner is what is known of an entity id.
type owner struct {
	first *Record // of the records that it owns, other than those on the entity itself

	// gone is the last entity with this id whose records were ended. donburi holds an entity valid until
	// the last OnRemove hook has returned, and what was tied to it by then would pass to its successor.
	gone donburi.Entity

	inHook bool // donburi's OnRemove hook is running for it
}

// owner returns e's entry, which is good until the next call.
func (w *World) owner(e donburi.Entity) *owner {
	for int(e.Id()) >= len(w.owners) {
		w.owners = append(w.owners, owner{})
	}
	return &w.owners[e.Id()]
}

func (r *Record) joinOwner() {
	if r.Owner == donburi.Null || r.Owner == r.Entity {
		return
	}
	o := r.World.owner(r.Owner)
	r.owned = true
	r.next = o.first
	if r.next != nil {
		r.next.prev = r
	}
	o.first = r
}

func (r *Record) leaveOwner() {
	if !r.owned {
		return
	}
	if r.prev == nil {
		r.World.owner(r.Owner).first = r.next
	} else {
		r.prev.next = r.next
	}
	if r.next != nil {
		r.next.prev = r.prev
	}
	r.owned = false
	r.prev, r.next = nil, nil
}

// recordsOf returns the records that e owns, oldest first so that there is little to sort, and then those on e.
func (w *World) recordsOf(e donburi.Entity) (records []*Record) {
	for r := w.owner(e).first; r != nil; r = r.next {
		records = append(records, r)
	}
	slices.Reverse(records)
	return w.recordsOn(e, records)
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
func (w *World) Admits(owner donburi.Entity, c *Clock) bool {
	return !w.Life.Down && (c == nil || !c.Time.Stopped) && (owner == donburi.Null || w.alive(owner))
}

func (w *World) alive(e donburi.Entity) bool { return w.Game.Valid(e) && w.owner(e).gone != e }

// EntityGone reports whether r's entity is being removed, or has been despawned.
func (r *Record) EntityGone() bool {
	owners, id := r.World.owners, int(r.Entity.Id())
	return r.Entity != donburi.Null && id < len(owners) && owners[id].gone == r.Entity
}
