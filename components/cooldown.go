package components

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
)

// Cooldown is a countdown to keep inside the game's own components. It is a plain value that compares
// a stored time with a clock, so no system touches it, and it keeps no dropped world alive.
//
// It remembers the last clock that it was started on, or given with Continue. Active, Left and Restart
// use that one. The methods that take a clock read it as ready on any other, so it is safe to copy
// into a new world.
//
// encoding/json and encoding/gob save it with its progress. After loading, call Continue.
type Cooldown struct {
	_      struct{}
	Length time.Duration

	// CooldownState is exported only so that encoders find it.
	CooldownState CooldownState `json:",omitzero"`
}

// Active reports whether the cooldown is counting down. It is not once its clock has been stopped, or
// its world shut down.
func (cd Cooldown) Active() bool { return cd.CooldownState.left() > 0 }

// Left returns the time until it is ready, on its own clock. It is 0 unless the cooldown is Active.
func (cd Cooldown) Left() time.Duration { return cd.CooldownState.left() }

// Ready reports whether the cooldown has run out, or was never started on c.
func (cd Cooldown) Ready(c *Clock) bool {
	// This does not call leftOn, for which cd would be copied once more.
	if on := c.state(); cd.CooldownState.state.IsOn(on) {
		return cd.CooldownState.state.ReadyAt(on.Now())
	}
	cd.CooldownState.reportIfLoaded(c)
	return true
}

// Remaining returns the time until it is ready on c.
func (cd Cooldown) Remaining(c *Clock) time.Duration { return cd.CooldownState.leftOn(c) }

// Progress returns how much of Length has passed, from 0 to 1. It is 1 when ready.
func (cd Cooldown) Progress(c *Clock) float64 {
	left := cd.CooldownState.leftOn(c)
	if left == 0 {
		return 1
	}
	return ticks.Fraction(left, cd.Length)
}

// Start begins the cooldown from the top, ready or not.
func (cd *Cooldown) Start(c *Clock) { cd.SetRemaining(c, cd.Length) }

// Restart sets Length to d, and begins the cooldown from the top on its own clock. With 0 it is ready
// at once. It panics if the cooldown has no clock yet.
func (cd *Cooldown) Restart(d time.Duration) {
	state := &cd.CooldownState.state
	if state.Clock() == nil {
		misuse.Panicf("Restart(%v) was called on a Cooldown that has no clock; give it one with Continue or Start first", d)
	}
	cd.Length = d
	state.Clock().CatchUp()
	state.Start(state.Clock(), d)
}

// SetRemaining makes the cooldown ready after d, or now if d is zero or less.
func (cd *Cooldown) SetRemaining(c *Clock, d time.Duration) {
	cd.CooldownState.reportIfLoaded(c)
	cd.CooldownState.state.Start(c.upToDate(), d)
}

// Continue gives the cooldown a clock, on which it counts on with the time that it has left. Call it
// on one that was loaded, on one that moves to another clock or world, and on a new one that is to be
// started with Restart. From Wall to Wall, the real time in between counts too.
func (cd *Cooldown) Continue(c *Clock) { cd.CooldownState.state.Continue(c.upToDate()) }

// Try starts the cooldown if it is ready, and reports whether it was.
//
// It counts from now, so the time since the cooldown ran out is lost: tried in every frame at 60 TPS,
// one of 40 ms goes off every third frame, which is every 50 ms. For a held trigger, use Repeat.
func (cd *Cooldown) Try(c *Clock) bool {
	c.state().CatchUp()
	if cd.CooldownState.leftOn(c) > 0 {
		return false
	}
	cd.Start(c)
	return true
}

// Repeat returns how many shots are due now from a trigger that fires once in each Length. Call it in
// every frame or fixed step in which the trigger is held, and the rate is the same at any frame rate.
//
// Time is carried over only from the frame or step before, so a trigger that was let go saves no shots
// up. With no Length, it returns 1 whenever the cooldown is ready.
func (cd *Cooldown) Repeat(c *Clock) int {
	cd.CooldownState.reportIfLoaded(c)
	return cd.CooldownState.state.Repeat(c.upToDate(), cd.Length)
}

// CooldownState is the clock and progress of a [Cooldown]. Its methods are for encoders, and write one
// short line of text that begins with a version.
//
// They are not on Cooldown itself, because a game's struct that embeds one would inherit them, and
// lose its other fields.
type CooldownState struct{ state clock.Cooldown }

// left and leftOn take a pointer, so that reading a cooldown copies it no more than once.
func (s *CooldownState) left() time.Duration {
	if !s.state.Ticking() {
		return 0
	}
	return s.state.Left()
}

func (s *CooldownState) leftOn(c *Clock) time.Duration {
	if on := c.state(); s.state.IsOn(on) {
		return s.state.LeftAt(on.Now())
	}
	s.reportIfLoaded(c)
	return 0
}

var errCooldownNotContinued = errors.New("toki: a Cooldown was loaded with time left, and then used without Continue, so it reads as ready; " +
	"call Continue on it after loading")

func (s *CooldownState) reportIfLoaded(c *Clock) {
	if s.state.Waiting() && !c.missing() {
		c.target().World.Calls.ReportOnce("loaded cooldown", errCooldownNotContinued)
	}
}

// MarshalText returns the time left, as of the clock's Now.
func (s CooldownState) MarshalText() ([]byte, error) { return s.state.Text() }

// UnmarshalText replaces the progress, and leaves the cooldown without a clock until Continue. After
// an error nothing has changed.
func (s *CooldownState) UnmarshalText(text []byte) error {
	state, err := clock.ParseCooldown(text)
	if err != nil {
		return fmt.Errorf("toki: cannot load a Cooldown: %w", err)
	}
	s.state = state
	return nil
}

// GobEncode is MarshalText.
func (s CooldownState) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is UnmarshalText.
func (s *CooldownState) GobDecode(data []byte) error { return s.UnmarshalText(data) }
