package main

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// transitionRaces show what transitions cost a table while none is taken. What a table
// with none costs is the row "10,000 state tables, against a query loop".
var transitionRaces = []race{
	{"10,000 state tables with transitions on requests, against none", 0, 1,
		func() side { return walkers(10_000, strolling, nil) }, func() side { return walkers(10_000, strolling, onRequests) }},
	{"The same state tables at rest, each with a request waiting", 0, 1,
		func() side { return walkers(10_000, standing, nil) }, func() side { return walkers(10_000, standing, onRequests) }},
	{name: "10,000 state tables with a `When`, against a query that asks it",
		baseline: func() side { return askingByHand(10_000) }, toki: func() side { return walkers(10_000, strolling, onCondition) }},
}

var (
	strolling = []components.State{walk[0], {Name: "jump"}, {Name: "hurt"}}
	standing  = []components.State{{Name: "walk"}, {Name: "jump"}, {Name: "hurt"}}

	onRequests = []components.Transition{
		{To: "hurt", Request: "hit"},
		{From: []string{"walk"}, To: "jump", Request: "jump"},
		{From: []string{"jump"}, To: "walk", Request: "land"},
	}
	onCondition = []components.Transition{{From: []string{"walk"}, To: "jump", When: jumps}}
)

// jumps reads the world as a game's condition would, and never holds.
func jumps(w donburi.World, e donburi.Entity) bool { return !w.Entry(e).HasComponent(body) }

func walkers(n int, states []components.State, transitions []components.Transition) side {
	w, count := walkersWorld(n, states, transitions)
	if states[0].Length == 0 {
		count = nil // nothing fires
	}
	return frames(w, count)
}

func walkersWorld(n int, states []components.State, transitions []components.Transition) (donburi.World, *int) {
	w, count := newWorld(), new(int)
	onEvent := func(_ donburi.World, e components.StateEvent) {
		if e.Kind == components.FrameReached {
			*count++
		}
	}
	staggered(n, func(at time.Duration) {
		s := putTable(w, components.StateEventsData{States: states, Transitions: transitions, Quiet: true, OnEvent: onEvent})
		s.Seek(at.Seconds())
		s.Request("land", 1000*time.Hour) // which none leaves "walk" on
	})
	return w, count
}

func askingByHand(n int) side {
	w, count := walkersWorld(n, strolling, nil)
	s := frames(w, count)
	frame := s.step
	s.step = func() {
		frame()
		components.StateEvents.Each(w, func(e *donburi.Entry) {
			if table := components.StateEvents.Get(e); table.State() == "walk" && jumps(w, e.Entity()) {
				table.Play("jump")
			}
		})
	}
	return s
}

func putTable(w donburi.World, table components.StateEventsData) *components.StateEventsData {
	s := components.StateEvents.Get(w.Entry(w.Create(body, components.StateEvents)))
	*s = table
	return s
}
