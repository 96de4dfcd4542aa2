package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

var (
	// transitionMoves keep to the promise: their transitions are taken at exact times.
	transitionMoves = []Move{putTableWithTransitions, request, request}
	// unrulyTransitionMoves have conditions that are polled, or edit a field of a running table.
	unrulyTransitionMoves = []Move{putTableWithConditions, replaceTransitions}
)

var putTableWithTransitions = Move{"put a state table with transitions on an entity", func(g *game, d dice) {
	a := tables.put(g, d)
	a.handle.Transitions = drawTransitions(g, d, a.name)
}}

// drawTransitions returns transitions that cannot form a ring: each uses up a request or waits for a lap.
func drawTransitions(g *game, d dice, name string) (transitions []components.Transition) {
	for range 1 + d.below(4) {
		t := components.Transition{To: pick(d, states...).Name, Request: d.group(), KeepPosition: d.oneIn(3)}
		for range d.below(3) {
			t.From = append(t.From, pick(d, states...).Name)
		}
		switch d.below(5) {
		case 0, 1:
			t.During = "hit"
		case 2:
			t.AtEnd = true
		case 3:
			t = components.Transition{From: t.From, To: t.To, AtEnd: true}
		}
		g.note("    %s: from %q to %q, Request %q, During %q%s", name, t.From, t.To, t.Request, t.During,
			mention(t.AtEnd, "AtEnd")+mention(t.KeepPosition, "KeepPosition"))
		transitions = append(transitions, t)
	}
	return transitions
}

var request = Move{"request a transition", func(g *game, d dice) {
	recent(g, d, func(a *table) {
		name, keep := d.group(), pick(d, 0, d.duration(), d.duration(), time.Hour)
		g.note("    %s: Request %q for %v", a.name, name, keep)
		a.handle.Request(name, keep)
		tables.tell(g, a)
	})
}}

var putTableWithConditions = Move{"put a state table with conditions on an entity", func(g *game, d dice) {
	a := tables.put(g, d)
	transitions := drawTransitions(g, d, a.name)
	for i := range transitions {
		subject := fmt.Sprint("condition ", i, " of ", a.name)
		transitions[i].When = func(donburi.World, donburi.Entity) bool {
			g.act("%s is asked", subject)
			return g.clock.Now()/(70*ms)%3 == 0
		}
	}
	polled := transitions[0]
	a.handle.Transitions = append(transitions, components.Transition{To: polled.To, When: polled.When})
}}

var replaceTransitions = Move{"give a state table other transitions", func(g *game, d dice) {
	recent(g, d, func(a *table) {
		if len(a.handle.States) > 0 { // it may have been set to zero
			a.handle.Transitions = drawTransitions(g, d, a.name)
		}
	})
}}
