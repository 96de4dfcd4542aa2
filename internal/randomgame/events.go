package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	devents "github.com/yohamta/donburi/features/events"
)

type subscription = actor[components.EventListenerData]

type score struct{ points int }

// scored is an event type of the game's own.
var scored = devents.NewEventType[score]()

var listenToName = Move{"listen to a named event", func(g *game, d dice) {
	name := g.newName("subscription")
	event := d.group()
	g.note("    %s is to %q", name, event)
	subscribe(g, d, name, events.On(g.world, event, func(n int) { g.act("%s hears %d", name, n) }))
	if d.oneIn(4) {
		recent(g, d, func(a *subscription) { g.choose(d, a.name, option{"Stop", a.handle.Stop}) })
	}
}}

var listenToType = Move{"listen to the game's own event type", func(g *game, d dice) {
	name := g.newName("subscription")
	subscribe(g, d, name, events.Listen(g.world, scored, func(s score) { g.act("%s hears of %d points", name, s.points) }))
}}

func subscribe(g *game, d dice, name string, l *components.EventListenerData) {
	order := d.below(3)
	owner := g.someOwner(d)
	g.note("    %s has order %d, and is owned by %s", name, order, g.ownerNames[owner])
	describe := func(_ *game, l *components.EventListenerData) string { return fmt.Sprint("has Done ", l.Done()) }
	enlist(g, &subscription{name: name, handle: l.WithOrder(order).OwnedBy(owner)}, describe)
}

var steerSubscription = Move{"steer a subscription", func(g *game, d dice) {
	if d.oneIn(12) {
		g.note("    events.Clear")
		events.Clear(g.world)
		return
	}
	recent(g, d, func(a *subscription) {
		g.choose(d, a.name,
			option{"Stop", a.handle.Stop},
			option{"Once", func() { a.handle.Once() }},
			option{"WithOrder -1", func() { a.handle.WithOrder(-1) }},
		)
	})
}}

var sendEvent = Move{"send a named event", func(g *game, d dice) {
	name := d.group()

	var payload any = d.below(1000)
	if g.roams() && d.oneIn(12) {
		payload = "of the wrong type"
	}
	g.choose(d, fmt.Sprint("payload ", payload),
		option{"Emit " + name, func() { events.Emit(g.world, name, payload) }},
		option{"Trigger " + name, func() { events.Trigger(g.world, name, payload) }},
	)
}}

var processEvents = Move{"have the loop process donburi's events", func(g *game, d dice) {
	g.inFrames(1, func() {
		g.choose(d, "the loop",
			option{"publishes a score, and processes it", func() {
				scored.Publish(g.world, score{d.below(100)})
				scored.ProcessEvents(g.world)
			}},
			option{"emits y, and calls ProcessAllEvents", func() {
				events.Emit(g.world, "y", d.below(1000))
				devents.ProcessAllEvents(g.world)
			}},
		)
	})
}}
