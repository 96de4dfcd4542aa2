package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type childClock = actor[components.Clock]

var phaseNames = map[components.Phase]string{
	components.Update:      "Update",
	components.FixedUpdate: "FixedUpdate",
	components.LateUpdate:  "LateUpdate",
}

// place is where something runs.
type place struct {
	clock components.ClockID
	phase components.Phase
	name  string
}

func (p place) builtIn() bool {
	return p.clock == components.Scaled || p.clock == components.Unscaled || p.clock == components.Wall
}

// place returns the game's one clock and phase, or in a roaming game, any.
func (g *game) place(d dice) place {
	if !g.roams() {
		return place{g.clock.ID(), g.phase, "in " + phaseNames[g.phase]}
	}
	p := place{clock: components.Scaled, phase: pick(d, components.Update, d.phase())}
	clockName := "Scaled"
	switch d.below(8) {
	case 0:
		p.clock = components.Unscaled
		clockName = "Unscaled"
	case 1:
		p.clock = components.Wall
		p.phase = pick(d, components.Update, components.LateUpdate)
		clockName = "Wall"
	case 2, 3, 4:
		recent(g, d, func(a *childClock) {
			p.clock = a.handle.ID()
			clockName = a.name
		})
	}
	p.name = "in " + phaseNames[p.phase] + " on " + clockName
	return p
}

var changePhase = Move{"change the phase of what starts from now on", func(g *game, d dice) { g.phase = d.phase() }}

var pauseForMenu = Move{"pause the game for a menu", func(g *game, d dice) {
	g.clock.Pause()
	systems.StartTimer(g.world, components.TimerData{
		Delay: d.duration() / 4, Clock: components.Unscaled, Data: "the menu",
		OnFire: func(donburi.World, components.Firing) {
			defer g.clock.Resume()
			g.act("the menu closes")
		},
	})
}}

var makeClock = Move{"make a child clock", func(g *game, d dice) {
	parent := g.place(d)
	if parent.clock == components.Wall {
		return
	}
	a := &childClock{name: g.newName("clock"), handle: systems.NewClock(g.world, parent.clock)}
	scale := pick(d, 1, 0.3, 1.5, 2)
	g.note("    %s has scale %v, under what runs %s", a.name, scale, parent.name)
	a.handle.SetScale(scale)
	enlist(g, a, describeClock)
}}

var steerClock = Move{"steer a clock", func(g *game, d dice) {
	scale := pick(d, 1, 1, 0, 0.3, 1.5, 4)
	setScale := fmt.Sprint("SetScale ", scale)
	switch {
	case d.oneIn(3):
		g.choose(d, "Scaled", option{setScale, func() { g.clock.SetScale(scale) }}, option{"Resume", g.clock.Resume})
		g.note("    Scaled %s", describeClock(g, g.clock))
	case g.roam.ecs != nil && d.oneIn(2):
		e := g.roam.ecs
		g.choose(d, "the ECS",
			option{"Pause for two frames", func() {
				e.Pause()
				g.inFrames(2, e.Resume)
			}},
			option{"Time." + setScale, func() { e.Time.SetTimeScale(scale) }},
		)
	default:
		recent(g, d, func(a *childClock) {
			c := a.handle
			owner := g.someOwner(d)
			g.choose(d, a.name,
				option{setScale, func() { c.SetScale(scale) }},
				option{"Pause", c.Pause},
				option{"Resume", c.Resume},
				option{"Stop", c.Stop},
				option{"OwnedBy " + g.ownerNames[owner], func() { c.OwnedBy(owner) }},
			)
			g.note("    %s %s", a.name, describeClock(g, c))
		})
	}
}}

func describeClock(_ *game, c *components.Clock) string {
	return fmt.Sprintf("shows %v, Delta %v, Alpha %.9f, Scale %v%s", c.Now(), c.Delta(), c.Alpha(), c.Scale(), mention(c.Paused(), "Paused"))
}
