package lifecycle

import (
	"fmt"
	"reflect"

	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Kind describes a component type T whose state is an S, and whose first field is its Holder. It is the
// same for every world.
type Kind[T, S any] struct {
	Component *donburi.ComponentType[T]
	Rank      Rank
	// Tag marks the entities that the kind's helpers spawn. It is nil for a kind that has no helper.
	Tag storage.Tag
	// Blank reports whether a value is still all zero, and so waits instead of being picked up. With
	// nil, values on the game's own entities are never picked up.
	Blank func(*T) bool
	// Setting is optional, and returns a pointer among the settings. After the game has changed that, the
	// next pickup calls the driver's TakeBack.
	Setting func(*T) any
}

// Set is the components of one kind in one world.
type Set[T, S any] struct {
	*Kind[T, S]
	world     *World
	index     uint8 // in World.sets
	newDriver func() (Driver, *Item[T, S])

	column  *storage.Column[T, Item[T, S]] // derived: which item is on each entity
	onGames indexedList                    // those on the game's own entities
	changed []donburi.Entity               // transient: what a scan has found
}

// anySet is a Set of any kind.
type anySet interface {
	imageSet
	componentType() donburi.IComponentType
	endRank() Rank
	prepare()
	recordOn(e donburi.Entity) *Record
	records(visit func(*Record))
	inPlace(e donburi.Entity) bool
	refresh(e donburi.Entity)
	takeOff(r *Record, removed bool) (alone bool)
	needsScan() bool
	PickUp()
}

// Register adds a kind of component to a world. Kinds are picked up in the order they were added.
// newDriver returns a new driver and the item in it, both zero.
func Register[T, S any](w *World, kind *Kind[T, S], newDriver func() (Driver, *Item[T, S])) *Set[T, S] {
	if t := reflect.TypeFor[T](); t.Field(0).Type != reflect.TypeFor[Holder[T, S]]() {
		panic(fmt.Sprintf("the first field of %v is not its lifecycle.Holder", t))
	}
	s := &Set[T, S]{
		Kind:      kind,
		world:     w,
		index:     uint8(len(w.sets)),
		newDriver: newDriver,
		column:    storage.NewColumn[T, Item[T, S]](w.Game, kind.Component, kind.Tag),
	}
	s.column.Setting = kind.Setting
	w.sets = append(w.sets, s)
	w.scans = scanPlan{}
	return s
}

// Prepare makes the layout of each kind's spawned entities, whose place in the order of queries no restore
// could undo.
//
// Call it after toki's event buses are made. A game that removes its entities newest first then ends all
// components while those are still there to publish to.
func (w *World) Prepare() {
	for _, s := range w.sets {
		s.prepare()
	}
}

func (s *Set[T, S]) prepare() {
	if s.Tag != nil {
		s.column.PrepareSpawn()
	}

}

// Init makes it an item of toki's own that has not begun, and is on no entity yet.
func (s *Set[T, S]) Init(it *Item[T, S], driver Driver) {
	it.init(s.world, s.index, driver)
	it.Spawned = true
}

// Spawn gives an item that Init has readied a component with these settings. It is on a new entity,
// unless the item could not run with that owner and clock.
func (s *Set[T, S]) Spawn(it *Item[T, S], settings *T, owner donburi.Entity, c *Clock) {
	if s.world.Admits(owner, c) {
		it.Entity, it.Data = s.column.Spawn(nil)
	} else {
		it.Data = new(T)
	}
	*it.Data = *settings
	*HolderOf[S](it.Data) = Holder[T, S]{item: it}
	if it.Entity != donburi.Null {
		s.column.Expect(it.Entity, it.Data, it)
	}
}

// Respawn puts a spawned item, whose entity has been removed, on a new one.
func (s *Set[T, S]) Respawn(it *Item[T, S]) {
	it.Entity, _ = s.column.Spawn(it.Data)
	s.column.Expect(it.Entity, it.Data, it)
}

// Live returns the item of a value, or nil if it is not live.
func (s *Set[T, S]) Live(value *T) *Item[T, S] { return Live(HolderOf[S](value)) }

// Each calls visit with every value that is not blank, picked up or not. visit must not call the game.
func (s *Set[T, S]) Each(visit func(*T)) {
	s.column.Each(func(value *T, spawned bool) {
		if spawned || s.Live(value) != nil || !s.waits(value) {
			visit(value)
		}
	})
}

// Where returns the values that Each would visit and that are wanted.
func (s *Set[T, S]) Where(wanted func(*T) bool) (found []*T) {
	s.Each(func(value *T) {
		if wanted(value) {
			found = append(found, value)
		}
	})
	return found
}

// Items calls visit with each item that is on an entity, by entity id.
func (s *Set[T, S]) Items(visit func(*Item[T, S])) {
	for _, it := range s.column.ByID {
		visit(it)
	}
}

func (s *Set[T, S]) waits(value *T) bool { return s.Blank == nil || s.Blank(value) }

func (s *Set[T, S]) componentType() donburi.IComponentType { return s.Component }

func (s *Set[T, S]) endRank() Rank { return s.Rank }

func (s *Set[T, S]) recordOn(e donburi.Entity) *Record {
	if it := s.column.Expected(e); it != nil {
		return &it.Record
	}
	return nil
}

func (s *Set[T, S]) records(visit func(*Record)) {
	s.Items(func(it *Item[T, S]) { visit(&it.Record) })
}

// putOn records that e has the item's component.
func (s *Set[T, S]) putOn(it *Item[T, S], e donburi.Entity) {
	it.Entity = e
	s.column.Expect(e, it.Data, it)
	if !it.Spawned {
		s.onGames.add(&it.Record, placeInSet)
	}
}

// takeOff undoes putOn or Spawn. removed says that the entity is about to go; takeOff then reports
// whether that is known to have no other component.
func (s *Set[T, S]) takeOff(r *Record, removed bool) (alone bool) {
	switch {
	case !r.Spawned:
		s.onGames.remove(r, placeInSet)
	case removed:
		alone = s.column.Removing(r.Entity)
	}
	s.column.Forget(r.Entity)
	r.Entity = donburi.Null
	r.rest()
	return alone
}
