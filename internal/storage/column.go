package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// Column reads the values of one component type straight from donburi's storage, which is several
// times as fast as a query or an Entry. It also remembers what is expected at some sites in each value,
// and so finds what the game has set there since: donburi has no hook for that.
//
// A site begins with two pointers. It is as expected if it is at the expected address, the first points
// to the expected R, and the second is nil.
type Column[R any] struct {
	_         struct{}               `checkpoint:"follow"`
	world     donburi.World          `checkpoint:"keep"`
	Component donburi.IComponentType `checkpoint:"keep"`
	tag       Tag                    `checkpoint:"keep"` // nil if no helper spawns this component type
	sites     []Site                 `checkpoint:"keep"`

	rows     []row         // by entity id
	expected []expectation // a run of len(sites) for each row that has any; the first run stays empty
	free     []int32       // runs that no row has

	classified int     // how many of the world's archetypes are in the lists below
	games      []int32 // with the component and no tag
	spawned    []int32 // with both
	stripped   []int32 // with the tag, but no longer the component

	// at returns the value at a place if e is there, and otherwise nil. It is a closure because the
	// types that it holds cannot be named outside donburi.
	at func(p place, e donburi.Entity) unsafe.Pointer
}

// Site is a part of a component type that a Column watches.
type Site struct {
	Offset uintptr
	// Setting is optional, and returns a pointer among the part's settings. If that is changed, the part is
	// no longer as expected.
	Setting func(unsafe.Pointer) any
}

type row struct {
	place        place // where the entity was last seen; only a guess
	first, count int32 // where its run of expectations begins, and how many of those are set
}

type expectation struct {
	value, record unsafe.Pointer
	setting       any `checkpoint:"keep"`
}

// header is how a site begins.
type header struct{ record, draft unsafe.Pointer }

// NewColumn returns the column of a component type in a world.
func NewColumn[R any](w donburi.World, component donburi.IComponentType, tag Tag, sites []Site) *Column[R] {
	return &Column[R]{world: w, Component: component, tag: tag, sites: sites, expected: make([]expectation, len(sites)), at: reader(w, component)}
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

type place struct{ archetype, index int32 }

func (c *Column[R]) row(e donburi.Entity) *row {
	for int(e.Id()) >= len(c.rows) {
		c.rows = append(c.rows, row{place: nowhere})
	}
	return &c.rows[e.Id()]
}

// Expect says that a site of e is at this address, and points to this record. The record must keep it alive.
func (c *Column[R]) Expect(e donburi.Entity, site int, value unsafe.Pointer, record *R) {
	r := c.row(e)
	switch last := len(c.free) - 1; {
	case r.first != 0:
	case last >= 0:
		r.first, c.free = c.free[last], c.free[:last]
	default:
		r.first = int32(len(c.expected))
		c.expected = append(c.expected, make([]expectation, len(c.sites))...)
	}
	x := &c.expected[int(r.first)+site]
	if x.record == nil {
		r.count++
	}
	*x = expectation{value: value, record: unsafe.Pointer(record)}
	if setting := c.sites[site].Setting; setting != nil {
		x.setting = setting(value)
	}
}

// Forget undoes Expect.
func (c *Column[R]) Forget(e donburi.Entity, site int) {
	r := c.row(e)
	c.expected[int(r.first)+site] = expectation{}
	r.count--
	if r.count == 0 {
		c.free = append(c.free, r.first)
		r.first = 0
	}
}

// Expects reports whether any site of e is expected to have a record.
func (c *Column[R]) Expects(e donburi.Entity) bool {
	return int(e.Id()) < len(c.rows) && c.rows[e.Id()].count > 0
}

// Expected returns the record that a site of e is expected to have, or nil.
func (c *Column[R]) Expected(e donburi.Entity, site int) *R {
	if int(e.Id()) >= len(c.rows) {
		return nil
	}
	return (*R)(c.expected[int(c.rows[e.Id()].first)+site].record)
}

// Records yields each expected record, by the id of its entity and then by site.
func (c *Column[R]) Records(yield func(*R) bool) {
	for id := range c.rows {
		r := c.rows[id]
		for i := 0; r.count > 0 && i < len(c.sites); i++ {
			if record := c.expected[int(r.first)+i].record; record != nil && !yield((*R)(record)) {
				return
			}
		}
	}
}

// Get returns the address of a site of e, or nil if e lacks the component. e must be valid.
func (c *Column[R]) Get(e donburi.Entity, site int) unsafe.Pointer {
	var value unsafe.Pointer
	if int(e.Id()) < len(c.rows) {
		value = c.at(c.rows[e.Id()].place, e) // it is mostly still where it was last seen
	}
	if value == nil {
		entry := c.world.Entry(e)
		if !entry.HasComponent(c.Component) {
			return nil
		}
		value = entry.Component(c.Component)
	}
	return c.In(value, site)
}

// Set makes value e's component.
func (c *Column[R]) Set(e donburi.Entity, value unsafe.Pointer) {
	c.world.Entry(e).SetComponent(c.Component, value)
}

// In returns the address of a site in a value of the component type.
func (c *Column[R]) In(value unsafe.Pointer, site int) unsafe.Pointer {
	return unsafe.Add(value, c.sites[site].Offset)
}

// Edited reports whether the Setting at a site of e, which has a record, is no longer as expected.
func (c *Column[R]) Edited(e donburi.Entity, site int) bool {
	x, setting := &c.expected[int(c.row(e).first)+site], c.sites[site].Setting
	return setting != nil && !Identical(setting(x.value), x.setting)
}

// ExpectEdit has the next Scan find that Setting changed.
func (c *Column[R]) ExpectEdit(e donburi.Entity, site int) {
	c.expected[int(c.row(e).first)+site].setting = nil
}
