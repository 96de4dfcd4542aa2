package storage

import "github.com/yohamta/donburi"

func (c *column) classifyArchetypes() {
	all := c.world.Archetypes()
	for ; c.classified < len(all); c.classified++ {
		layout := all[c.classified].Layout()
		has, tagged := layout.HasComponent(c.component), layout.HasComponent(c.tag)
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
func (c *column) NeedsScan() bool {
	c.classifyArchetypes()
	return len(c.games)+len(c.stripped) > 0
}

// Scan passes over the values on the game's own entities. It returns how many are as expected, and
// calls visit with the others. visit must not change the world.
func (c *Column[T, R]) Scan(visit func(donburi.Entity, *T)) (asExpected int) {
	c.classifyArchetypes()
	world := c.world.StorageAccessor()
	values := world.Components.Storage(c.component)
	a, index := indexTypes(values.Component)
	for _, archetype := range c.games {
		for i, e := range world.Archetypes[archetype].Entities() {
			value, x := values.Component(like(a, archetype), like(index, int32(i))), c.expectation(e)
			x.place = place{archetype, int32(i)}
			if value == x.value && *(*header)(value) == (header{record: x.record}) && (c.Setting == nil || Identical(c.Setting((*T)(value)), x.setting)) {
				asExpected++
			} else {
				visit(e, (*T)(value))
			}
		}
	}
	return asExpected
}

// AnyStripped reports whether the game has ever removed the component from a spawned entity.
func (c *column) AnyStripped() bool {
	c.classifyArchetypes()
	return len(c.stripped) > 0
}

// SurelyNoneStripped is the quick half of AnyStripped. True means that none was; after false, ask AnyStripped.
func (c *column) SurelyNoneStripped() bool {
	world := c.direct.World
	return world != nil && len(world.Archetypes()) == c.classified && len(c.stripped) == 0
}

// Stripped appends the spawned entities from which the game has removed the component.
func (c *column) Stripped(to []donburi.Entity) []donburi.Entity {
	c.classifyArchetypes()
	for _, archetype := range c.stripped {
		to = append(to, c.world.Archetypes()[archetype].Entities()...)
	}
	return to
}

// Each calls visit with every value: first those on spawned entities, then those on the game's.
// visit must not change the world.
func (c *Column[T, R]) Each(visit func(value *T, spawned bool)) {
	c.classifyArchetypes()
	world := c.world.StorageAccessor()
	values := world.Components.Storage(c.component)
	a, index := indexTypes(values.Component)
	each := func(archetypes []int32, spawned bool) {
		for _, archetype := range archetypes {
			for i := range int32(world.Archetypes[archetype].Count()) {
				visit((*T)(values.Component(like(a, archetype), like(index, i))), spawned)
			}
		}
	}
	each(c.spawned, true)
	each(c.games, false)
}
