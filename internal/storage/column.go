package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// Column reads the values of one component type T straight from donburi's storage, which is several
// times as fast as a query or an Entry. It also remembers which value is expected on each entity,
// and so finds those that the game has set since: donburi has no hook for that.
//
// T must begin with two pointers, the first to an R. A value is as expected if it is at the expected
// address, the first points to the expected R, and the second is nil.
//
// All of a Column is derived: it can be emptied with Forget, and filled again with Expect.
type Column[T, R any] struct {
	column

	// Setting is optional, and returns a pointer among a value's settings. If that is changed, the value is
	// no longer as expected.
	Setting func(*T) any
}

// column is the part that needs no type parameters, so that the compiler can inline all of it.
type column struct {
	world     donburi.World
	component donburi.IComponentType
	tag       Tag                      `checkpoint:"keep"`
	layout    []donburi.IComponentType // of a spawned entity: the component and the tag
	expected  []expectation            // by entity id

	classified int     // how many of the world's archetypes are in the lists below
	games      []int32 // with the component and no tag
	spawned    []int32 // with both
	stripped   []int32 // with the tag, but no longer the component

	// direct.World is world as donburi's own type, whose methods are inlined, or nil if world is the game's
	// wrapper around one. The Entry is here only because that type cannot be named.
	direct donburi.Entry `checkpoint:"-"`

	// at returns the value at a place if e is there, and otherwise nil. It is a closure because the
	// types that it holds cannot be named outside donburi.
	at func(p place, e donburi.Entity) unsafe.Pointer
}

// expectation is read for each of the game's components in every frame, so each byte of it counts.
type expectation struct {
	value, record unsafe.Pointer
	setting       any   `checkpoint:"keep"` // what Column.Setting returned
	place         place // where the entity was last seen; only a guess
}

type place struct{ archetype, index int32 }

// header is how a component begins.
type header struct{ record, draft unsafe.Pointer }

// NewColumn returns the column of a component type in a world.
func NewColumn[T, R any](w donburi.World, component *donburi.ComponentType[T], tag Tag) *Column[T, R] {
	c := column{world: w, component: component, tag: tag, at: reader(w, component)}
	c.layout = []donburi.IComponentType{component, c.tag}
	c.direct.World = asTypeOf(c.direct.World, w)
	return &Column[T, R]{column: c}
}

// asTypeOf returns w as the type of its first argument, or nil if it is of another.
func asTypeOf[W donburi.World](_ W, w donburi.World) W {
	own, _ := w.(W)
	return own
}

func reader(w donburi.World, component donburi.IComponentType) func(place, donburi.Entity) unsafe.Pointer {
	values := w.StorageAccessor().Components.Storage(component)
	a, i := indexTypes(values.Component)
	archetypes := w.Archetypes()
	return func(p place, e donburi.Entity) unsafe.Pointer {
		if int(p.archetype) >= len(archetypes) {
			archetypes = w.Archetypes()
		}
		entities := archetypes[p.archetype].Entities()
		if int(p.index) >= len(entities) || entities[p.index] != e {
			return nil
		}
		return values.Component(like(a, p.archetype), like(i, p.index))
	}
}

// indexTypes returns zeros of the types that donburi's storage is indexed by, which cannot be named.
func indexTypes[A, I ~int, P any](func(A, I) P) (a A, i I) { return a, i }

// like converts n to the type of its first argument.
func like[N ~int](_ N, n int32) N { return N(n) }

// nowhere is the place of an entity that has not been seen. No archetype is that long.
var nowhere = place{0, 1<<31 - 1}

func (c *column) expectation(e donburi.Entity) *expectation {
	for int(e.Id()) >= len(c.expected) {
		c.expected = append(c.expected, expectation{place: nowhere})
	}
	return &c.expected[e.Id()]
}

// Expect says that e has this value, which points to this record. The record must keep the value alive.
func (c *Column[T, R]) Expect(e donburi.Entity, value *T, record *R) {
	x := c.expectation(e)
	x.value = unsafe.Pointer(value)
	x.record = unsafe.Pointer(record)
	if c.Setting != nil {
		x.setting = c.Setting(value)
	}
}

// Forget undoes Expect.
func (c *column) Forget(e donburi.Entity) {
	x := c.expectation(e)
	*x = expectation{place: x.place}
}

// Expected returns the record that e is expected to have, or nil.
func (c *Column[T, R]) Expected(e donburi.Entity) *R {
	if int(e.Id()) >= len(c.expected) {
		return nil
	}
	return (*R)(c.expected[e.Id()].record)
}

// ByID yields each expected record with the id of its entity, in that order.
func (c *Column[T, R]) ByID(yield func(id int, record *R) bool) {
	for id := range c.expected {
		if record := c.expected[id].record; record != nil && !yield(id, (*R)(record)) {
			return
		}
	}
}

// Get returns e's component, or nil. e must be valid.
func (c *Column[T, R]) Get(e donburi.Entity) *T { return (*T)(c.get(e)) }

func (c *column) get(e donburi.Entity) unsafe.Pointer {
	if int(e.Id()) < len(c.expected) {
		if value := c.at(c.expected[e.Id()].place, e); value != nil { // it is still where it was last seen
			return value
		}
	}
	entry := c.world.Entry(e)
	if !entry.HasComponent(c.component) {
		return nil
	}
	return entry.Component(c.component)
}

// Set makes value e's component.
func (c *Column[T, R]) Set(e donburi.Entity, value *T) {
	c.world.Entry(e).SetComponent(c.component, unsafe.Pointer(value))
}
