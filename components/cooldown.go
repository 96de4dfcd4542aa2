package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Cooldown is a plain value to keep inside the game's own components. No system touches it.
//
// It reads as ready on any clock but the one it was started on, so it is safe to copy into a new
// world.
type Cooldown struct {
	Length time.Duration

	clock *clock.State
	until time.Duration
}

// Ready reports whether the cooldown has run out, or was never started.
func (cd Cooldown) Ready(c *Clock) bool { return cd.Remaining(c) == 0 }

// Remaining returns the time until it is ready.
func (cd Cooldown) Remaining(c *Clock) time.Duration {
	if cd.clock != c.state() {
		return 0
	}
	return max(ticks.Sub(cd.until, c.Now()), 0)
}

// Progress returns how much of Length has passed, from 0 to 1. It is 1 when ready.
func (cd Cooldown) Progress(c *Clock) float64 {
	left := cd.Remaining(c)
	if left == 0 {
		return 1
	}
	return ticks.Fraction(left, cd.Length)
}

// Start begins the cooldown from the top, ready or not.
func (cd *Cooldown) Start(c *Clock) { cd.SetRemaining(c, cd.Length) }

// Try starts the cooldown if it is ready, and reports whether it was.
func (cd *Cooldown) Try(c *Clock) bool {
	if !cd.Ready(c) {
		return false
	}
	cd.Start(c)
	return true
}

// SetRemaining makes the cooldown ready after d, or now if d is zero or less.
func (cd *Cooldown) SetRemaining(c *Clock, d time.Duration) {
	cd.clock = c.state()
	cd.until = ticks.Add(c.Now(), d)
	if d <= 0 {
		cd.clock = nil
	}
}
