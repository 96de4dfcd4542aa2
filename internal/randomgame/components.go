package randomgame

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
)

// The moves in this file do what donburi lets a game do to any component. They leave spawned entities
// alone, whose components toki does not watch.
var (
	rewriteComponent    = onAnyKind("remove, clear or rewrite a component", anyKind.rewrite)
	addComponent        = onAnyKind("add a component to an entity", anyKind.add)
	replaceComponent    = onAnyKind("set a new value over a component", anyKind.replace)
	writeBackCopy       = onAnyKind("change a copy, and perhaps write it back", anyKind.writeBack)
	keepCopy            = onAnyKind("keep a copy, to write back some frames later", anyKind.keep)
	copyToAnotherEntity = onAnyKind("put a copy on another entity", anyKind.duplicate)
)

// anyKind is a kind, whatever its type.
type anyKind interface {
	rewrite(*game, dice)
	add(*game, dice)
	replace(*game, dice)
	writeBack(*game, dice)
	keep(*game, dice)
	duplicate(*game, dice)
}

func onAnyKind(name string, do func(anyKind, *game, dice)) Move {
	return Move{name, func(g *game, d dice) {
		do(pick[anyKind](d, timers, timers, tables, tables, tweens, coroutines, listeners), g, d)
	}}
}

// entry returns the entity that carries an actor, or nil if it is gone or going.
func (k kind[T]) entry(g *game, a *actor[T]) *donburi.Entry {
	if a.host == donburi.Null || !g.world.Valid(a.host) || g.removing[a.host] || !g.world.Entry(a.host).HasComponent(k.componentAt(a.home)) {
		return nil
	}
	return g.world.Entry(a.host)
}

// hosted calls do with one of the latest actors that are on the game's own entities.
func (k kind[T]) hosted(g *game, d dice, do func(*actor[T], *donburi.Entry)) {
	all, _ := g.actors[reflect.TypeFor[T]()].([]*actor[T])
	all = slices.DeleteFunc(slices.Clone(all), func(a *actor[T]) bool { return k.entry(g, a) == nil })
	amongLatest(d, all, func(a *actor[T]) { do(a, k.entry(g, a)) })
}

// write sets an actor's component in one of donburi's two ways.
func (k kind[T]) write(g *game, d dice, a *actor[T], value T) {
	entry := k.entry(g, a)
	g.choose(d, a.name,
		option{"SetValue", func() { *k.get(entry, a.home) = value }},
		option{"Set", func() { k.set(entry, a.home, value) }},
	)
	a.handle = k.get(entry, a.home)
}

func (k kind[T]) rewrite(g *game, d dice) {
	k.hosted(g, d, func(a *actor[T], entry *donburi.Entry) {
		g.choose(d, a.name,
			option{"RemoveComponent", func() {
				entry.RemoveComponent(k.componentAt(a.home))
				a.host = donburi.Null
			}},
			option{"set to zero", func() {
				var zero T
				k.write(g, d, a, zero)
			}},
			option{"written back as it is", func() { k.write(g, d, a, *k.get(entry, a.home)) }},
		)
	})
}

func (k kind[T]) add(g *game, d dice) {
	amongLatest(d, g.owners, func(e donburi.Entity) {
		if !g.world.Valid(e) || g.removing[e] || g.world.Entry(e).HasComponent(k.component) {
			return
		}
		name := g.newName(k.name)
		value := k.settings(g, d, name)
		g.note("    %s is on %s", name, g.ownerNames[e])
		donburi.Add(g.world.Entry(e), k.component, &value)
		enlist(g, &actor[T]{name: name, handle: &value, host: e}, k.describe)
	})
}

func (k kind[T]) replace(g *game, d dice) {
	k.hosted(g, d, func(a *actor[T], _ *donburi.Entry) {
		name := g.newName(k.name)
		g.note("    %s replaces %s", name, a.name)
		a.name = name
		k.write(g, d, a, k.settings(g, d, name))
		k.tell(g, a)
	})
}

// copyOf returns a copy of an actor's component, as an actor that is on no entity.
func (k kind[T]) copyOf(a *actor[T], entry *donburi.Entry) *actor[T] {
	value := *k.get(entry, a.home)
	return &actor[T]{name: "a copy of " + a.name, handle: &value}
}

func (k kind[T]) writeBack(g *game, d dice) {
	k.hosted(g, d, func(a *actor[T], entry *donburi.Entry) {
		copied := k.copyOf(a, entry)
		k.tell(g, copied)
		for range 1 + d.below(2) {
			pick(d, k.steer, k.steer, k.edit)(g, d, copied)
		}
		k.tell(g, copied)
		k.tell(g, a)
		if d.oneIn(4) || k.entry(g, a) == nil {
			return
		}
		k.write(g, d, a, *copied.handle)
		k.tell(g, a)
	})
}

// keep writes a copy back some frames later. What it keeps is never written to, so it need not be rewound.
func (k kind[T]) keep(g *game, d dice) {
	k.hosted(g, d, func(a *actor[T], entry *donburi.Entry) {
		copied, seed := k.copyOf(a, entry), d.source.Uint64()
		if d.oneIn(2) {
			k.steer(g, d, copied)
		}
		g.inFrames(1+d.below(4), func() {
			if k.entry(g, a) != nil {
				g.note("  > write back the copy that was kept")
				k.write(g, newDice(seed), a, *copied.handle)
				k.tell(g, a)
			}
		})
	})
}

// duplicate puts a copy on another entity, and perhaps steers it there.
func (k kind[T]) duplicate(g *game, d dice) {
	k.hosted(g, d, func(a *actor[T], entry *donburi.Entry) {
		twin := enlist(g, k.host(g, d, "a twin of "+a.name, *k.get(entry, a.home)), k.describe)
		if d.oneIn(2) {
			k.steer(g, d, twin)
		}
		k.tell(g, twin)
	})
}
