package clock

import (
	"cmp"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Cooldown is the state of a components.Cooldown. Its zero value is ready, and has no clock.
type Cooldown struct {
	Mark // when it is ready
	// lead is how long before that Repeat was last called, or 0 if it has not been since the start.
	lead time.Duration
	// Span is what SetRemaining gave a cooldown that has no Length to measure its progress by.
	Span    time.Duration
	started time.Duration `checkpoint:"nosum"` // on its clock, which can come before that only after a restore
}

// Left returns the time until it is ready. It has none left on a clock that has stopped, whose world is shut
// down, or that has gone back to before the start, as it does for a cooldown outside the world.
func (cd *Cooldown) Left() time.Duration {
	if cd.clock == nil {
		return max(cd.at, 0)
	}
	if now := cd.clock.Now(); cd.at > now && !cd.clock.Over() && cd.started <= cd.clock.Latest() {
		return ticks.Sub(cd.at, now)
	}
	return 0
}

// kept returns the time left that goes along to another clock, or into a save. That outlasts its world.
func (cd *Cooldown) kept() time.Duration {
	if c := cd.clock; c != nil && (c.Stopped && c.IsChild() || cd.started > c.Latest()) {
		return 0
	}
	return max(cd.Ahead(), 0)
}

// InWorldOf reports whether it has no clock, or one of the same world as c.
func (cd *Cooldown) InWorldOf(c *State) bool { return cd.clock == nil || cd.clock.stepper == c.stepper }

// Restart makes it ready after d on its own clock, or on the one that it is waiting for.
func (cd *Cooldown) Restart(d time.Duration) {
	if cd.clock != nil {
		cd.Start(cd.clock, d)
	} else {
		*cd = Cooldown{Mark: Mark{at: max(d, 0), lifted: stamp{set: true, root: cd.lifted.root}}}
	}
}

// Start makes it ready after d on c.
func (cd *Cooldown) Start(c *State, d time.Duration) {
	*cd = Cooldown{Mark: c.Mark(d), started: c.Now()}
	if d <= 0 {
		cd.at = -ticks.Never // ready even for a deadline that is earlier in this frame
	}
}

// Continue moves it to c with the time that it has left.
func (cd *Cooldown) Continue(c *State) {
	if cd.clock == c {
		return
	}
	left := cd.kept()
	cd.Mark, cd.started = cd.On(c), c.Now()
	if left == 0 || cd.kept() == 0 {
		cd.Start(c, 0)
	}
}

// Repeat returns how many shots of a held trigger are due on c, with length between them.
func (cd *Cooldown) Repeat(c *State, length time.Duration) (shots int) {
	cd.Continue(c)
	if cd.started > c.Latest() {
		cd.Start(c, 0)
	}
	ahead := cd.Ahead()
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
	cd.lead = cd.kept()
	return ticks.Count(1, int64(late/length))
}

// heldUntilThisRun reports whether Repeat was called in the frame or fixed step before this one.
func (cd *Cooldown) heldUntilThisRun() bool {
	from, _ := cd.clock.Run()
	return cd.lead > 0 && ticks.Sub(cd.at, cd.lead) >= from
}

// Progress returns how much of a length has passed with some time left, from 0 to 1.
func (cd *Cooldown) Progress(left, length time.Duration) float64 {
	if left == 0 {
		return 1
	}
	return ticks.Fraction(left, cmp.Or(length, cd.Span))
}
