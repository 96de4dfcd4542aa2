package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

var scalingMoves = []Move{steerCooldown, steerStopwatch}

// A scaling starts with the next frame, and Repeat carries time over from the last, so both depend on
// where frames fall.
var unrulyScalingMoves = []Move{ScaleTime, stopScaling, holdTrigger}

type scaling = actor[components.Scaling]

// ScaleTime calls ScaleFor. That changes how far a game gets in its frames, but not what happens on the
// way. So it says nothing in the story that depends on them.
var ScaleTime = Move{"scale time for a while", func(g *game, d dice) {
	at := g.place(d)
	if at.clock == components.Unscaled || at.clock == components.Wall {
		return
	}
	scale, length := pick(d, 0, 0, 0.25, 0.3, 2), g.delay(d)/4
	a := &scaling{name: g.newName("scaling"), handle: systems.Clock(g.world, at.clock).ScaleFor(scale, length)}
	g.note("    %s is by %v for %v, on what runs %s", a.name, scale, length, at.name)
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

func describeScaling(_ *game, s *components.Scaling) string {
	return fmt.Sprintf("has %v left%s", s.Remaining(), mention(s.Done(), "Done"))
}
