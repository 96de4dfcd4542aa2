package randomgame

import (
	"cmp"

	"github.com/yohamta/donburi"
)

// graphMoves keep state behind pointers and interfaces, with cycles and sharing.
var graphMoves = []Move{growGraph, changeGraph, changeGraph, cutGraph}

// nest is a component that leads to a graph.
var nest = donburi.NewComponentType[*knot]().SetName("nest")

type knot struct {
	value  int
	next   *knot // round a ring
	charm  charm
	byName map[string]*knot
	body   *int // of an entity
}

// charm is a knot, a pointer to its value, or a value that holds one.
type charm interface{ worth() int }

type (
	pointerCharm struct{ to *int }
	plainCharm   int
)

func (k *knot) worth() int        { return k.value }
func (c pointerCharm) worth() int { return *c.to }
func (c plainCharm) worth() int   { return int(c) }

// someKnot calls do with a knot that is a few steps from an entity.
func (g *game) someKnot(d dice, do func(*knot)) {
	var roots []*knot
	for _, e := range g.owners {
		if g.world.Valid(e) && g.world.Entry(e).HasComponent(nest) {
			roots = append(roots, nest.GetValue(g.world.Entry(e)))
		}
	}
	amongLatest(d, roots, func(k *knot) {
		for range d.below(5) {
			k = cmp.Or(k.byName[d.group()], k.next)
		}
		do(k)
	})
}

var growGraph = Move{"tie a knot", func(g *game, d dice) {
	e := g.newOwner(nest)
	k := &knot{value: d.below(100), charm: plainCharm(1), body: body.Get(g.world.Entry(e))}
	k.next = k
	nest.SetValue(g.world.Entry(e), k)
	g.someKnot(d, func(other *knot) {
		k.next, other.next = other.next, k
		k.byName = map[string]*knot{d.group(): other}
		k.charm = pick[charm](d, other, pointerCharm{&other.value}, k.charm)
	})
}}

var changeGraph = Move{"change a knot", func(g *game, d dice) {
	g.someKnot(d, func(k *knot) {
		k.value = (k.value + k.charm.worth() + k.next.value + *k.body) % 1000
		g.note("    it is worth %d, and has %d names", k.value, len(k.byName))
	})
}}

var cutGraph = Move{"cut a knot out", func(g *game, d dice) {
	g.someKnot(d, func(k *knot) {
		k.next = k.next.next
		delete(k.byName, d.group())
	})
}}
