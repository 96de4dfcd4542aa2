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
type Column[T, R any] struct{ column }

// column is the part that needs no type parameters, so that the compiler can inline all of it.
type column struct {
	world     donburi.World
	component donburi.IComponentType
	layout    []donburi.IComponentType // of a spawned entity: the component and a tag
	expected  []expectation            // by entity id

	classified int     // how many of the world's archetypes are in the lists below
	games      []int32 // with the component and no tag
	spawned    []int32 // with both
	stripped   []int32 // with the tag, but no longer the component

	// at returns the value at a place if e is there, and otherwise nil. It is a closure because the
	// types that it holds cannot be named outside donburi.
	at func(p place, e donburi.Entity) unsafe.Pointer
}

type expectation struct {
	value, record unsafe.Pointer
	settings      uintptr // see header.fingerprint
	place         place   // where the entity was last seen; only a guess
}

type place struct{ archetype, index int32 }

// header is how a component begins. The component may end before settings, if it is never scanned.
type header struct {
	record, draft unsafe.Pointer
	settings      [2]uintptr
}

// ScannedBytes is how much of each value Scan reads.
const ScannedBytes = unsafe.Sizeof(header{})

// fingerprint changes with the two words that follow the pointers. In a state table those are the
// address and length of its States, so a new table is noticed without loading anything more.
func (h *header) fingerprint() uintptr { return h.settings[0] ^ h.settings[1] }

// NewColumn returns the column of a component type in a world. tag is from NewTag.
func NewColumn[T, R any](w donburi.World, component *donburi.ComponentType[T], tag donburi.IComponentType) *Column[T, R] {
	return &Column[T, R]{column{
		world:     w,
		component: component,
		layout:    []donburi.IComponentType{component, tag},
		at:        reader(w, component),
	}}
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

// Expect says that e has this value, which points to this record.
func (c *Column[T, R]) Expect(e donburi.Entity, value *T, record *R) {
	x := c.expectation(e)
	x.value = unsafe.Pointer(value)
	x.record = unsafe.Pointer(record)
	if unsafe.Sizeof(*value) >= ScannedBytes {
		x.settings = (*header)(x.value).fingerprint()
	}
}

// Forget undoes Expect.
func (c *column) Forget(e donburi.Entity) {
	x := c.expectation(e)
	x.value = nil
	x.record = nil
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
	if value := c.asLastSeen(e); value != nil {
		return value
	}
	entry := c.world.Entry(e)
	if !entry.HasComponent(c.component) {
		return nil
	}
	return entry.Component(c.component)
}

// asLastSeen returns the address of e's component if e is still where it was last seen, and
// otherwise nil.
func (c *column) asLastSeen(e donburi.Entity) unsafe.Pointer {
	if int(e.Id()) >= len(c.expected) {
		return nil
	}
	return c.at(c.expected[e.Id()].place, e)
}

// Set makes value e's component.
func (c *Column[T, R]) Set(e donburi.Entity, value *T) {
	c.world.Entry(e).SetComponent(c.component, unsafe.Pointer(value))
}

// First returns the first field of a value, which must be an H.
func First[H, T any](value *T) *H { return (*H)(unsafe.Pointer(value)) }
