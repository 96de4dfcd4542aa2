package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

func (c *Column[R]) classifyArchetypes() {
	all := c.world.Archetypes()
	for ; c.classified < len(all); c.classified++ {
		layout := all[c.classified].Layout()
		has, tagged := layout.HasComponent(c.Component), c.tag != nil && layout.HasComponent(c.tag)
		switch {
		case has && tagged:
			c.spawned = append(c.spawned, int32(c.classified))
		case has:
			c.games = append(c.games, int32(c.classified))
		case tagged:
			c.stripped = append(c.stripped, int32(c.classified))
		}
	}
}

// NeedsScan reports whether Scan or Stripped could find anything.
func (c *Column[R]) NeedsScan() bool {
	c.classifyArchetypes()
	return len(c.games)+len(c.stripped) > 0
}

// Scan passes over the sites on the game's own entities. It returns how many are as expected, and
// calls visit with the others. visit must not change the world.
func (c *Column[R]) Scan(visit func(e donburi.Entity, site int, value unsafe.Pointer)) (asExpected int) {
	c.classifyArchetypes()
	world := c.world.StorageAccessor()
	values := world.Components.Storage(c.Component)
	a, index := indexTypes(values.Component)
	for k, site := range c.sites {
		for _, archetype := range c.games {
			for i, e := range world.Archetypes[archetype].Entities() {
				value, r := unsafe.Add(values.Component(like(a, archetype), like(index, int32(i))), site.Offset), c.row(e)
				r.place = place{archetype, int32(i)}
				x, h := &c.expected[int(r.first)+k], (*header)(value)
				if value == x.value && h.record == x.record && h.draft == nil && (site.Setting == nil || Identical(site.Setting(value), x.setting)) {
					asExpected++
				} else {
					visit(e, k, value)
				}
			}
		}
	}
	return asExpected
}

// AnyStripped reports whether the game has ever removed the component from a spawned entity.
func (c *Column[R]) AnyStripped() bool {
	c.classifyArchetypes()
	return len(c.stripped) > 0
}

// Stripped appends the spawned entities from which the game has removed the component.
func (c *Column[R]) Stripped(to []donburi.Entity) []donburi.Entity {
	c.classifyArchetypes()
	for _, archetype := range c.stripped {
		to = append(to, c.world.Archetypes()[archetype].Entities()...)
	}
	return to
}

// Each calls visit with every value: first those on spawned entities, then those on the game's.
// visit must not change the world.
func (c *Column[R]) Each(visit func(e donburi.Entity, value unsafe.Pointer, spawned bool)) {
	c.classifyArchetypes()
	world := c.world.StorageAccessor()
	values := world.Components.Storage(c.Component)
	a, index := indexTypes(values.Component)
	each := func(archetypes []int32, spawned bool) {
		for _, archetype := range archetypes {
			for i, e := range world.Archetypes[archetype].Entities() {
				visit(e, values.Component(like(a, archetype), like(index, int32(i))), spawned)
			}
		}
	}
	each(c.spawned, true)
	each(c.games, false)
}
