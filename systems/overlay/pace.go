package overlay

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

var divisors = [...]int{1, 2, 4, 10}

// pace freezes, steps and slows a game, all without touching its clocks: a pause or scale of the
// overlay's could not be told from the game's own, and a pause would leave its systems running.
type pace struct {
	frozen, step bool
	slow         int  // an index of divisors
	held         bool // the inspector has this tick's input, so the game must not run

	skipped  bool // the last tick ran no frame
	measured bool // the world took its last frame's length from real time
}

// forget drops what was learnt about a world.
func (p *pace) forget() {
	p.skipped = false
	p.measured = false
}

func (p *pace) run(w donburi.World, update func() error) error {
	if w != nil {
		world := &lifecycle.Of(w).Pace
		p.measured = world.Measured
		world.Slowdown = divisors[p.slow]
		defer func() { world.Slowdown = 0 }()
	}
	if p.held || p.frozen && !p.step {
		p.skipped = true
		return nil
	}
	if p.thaw(w) {
		return nil // the next tick's frame then measures one tick
	}
	p.step = false
	return update()
}

// thaw keeps a freeze out of the next measured frame, by running a paused one of no length. It
// reports whether it had to.
func (p *pace) thaw(w donburi.World) bool {
	skipped := p.skipped
	p.skipped = false
	if !skipped || !p.measured {
		return false
	}
	if game := systems.Clock(w, components.Scaled); !game.Paused() {
		game.Pause()
		defer game.Resume()
	}
	systems.AdvanceBy(w, 0)
	lifecycle.Of(w).Pace.Measured = true // as the game's own frames still are
	return true
}
