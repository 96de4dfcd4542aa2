package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// donburi has no hook for setting or adding a component. So the game's own entities get one
// read-only pass a frame, and a driver that is about to call the game first has Confirm check that its
// component is still there.

// PickUp starts the new values on the game's entities, and ends those that were replaced or removed.
// It must be called inside Calls.Do.
func (w *World) PickUp() {
	w.findColumns()
	for _, c := range w.columns.scanned {
		w.scan(c)
	}
	w.refreshChanged()
}

// change is a site of an entity at which something may have to be started or ended.
type change struct {
	at *site `checkpoint:"keep"`
	e  donburi.Entity
}

// scan lists the changes in a column.
func (w *World) scan(c *column) {
	if len(c.counters) > 0 {
		c.Each(func(_ donburi.Entity, base unsafe.Pointer, _ bool) {
			w.pickUpCounters(c, base)
		})
	}
	if len(c.sites) == 0 {
		return
	}
	met := 0 // records whose values are there, but not as expected
	asExpected := c.Scan(func(e donburi.Entity, i int, value unsafe.Pointer) {
		at := &c.sites[i]
		if at.record(e) != nil {
			met++
		} else if w.sets[at.set].waits(value) {
			return
		}
		w.changes = append(w.changes, change{at, e})
	})
	for _, e := range c.Stripped(nil) {
		w.changes = append(w.changes, change{&c.sites[0], e})
	}
	if asExpected+met == c.onGames {
		return
	}
	for r := range c.Records { // the game has removed some of the components
		if !r.Spawned && r.site.value(r.Entity) == nil {
			w.changes = append(w.changes, change{r.site, r.Entity})
		}
	}
}

// refreshChanged starts and ends what has changed, kind by kind.
func (w *World) refreshChanged() {
	changes := w.changes
	if len(changes) == 0 {
		return
	}
	w.changes = nil // a Schedule is the game's code, and may panic
	w.pickups++
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.at.set, b.at.set) })
	for _, c := range changes {
		w.sets[c.at.set].refresh(c.at, c.e)
	}
	w.changes = changes[:0]
}

// Pickups returns a number that stays the same only while no game code has run between the values
// that are being started. What was found out about one of them then still holds for the next.
func (w *World) Pickups() uint64 { return w.pickups }

// Pending calls visit with each value on the game's entities that the next PickUp would start or
// take back, and with the item that its entity has now, or nil. It changes nothing.
func (s *Set[T, S]) Pending(visit func(value *T, old *Item[T, S])) {
	s.world.findColumns()
	for _, c := range s.world.columns.scanned {
		if !slices.ContainsFunc(c.sites, func(at site) bool { return at.set == s.index }) {
			continue
		}
		c.Scan(func(e donburi.Entity, i int, value unsafe.Pointer) {
			if at := &c.sites[i]; at.set == s.index && !s.waits(value) && !s.inPlace(at.record(e)) {
				visit((*T)(value), s.itemOf(at.record(e)))
			}
		})
	}
}

// InPlace reports whether the item's value is live and on its entity. It changes nothing.
func (s *Set[T, S]) InPlace(it *Item[T, S]) bool {
	return it.Holds() && it.Entity != donburi.Null && it.site.value(it.Entity) == unsafe.Pointer(it.Data)
}

// Value returns the item's component, which may be a copy that was written back, or nil if the game
// has replaced or removed it. It changes nothing.
func (s *Set[T, S]) Value(it *Item[T, S]) *T {
	value := s.Occupant(it)
	if value == nil || HolderOf[S](value).item != it || it.overwritten {
		return nil
	}
	return value
}

// Occupant returns whatever value is now in the item's place, or nil. It changes nothing.
func (s *Set[T, S]) Occupant(it *Item[T, S]) *T {
	if it.Entity == donburi.Null {
		return it.Data
	}
	return (*T)(it.site.value(it.Entity))
}

func (s *Set[T, S]) inPlace(r *Record) bool { return r != nil && s.InPlace(s.itemOf(r)) }

// Confirm makes sure that the item still has its component, and takes back a copy that was written over
// it. If the component is gone, it ends the item, picks up what has taken its place, and reports false.
// It must be called inside Calls.Do.
func (s *Set[T, S]) Confirm(it *Item[T, S]) bool {
	// A helper's entity is not watched for new values, so that needs no look at donburi's storage.
	if it.Spawned && it.Holds() && !it.site.column.AnyStripped() || s.InPlace(it) {
		return true
	}
	if it.Entity == donburi.Null {
		return it.Spawned && it.Holds() // nothing can replace a value that is on no entity
	}
	s.world.pickups++
	s.refresh(it.site, it.Entity)
	return s.InPlace(it)
}

