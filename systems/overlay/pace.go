package overlay

import (
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

var divisors = [...]int{1, 2, 4, 10}

// pace freezes, steps and slows a game. A freeze holds back the game's Update, and does not pause a
// clock: that would leave the game's own systems running, and could not be told from its own pause.
type pace struct {
	frozen, step bool
	slow         int // an index of divisors

	skipped  bool // the last tick ran no frame
	measured bool // frames differ in length, so the world takes them from real time
	delta    time.Duration

	own, lent float64 // the game's last scale, and the slower one that stood in for it
}

// forget drops what was learnt about a world.
func (p *pace) forget() { *p = pace{frozen: p.frozen, step: p.step, slow: p.slow} }

func (p *pace) run(w donburi.World, update func() error) error {
	if p.frozen && !p.step {
		p.skipped = true
		return nil
	}
	if p.thaw(w) {
		return nil // the next tick's frame then measures one tick
	}
	p.step = false
	if w == nil {
		return update()
	}
	if p.slow > 0 {
		defer p.slowDown(systems.Clock(w, components.Scaled))()
	}
	frames := systems.Clock(w, components.Unscaled)
	err := update()
	// Exact ticks differ by the nanosecond that rounding carries.
	if delta := frames.Delta(); delta > 0 {
		p.measured = p.measured || p.delta > 0 && (delta-p.delta).Abs() > 1
		p.delta = delta
	}
	return err
}

// thaw keeps a freeze out of the next measured frame, by running a paused one of no length. It
// reports whether it had to.
func (p *pace) thaw(w donburi.World) bool {
	skipped := p.skipped
	if p.skipped = false; !skipped || !p.measured {
		return false
	}
	if game := systems.Clock(w, components.Scaled); !game.Paused() {
		game.Pause()
		defer game.Resume()
	}
	systems.AdvanceBy(w, 0)
	return true
}

// slowDown scales a clock for one Update. A scale that the game sets in that time is kept.
func (p *pace) slowDown(c *components.Clock) (restore func()) {
	if scale := c.Scale(); scale > 0 {
		// One bit off the round number, which is a scale that the game might set itself.
		p.own, p.lent = scale, math.Nextafter(scale/float64(divisors[p.slow]), math.MaxFloat64)
		c.SetScale(p.lent)
	}
	return func() {
		if c.Scale() == p.lent {
			c.SetScale(p.own)
		}
	}
}
