package lifecycle

import (
	"reflect"
	"unsafe"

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
	// nil, only spawned values run.
	Blank func(*T) bool
	// Setting is optional, and returns a pointer among the settings. After the game has changed that, the
	// next pickup calls the driver's TakeBack.
	Setting func(*T) any
	// Carry is optional. It is given a copy of a value that was picked up in another world, as from, and may leave it
	// a draft to start in. Its error is reported.
	Carry func(value *T, from *Item[T, S]) error
}

// Reload is for a Carry. It has a value go on as it would after saving and loading. One whose settings no longer
// fit its progress starts afresh.
func Reload(value interface {
	GobEncode() ([]byte, error)
	GobDecode([]byte) error
}) {
	if saved, err := value.GobEncode(); err == nil {
		_ = value.GobDecode(saved)
	}
}

// Set is the values of one kind in one world, in whatever component type they are.
type Set[T, S any] struct {
	*Kind[T, S] `checkpoint:"keep"`
	world       *World
	index       uint8 // in World.sets
	newDriver   func() (Driver, *Item[T, S])
	own         *site `checkpoint:"keep"` // in the kind's own component type
}

// anySet is a Set of any kind.
type anySet interface {
	imageSet
	runs(t reflect.Type, spawned bool) bool
	setting() func(unsafe.Pointer) any
	endRank() Rank
	isOwn(*site) bool
	prepare()
	waits(value unsafe.Pointer) bool
	inPlace(r *Record) bool
	refresh(at *site, e donburi.Entity)
}

// Register adds a kind of component to a world. Kinds are picked up in the order they were added.
// newDriver returns a new driver and the item in it, both zero.
func Register[T, S any](w *World, kind *Kind[T, S], newDriver func() (Driver, *Item[T, S])) *Set[T, S] {
	s := &Set[T, S]{Kind: kind, world: w, index: uint8(len(w.sets)), newDriver: newDriver}
	w.sets = append(w.sets, s)
	s.own = &w.addColumn(kind.Component, kind.Tag).sites[0]
	return s
}

// Prepare follows the last Register. It makes the layout of each kind's spawned entities, whose place in the
// order of queries no restore could undo.
//
// Call it after toki's event buses are made. A game that removes its entities newest first then ends all
// components while those are still there to publish to.
func (w *World) Prepare() {
	w.prepared = true
	for _, s := range w.sets {
		s.prepare()
	}
}

func (s *Set[T, S]) prepare() {
	if s.Tag != nil {
		s.own.column.PrepareSpawn()
	}
}

// Init makes it an item of toki's own that has not begun, and is on no entity yet.
func (s *Set[T, S]) Init(it *Item[T, S], driver Driver) {
	it.init(s.world, s.own, driver)
	it.Spawned = true
}

// Spawn gives an item that Init has readied a component with these settings. It is on a new entity,
// unless the item could not run with that owner and clock.
func (s *Set[T, S]) Spawn(it *Item[T, S], settings *T, owner donburi.Entity, c *Clock) {
	e, value := donburi.Null, unsafe.Pointer(nil)
	if s.world.Admits(owner, c) {
		e, value = s.own.column.Spawn(nil)
	} else {
		value = unsafe.Pointer(new(T))
	}
	it.Data = (*T)(value)
	*it.Data = *settings
	*HolderOf[S](it.Data) = Holder[T, S]{item: it}
	if e != donburi.Null {
		it.putOn(e)
	}
}

// Respawn puts a spawned item, whose entity has been removed, on a new one.
func (s *Set[T, S]) Respawn(it *Item[T, S]) {
	e, _ := s.own.column.Spawn(unsafe.Pointer(it.Data))
	it.putOn(e)
}

// putOn records that e has the item's value.
func (it *Item[T, S]) putOn(e donburi.Entity) {
	it.Entity = e
	it.site.column.Expect(e, it.site.index, unsafe.Pointer(it.Data), &it.Record)
}

// Live returns the item of a value, or nil if it is not live.
func (s *Set[T, S]) Live(value *T) *Item[T, S] { return Live(HolderOf[S](value)) }

// Each calls visit with every value that is not blank, picked up or not. visit must not call the game.
func (s *Set[T, S]) Each(visit func(*T)) {
	s.world.findColumns()
	for _, c := range s.world.columns.all {
		for i := range c.sites {
			if c.sites[i].set != s.index {
				continue
			}
			c.Each(func(_ donburi.Entity, base unsafe.Pointer, spawned bool) {
				if value := c.In(base, i); spawned || s.Live((*T)(value)) != nil || !s.waits(value) {
					visit((*T)(value))
				}
			})
		}
	}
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

// Items calls visit with each item that is on an entity.
func (s *Set[T, S]) Items(visit func(*Item[T, S])) {
	s.world.eachRecord(func(r *Record) {
		if r.site.set == s.index {
			visit(s.itemOf(r))
		}
	})
}

func (s *Set[T, S]) itemOf(r *Record) *Item[T, S] { return storage.Outer[Item[T, S]](r) }

// runs reports whether a value of type t is of this kind, and can run there.
func (s *Set[T, S]) runs(t reflect.Type, spawned bool) bool {
	return (spawned || s.Blank != nil) && t.ConvertibleTo(reflect.TypeFor[T]())
}

func (s *Set[T, S]) setting() func(unsafe.Pointer) any { return storage.Untyped(s.Setting) }

func (s *Set[T, S]) waits(value unsafe.Pointer) bool { return s.Blank == nil || s.Blank((*T)(value)) }

func (s *Set[T, S]) endRank() Rank { return s.Rank }

func (s *Set[T, S]) isOwn(at *site) bool { return at == s.own }