// refresh brings the item at a site of e in line with the value there.
func (s *Set[T, S]) refresh(at *site, e donburi.Entity) {
	value, old := (*T)(at.value(e)), s.itemOf(at.record(e))
	if old != nil && value != nil && s.takeBack(old, value) {
		return
	}
	waits := value == nil || s.waits(unsafe.Pointer(value))
	spawned := old != nil && old.Spawned
	if old != nil {
		old.cutShort = old.cutShort || !old.Ended
		old.EndSoon()
		old.overwritten = !old.Holds()
		if !spawned || !waits { // otherwise it stays, for its entity to be released
			old.takeOff(false)
		}
	}
	if waits {
		return
	}
	if value = s.unshare(at, e, value); value != nil {
		s.start(at, e, value, spawned)
	}
}

// takeBack makes value the item's live one, if it is that already or a copy of it.
func (s *Set[T, S]) takeBack(it *Item[T, S], value *T) bool {
	h := HolderOf[S](value)
	if h.item != it || it.overwritten {
		return false
	}
	before := it.Data
	it.Data = value
	if !it.Driver().TakeBack() {
		it.Data = before
		return false
	}
	h.draft = nil
	it.putOn(it.Entity)
	return true
}

func (s *Set[T, S]) start(at *site, e donburi.Entity, value *T, spawned bool) {
	driver, it := s.newDriver()
	it.init(s.world, at, driver)
	it.Spawned = spawned
	it.Data = value
	it.putOn(e)
	if !spawned {
		at.column.onGames++
	}
	h := HolderOf[S](value)
	var err error
	if from := h.item; from != nil && from.World != s.world && s.Carry != nil {
		carried := *value // which is not live, even if the game has moved the very value
		err = s.Carry(&carried, from)
		h.draft = DraftOf[S](&carried)
	}
	h.item = it
	err = cmp.Or(driver.Start(), err)
	h.draft = nil
	if err != nil {
		it.End(false)
		s.world.Calls.Report(fmt.Errorf("toki: the %s on %v was skipped: %w", at.path, e, err))
	}
}

// unshare returns the value to start on e, which may have been given a pointer that is live on another entity.
// It then gets a value of its own. But a struct of the game's is not toki's to copy: while two entities share
// one, it runs on the first, and unshare returns nil.
func (s *Set[T, S]) unshare(at *site, e donburi.Entity, value *T) *T {
	other := s.Live(value)
	switch {
	case other == nil || other.Entity == donburi.Null:
		return value
	case other.World != s.world:
		if other.World.Life.Down {
			return value
		}
	case !s.InPlace(other): // it was moved
		s.refresh(other.site, other.Entity)
		return value
	}
	switch {
	case IsComponent(at.column.Component.Typ()):
		own := *value
		at.column.Set(e, unsafe.Pointer(&own))
		return &own
	case other.World == s.world:
		return nil
	}
	return value
}

// created is donburi's OnCreate hook. An entity that a deadline creates is picked up as soon as that
// callback returns, so that its components count from the same time at any frame rate.
func (w *World) created(e donburi.Entity) {
	if w.Clocks.Running != nil {
		w.Calls.Soon(func() { w.pickUpCreated(e) })
	}
}

func (w *World) pickUpCreated(e donburi.Entity) {
	if !w.Game.Valid(e) {
		return
	}
	for _, r := range w.recordsOn(e, nil) {
		if r.Spawned && w.sets[r.site.set].inPlace(r) {
			return // a helper made it, and has started it
		}
	}
	w.pickUpEntity(e)
}

// pickUpEntity is PickUp for one entity.
func (w *World) pickUpEntity(e donburi.Entity) {
	w.findColumns()
	entry := w.Game.Entry(e)
	for _, c := range w.columns.all {
		has := entry.HasComponent(c.Component)
		if has {
			w.pickUpCounters(c, entry.Component(c.Component))
		}
		for i := 0; (has || c.Expects(e)) && i < len(c.sites); i++ {
			w.changes = append(w.changes, change{&c.sites[i], e})
		}
	}
	w.refreshChanged()
}
