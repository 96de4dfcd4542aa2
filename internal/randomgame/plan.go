package randomgame

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

// Plan is a game whose moves all keep to one clock and phase.
type Plan struct {
	Steps   []Step
	Phase   components.Phase
	Scale   float64 // of a child clock to play on; 0 to play on Scaled
	Recover bool    // as in systems.Config
}

// Play plays the game in frames of these lengths, and shuts it down.
func (p Plan) Play(frames []time.Duration) Outcome {
	g := newGame(systems.Config{Recover: p.Recover}, p.Steps)
	g.phase = p.Phase
	if p.Scale != 0 {
		g.clock = systems.NewClock(g.world, components.Scaled)
		g.clock.SetScale(p.Scale)
	}
	g.begin()
	for _, dt := range frames {
		for g.survive(func() { systems.AdvanceBy(g.world, dt) }) {
			dt = 0
		}
	}
	return g.finish()
}
