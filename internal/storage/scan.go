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
	for _, archetype := range c.games {
		entities := c.world.Archetypes()[archetype].Entities()
		asExpected += len(entities)
		for i := c.skipExpected(archetype, 0); int(i) < len(entities); i = c.skipExpected(archetype, i+1) {
			e, p := entities[i], place{archetype, i}
			c.expectation(e).place = p
			asExpected--
			visit(e, (*T)(c.at(p, e)))
		}
	}
	return asExpected
}

// skipExpected returns the first index, at or after from, whose value is not as expected. It is the one
// loop that every frame runs over all of the game's components. It mostly waits for the values, and the
// fewer instructions it has, the more of those waits overlap: even a test of c.watching inside it slows a
// frame of many timers by a twentieth.
func (c *column) skipExpected(archetype, from int32) int32 {
	world := c.world.StorageAccessor()
	values := world.Components.Storage(c.component)
	entities := world.Archetypes[archetype].Entities()
	a, i := indexTypes(values.Component)
	a, i = like(a, archetype), like(i, from)
	expected := c.expected
	if c.watching {
		for ; uint(i) < uint(len(entities)); i++ {
			id, h := int(entities[i].Id()), (*header)(values.Component(a, i))
			if id >= len(expected) || !expected[id].isMetBy(h, h.fingerprint()) {
				break
			}
			expected[id].place = place{int32(a), int32(i)}
		}
		return int32(i)
	}
	for ; uint(i) < uint(len(entities)); i++ {
		id, h := int(entities[i].Id()), (*header)(values.Component(a, i))
		if id >= len(expected) || !expected[id].isMetBy(h, addressOf(h)) {
			break
		}
		expected[id].place = place{int32(a), int32(i)}
	}
	return int32(i)
}

func (x *expectation) isMetBy(h *header, mark uintptr) bool {
	return mark == x.mark && h.record == x.record && h.draft == nil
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
