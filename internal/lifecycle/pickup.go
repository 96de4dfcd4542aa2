package lifecycle

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
)

// donburi has no hook for setting or adding a component. So the game's own entities get one
// read-only pass a frame, and a driver that is about to call the game first has Confirm check that its
// component is still there.

// PickUp starts the new values on the game's entities, and ends those that were replaced or removed.
// It must be called inside Calls.Do.
func (w *World) PickUp() {
	wanted := w.setsToScan()
	for i := 0; wanted>>i != 0; i++ {
		if wanted>>i&1 != 0 {
			w.sets[i].PickUp()
			wanted = w.setsToScan() // the game may have been called, and made a layout
		}
	}
}

// scanPlan is the sets in which PickUp could find anything. It changes only with a new layout or set.
type scanPlan struct {
	sets    uint64 // a bit for each of World.sets
	layouts int    // how many the world had when this was worked out
}

func (w *World) setsToScan() uint64 {
	if layouts := len(w.Game.Archetypes()); layouts != w.scans.layouts {
		w.scans = scanPlan{layouts: layouts}
		for i, s := range w.sets {
			if s.needsScan() {
				w.scans.sets |= 1 << i
			}
		}
	}
	return w.scans.sets
}

func (s *Set[T, S]) needsScan() bool { return s.column.NeedsScan() }

// Pickups returns a number that stays the same only while no game code has run between the values
// that are being started. What was found out about one of them then still holds for the next.
func (w *World) Pickups() uint64 { return w.pickups }

// PickUp is World.PickUp for one kind.
func (s *Set[T, S]) PickUp() {
	if !s.needsScan() {
		return
	}
	s.world.pickups++
	accounted := 0
	if s.Blank != nil {
		accounted = s.column.Scan(func(e donburi.Entity, value *T) {
			if !s.Blank(value) {
				s.changed = append(s.changed, e)
			}
		})
	}
	accounted += len(s.changed)
	s.changed = s.column.Stripped(s.changed)
	for _, e := range s.changed {
		s.refresh(e)
	}
	s.changed = s.changed[:0]
	if accounted == len(s.onGames) {
		return
	}
	for _, r := range slices.Clone(s.onGames) { // some were removed, or made blank
		if r.Entity != donburi.Null && !s.inPlace(r.Entity) {
			s.refresh(r.Entity)
		}
	}
}

// Pending calls visit with each value on the game's entities that the next PickUp would start or
// take back, and with the item that its entity has now, or nil. It changes nothing.
func (s *Set[T, S]) Pending(visit func(value *T, old *Item[T, S])) {
	s.column.Scan(func(e donburi.Entity, value *T) {
		if !s.waits(value) && !s.inPlace(e) {
			visit(value, s.column.Expected(e))
		}
	})
}

// InPlace reports whether the item's value is live and on its entity. It changes nothing.
func (s *Set[T, S]) InPlace(it *Item[T, S]) bool {
	return it.Holds() && it.Entity != donburi.Null && s.column.Get(it.Entity) == it.Data
}

// Value returns the item's component, which may be a copy that was written back, or nil if the game
// has replaced or removed it. It changes nothing.
func (s *Set[T, S]) Value(it *Item[T, S]) *T {
	value := it.Data
	if it.Entity != donburi.Null {
		value = s.column.Get(it.Entity)
	}
	if value == nil || HolderOf[S](value).item != it || it.overwritten {
		return nil
	}
	return value
}

func (s *Set[T, S]) inPlace(e donburi.Entity) bool {
	it := s.column.Expected(e)
	return it != nil && s.InPlace(it)
}

// Untouched is a quick and partial InPlace, for a spawned item. It reads nothing of donburi's storage, and
// so misses a value that the game has put on a helper's entity with Set.
func (s *Set[T, S]) Untouched(it *Item[T, S]) bool {
	return it.Spawned && it.Holds() && (s.column.SurelyNoneStripped() || !s.column.AnyStripped())
}

// Confirm makes sure that the item still has its component, and takes back a copy that was written over
// it. If the component is gone, it ends the item, picks up what has taken its place, and reports false.
// It must be called inside Calls.Do.
func (s *Set[T, S]) Confirm(it *Item[T, S]) bool {
	if s.Untouched(it) || s.InPlace(it) {
		return true
	}
	if it.Entity == donburi.Null {
		return it.Spawned && it.Holds() // nothing can replace a value that is on no entity
	}
	s.world.pickups++
	s.refresh(it.Entity)
	return s.InPlace(it)
}

// refresh brings e's item in line with e's component.
func (s *Set[T, S]) refresh(e donburi.Entity) {
	value := s.column.Get(e)
	old := s.column.Expected(e)
	if old != nil && value != nil {
		if s.takeBack(old, value) {
			return
		}
	}
	waits := value == nil || s.waits(value)
	spawned := old != nil && old.Spawned
	if old != nil {
		old.EndSoon()
		old.overwritten = !old.Holds()
		if !spawned || !waits { // otherwise it stays, for its entity to be released
			s.takeOff(&old.Record, false)
		}
	}
	if !waits {
		s.start(e, s.unshare(e, value), spawned)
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
	s.column.Expect(it.Entity, value, it)
	return true
}

func (s *Set[T, S]) start(e donburi.Entity, value *T, spawned bool) {
	driver, it := s.newDriver()
	it.init(s.world, s.index, driver)
	it.Spawned = spawned
	it.Data = value
	s.putOn(it, e)
	h := HolderOf[S](value)
	h.item = it
	err := driver.Start()
	h.draft = nil
	if err != nil {
		it.End(false)
		s.world.Calls.Report(fmt.Errorf("toki: the %s on %v was skipped: %w", s.Component.Name(), e, err))
	}
}

// unshare gives e a value of its own, if it was given a pointer that is live on another entity.
func (s *Set[T, S]) unshare(e donburi.Entity, value *T) *T {
	other := s.Live(value)
	switch {
	case other == nil || other.Entity == donburi.Null:
		return value
	case other.World != s.world:
		if other.World.Life.Down {
			return value
		}
	case !s.InPlace(other): // it was moved
		s.refresh(other.Entity)
		return value
	}
	own := *value
	s.column.Set(e, &own)
	return &own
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
	for _, s := range w.sets {
		if r := s.recordOn(e); r != nil && r.Spawned && s.inPlace(e) {
			return // a helper made it, and has started it
		}
	}
	w.pickUpEntity(e)
}

// pickUpEntity is PickUp for one entity.
func (w *World) pickUpEntity(e donburi.Entity) {
	w.pickups++
	layout := w.Game.Entry(e).Archetype().Layout()
	for _, s := range w.sets {
		if layout.HasComponent(s.componentType()) || s.recordOn(e) != nil {
			s.refresh(e)
		}
	}
}
