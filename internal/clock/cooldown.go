package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Cooldown is the state of a components.Cooldown. Its zero value is ready, and has no clock.
type Cooldown struct {
	ready Mark
	// lead is how long before ready Repeat was last called, or 0 if it has not been since the start.
	lead time.Duration
}

// Clock returns the cooldown's clock, or nil.
func (cd Cooldown) Clock() *State { return cd.ready.clock }

// IsOn reports whether c is the cooldown's clock.
func (cd *Cooldown) IsOn(c *State) bool { return cd.ready.clock == c }

// Ticking reports whether it has a clock that can still run.
func (cd *Cooldown) Ticking() bool { return cd.ready.clock != nil && !cd.ready.clock.Over() }

// Left returns the time until it is ready, whether or not it has a clock.
func (cd *Cooldown) Left() time.Duration { return max(cd.ready.Ahead(), 0) }

// ReadyAt reports whether it has run out when its clock shows now.
func (cd *Cooldown) ReadyAt(now time.Duration) bool { return cd.ready.at <= now }

// LeftAt is Left for a caller that has read the cooldown's clock. It can be inlined.
func (cd *Cooldown) LeftAt(now time.Duration) time.Duration {
	if cd.ReadyAt(now) {
		return 0
	}
	return ticks.Sub(cd.ready.at, now)
}

// Waiting reports whether it was loaded with time left, and has yet to be given a clock.
func (cd *Cooldown) Waiting() bool { return cd.IsOn(nil) && cd.Left() > 0 }

// Start makes it ready after d on c.
func (cd *Cooldown) Start(c *State, d time.Duration) {
	*cd = Cooldown{ready: c.Mark(d)}
	if d <= 0 {
		cd.ready.at = -ticks.Never // ready even for a deadline that is earlier in this frame
	}
}

// Continue moves it to c with the time that it has left.
func (cd *Cooldown) Continue(c *State) {
	if cd.IsOn(c) {
		return
	}
	cd.ready = cd.ready.On(c)
	if cd.Left() == 0 {
		cd.Start(c, 0)
	}
}

// Repeat returns how many shots of a held trigger are due on c, with length between them.
func (cd *Cooldown) Repeat(c *State, length time.Duration) (shots int) {
	if !cd.IsOn(c) {
		cd.Start(c, 0)
	}
	ahead := cd.ready.Ahead()
	if ahead > 0 {
		cd.lead = ahead
		return 0
	}
	if length <= 0 {
		cd.Start(c, 0)
		return 1
	}
	var late time.Duration
	if cd.heldUntilThisRun() {
		late = -ahead
	}
	cd.Start(c, length-late%length)
	cd.lead = cd.Left()
	return ticks.Count(1, int64(late/length))
}

// heldUntilThisRun reports whether Repeat was called in the frame or fixed step before this one.
func (cd *Cooldown) heldUntilThisRun() bool {
	from, _ := cd.ready.clock.Run()
	return cd.lead > 0 && ticks.Sub(cd.ready.at, cd.lead) >= from
}
