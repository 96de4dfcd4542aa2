package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// Tag marks toki's own entities of one component type. It keeps them out of Scan, and gives them a layout
// that the game cannot be the first to make: donburi's Create panics on a layout that AddComponent or
// RemoveComponent made first.
type Tag = *donburi.ComponentType[struct{}]

// NewTag returns a tag, which can serve any number of worlds.
func NewTag() Tag { return donburi.NewComponentType[struct{}]().SetName("toki.Spawned") }

// PrepareSpawn makes the layout of spawned entities, and no entity.
func (c *Column[R]) PrepareSpawn() { c.world.CreateMany(0, c.Component, c.tag) }

// Spawn creates an entity with the component and the tag, and returns it with its value. That is
// value if it is not nil.
func (c *Column[R]) Spawn(value unsafe.Pointer) (donburi.Entity, unsafe.Pointer) {
	e := c.world.Create(c.Component, c.tag)
	if len(c.spawned) == 0 {
		c.classifyArchetypes()
	}
	archetype := c.spawned[0]
	last := len(c.world.Archetypes()[archetype].Entities()) - 1
	c.row(e).place = place{archetype, int32(max(last, 0))}
	if value == nil {
		value = c.Get(e, 0)
	} else {
		c.Set(e, value)
	}
	DisownEntry(c.world, e)
	return e, value
}

// Removing says that the spawned entity e is about to be removed. donburi fills its place with the
// last entity of its archetype. It reports whether e is known to have the layout that it was spawned with.
func (c *Column[R]) Removing(e donburi.Entity) (asSpawned bool) {
	p := c.row(e).place
	entities := c.world.Archetypes()[p.archetype].Entities()
	if int(p.index) >= len(entities) || entities[p.index] != e {
		return false
	}
	c.row(entities[len(entities)-1]).place = p
	return p.archetype == c.spawned[0]
}

// DisownEntry keeps an *Entry that the game has held on to, from a removed entity with the same id,
// from turning valid again as e. donburi's own hierarchies hold such entries, and would remove e
// with its former parent. The protection lasts until somebody asks the world for e's entry.
func DisownEntry(w donburi.World, e donburi.Entity) {
	if e.Version() > 0 {
		w.Entry(e.IncVersion())
	}
}

// Locate finds the spawned entities anew, after they have been moved without the column's knowledge.
func (c *Column[R]) Locate() {
	c.classifyArchetypes()
	for _, archetype := range c.spawned {
		for i, e := range c.world.Archetypes()[archetype].Entities() {
			c.row(e).place = place{archetype, int32(i)}
		}
	}
}

// IsSpawned reports whether e, which must be valid, has the column's tag.
func (c *Column[R]) IsSpawned(e donburi.Entity) bool {
	return c.tag != nil && c.world.Entry(e).HasComponent(c.tag)
}
