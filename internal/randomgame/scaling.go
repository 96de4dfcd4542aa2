package randomgame

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

var scalingMoves = []Move{steerCooldown, steerStopwatch}

// A scaling starts with the next frame, and Repeat carries time over from the last, so both depend on
// where frames fall.
var unrulyScalingMoves = []Move{ScaleTime, stopScaling, reloadClock, holdTrigger}

type scaling = actor[components.Scaling]

// ScaleTime calls ScaleFor. That changes how far a game gets in its frames, but not what happens on the
// way. So it says nothing in the story that depends on them.
var ScaleTime = Move{"scale time for a while", func(g *game, d dice) {
	at := g.place(d)
	if at.clock == components.Unscaled || at.clock == components.Wall {
		return
	}
	scale, length, slot := pick(d, 0, 0, 0.25, 0.3, 2), g.delay(d)/4, pick(d, "", "", "frost", "haste")
	a := &scaling{name: g.newName("scaling"), handle: systems.Clock(g.world, at.clock).ScaleFor(scale, length).InSlot(slot)}
	g.note("    %s is by %v for %v, in slot %q, on what runs %s", a.name, scale, length, slot, at.name)
	enlist(g, a, describeScaling)
}}

var stopScaling = Move{"stop a scaling", func(g *game, d dice) {
	recent(g, d, func(a *scaling) {
		g.note("    %s %s", a.name, describeScaling(g, a.handle))
		a.handle.Stop()
		if !a.handle.Done() {
			g.fault("%s is not done after Stop", a.name)
		}
	})
}}

var reloadClock = Move{"save a clock, change it and load it", func(g *game, d dice) {
	c := systems.Clock(g.world, g.place(d).clock)
	saved, err := c.MarshalJSON()
	g.note("    it is %s", saved)
	if c.ID() != components.Unscaled && c.ID() != components.Wall {
		c.ScaleFor(3, d.duration()).InSlot("frost")
		c.Pause()
	}
	err = errors.Join(err, c.UnmarshalJSON(saved))
	if again, _ := c.MarshalJSON(); err != nil || !bytes.Equal(again, saved) {
		g.fault("the clock %s was loaded as %s: %v", saved, again, err)
	}
}}

func describeScaling(_ *game, s *components.Scaling) string {
	return fmt.Sprintf("has %v left%s", s.Remaining(), mention(s.Done(), "Done"))
}
