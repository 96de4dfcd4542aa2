package randomgame

import "github.com/yohamta/donburi"

// kind is a component type, as the moves that suit any component need it.
type kind[T any] struct {
	name      string
	component *donburi.ComponentType[T]
	settings  func(g *game, d dice, name string) T // returns a new value
	describe  func(g *game, value *T) string       // reads the getters
	steer     func(g *game, d dice, a *actor[T])   // calls a method
	edit      func(g *game, d dice, a *actor[T])   // writes a field
}

// put sets a new value on a new entity of the game's own.
func (k kind[T]) put(g *game, d dice) *actor[T] {
	name := g.newName(k.name)
	value := k.settings(g, d, name)
	return enlist(g, k.host(g, d, name, value), k.describe)
}

// host creates an entity of the game's own with a value on it.
func (k kind[T]) host(g *game, d dice, name string, value T) *actor[T] {
	h := d.home()
	return k.hostOn(g, g.newOwner(k.componentAt(h)), h, name, value)
}

func (k kind[T]) hostOn(g *game, e donburi.Entity, h home, name string, value T) *actor[T] {
	a := &actor[T]{name: name, handle: k.get(g.world.Entry(e), h), host: e, home: h}
	*a.handle = value
	g.note("    %s is on %s%s", name, g.ownerNames[e], mention(h != ownComponent, "in a field"))
	return a
}

// spawn hands a new value to a helper.
func (k kind[T]) spawn(g *game, d dice, helper func(donburi.World, T) *T) {
	name := g.newName(k.name)
	handle := helper(g.world, k.settings(g, d, name))
	enlist(g, &actor[T]{name: name, handle: handle}, k.describe)
}

// steerAndTell calls a method, and then the getters.
func (k kind[T]) steerAndTell(g *game, d dice, a *actor[T]) {
	k.steer(g, d, a)
	k.tell(g, a)
}

func (k kind[T]) tell(g *game, a *actor[T]) { g.note("    %s %s", a.name, k.describe(g, a.handle)) }

func (k kind[T]) steerRecent(g *game, d dice) {
	recent(g, d, func(a *actor[T]) { k.steerAndTell(g, d, a) })
}

// steerNew calls methods on a component that has not been picked up yet.
func (k kind[T]) steerNew(g *game, d dice) {
	a := k.put(g, d)
	k.tell(g, a)
	for range 1 + d.below(3) {
		k.steerAndTell(g, d, a)
	}
}
