package randomgame

import (
	"fmt"

	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

var createOwner = Move{"create an entity with an OnDestroy", func(g *game, _ dice) {
	e := g.newOwner()
	g.note("    it is %s", g.ownerNames[e])
	systems.OnDestroy(g.world, e, func() { g.act("OnDestroy of %s", g.readOwner(e)) })
}}

var removeOwner = Move{"remove an entity", func(g *game, d dice) {
	amongLatest(d, g.owners, func(e donburi.Entity) {
		g.choose(d, g.ownerNames[e],
			option{"Despawn", func() { systems.Despawn(g.world, e) }},
			option{"World.Remove", func() { g.remove(e) }},
		)
	})
}}

var changeOwner = Move{"change an owner", func(g *game, d dice) {
	e := g.someOwner(d)
	tell := func(name string) { g.note("    %s: OwnedBy %s", name, g.ownerNames[e]) }
	switch d.below(3) {
	case 0:
		recent(g, d, func(a *timer) {
			tell(a.name)
			a.handle.OwnedBy(e)
		})
	case 1:
		recent(g, d, func(a *coroutine) {
			tell(a.name)
			a.handle.OwnedBy(e)
		})
	default:
		recent(g, d, func(a *listener) {
			tell(a.name)
			a.handle.OwnedBy(e)
		})
	}
}}

// newOwner creates an entity of the game's own. Its body holds its number.
func (g *game) newOwner(with ...donburi.IComponentType) donburi.Entity {
	e := g.world.Create(append([]donburi.IComponentType{body}, with...)...)
	g.owners = append(g.owners, e)
	g.ownerNames[e] = g.newName("entity")
	body.SetValue(g.world.Entry(e), len(g.owners))
	return e
}

// someOwner returns one of the latest entities, which may be gone, or else donburi.Null.
func (g *game) someOwner(d dice) donburi.Entity {
	owner := donburi.Null
	if !d.oneIn(3) {
		amongLatest(d, g.owners, func(e donburi.Entity) { owner = e })
	}
	return owner
}

// readOwner names an entity, with what can be read from it.
func (g *game) readOwner(e donburi.Entity) string {
	name := g.ownerNames[e]
	if e == donburi.Null || !g.world.Valid(e) {
		return name
	}
	return fmt.Sprint(name, ", whose body is ", body.GetValue(g.world.Entry(e)))
}

// remove never removes an entity from inside its own removal, which donburi does not survive.
func (g *game) remove(e donburi.Entity) {
	if g.removing[e] {
		return
	}
	g.removing[e] = true
	defer delete(g.removing, e)
	g.world.Remove(e)
}

// removeForDespawn is a Config.Remove.
func (g *game) removeForDespawn(_ donburi.World, e donburi.Entity) {
	g.note("Config.Remove gets %s", g.readOwner(e))
	g.remove(e)
}
