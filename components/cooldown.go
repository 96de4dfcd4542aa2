package components

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
)

// Cooldown is a countdown to keep inside the game's own components. It is a plain value that compares
// a stored time with a clock, and keeps no dropped world alive.
//
// Start it with a clock, and read it without: a method that starts it moves it to the clock that is passed.
//
// encoding/json and encoding/gob save it with its progress. A loaded one holds its time left until it has a
// clock. In a component, one that was loaded or comes from another world goes on from the next pickup, on this
// world's Scaled, Unscaled or Wall, whichever it was on or under.
type Cooldown struct {
	_      struct{}
	Length time.Duration `json:",format:nano"` // encoding/json/v2 refuses a duration that has no format

	// CooldownState is exported only so that encoders find it.
	CooldownState CooldownState
}

// Active reports whether the cooldown is counting down. It is not once its clock has been stopped, or
// its world shut down.
func (cd Cooldown) Active() bool { return cd.CooldownState.state.Left() > 0 }

// Left returns the time until it is ready, on its own clock. It is 0 unless the cooldown is Active.
func (cd Cooldown) Left() time.Duration { return cd.CooldownState.state.Left() }

// Ready is the opposite of Active, but is also true if the cooldown's clock is of another world than c.
func (cd Cooldown) Ready(c *Clock) bool { return cd.CooldownState.leftIn(c) == 0 }

// Remaining is Left, but is 0 whenever Ready is true.
func (cd Cooldown) Remaining(c *Clock) time.Duration { return cd.CooldownState.leftIn(c) }

// Progress returns how much of Length has passed, from 0 to 1. It is 1 when ready. With no Length, it
// goes by the time that SetRemaining gave.
func (cd Cooldown) Progress(c *Clock) float64 {
	return cd.CooldownState.state.Progress(cd.CooldownState.leftIn(c), cd.Length)
}

// Start begins the cooldown from the top, ready or not.
func (cd *Cooldown) Start(c *Clock) { cd.SetRemaining(c, cd.Length) }

// Restart sets Length to d, and begins the cooldown from the top on its own clock. Restart(0) only makes it
// ready. It panics if the cooldown has never had a clock.
func (cd *Cooldown) Restart(d time.Duration) {
	state := &cd.CooldownState.state
	if state.Clock() == nil && !state.Loaded() {
		misuse.Panicf("Restart(%v) was called on a Cooldown that has no clock; use SetRemaining, which takes one", d)
	}
	if d > 0 {
		cd.Length = d
	}
	state.Clock().CatchUp()
	state.Restart(d)
}

// SetRemaining makes the cooldown ready after d, or now if d is zero or less.
func (cd *Cooldown) SetRemaining(c *Clock, d time.Duration) {
	state := &cd.CooldownState.state
	state.Start(c.forCounter(&state.Mark), d)
	if cd.Length == 0 {
		state.Span = max(d, 0)
	}
}

// Continue moves the cooldown to c, with the time that it has left. From Wall to Wall, the real time in between
// counts too. A cooldown in a component needs it only to go back to a child clock after loading. One that is kept
// outside the world, in a map or behind a pointer needs it after any loading.
func (cd *Cooldown) Continue(c *Clock) {
	state := &cd.CooldownState.state
	state.Continue(c.forCounter(&state.Mark))
}

// Try starts the cooldown if it is ready, and reports whether it was.
//
// It counts from now, so the time since the cooldown ran out is lost: tried in every frame at 60 TPS,
// one of 40 ms goes off every third frame, which is every 50 ms. For a held trigger, use Repeat.
func (cd *Cooldown) Try(c *Clock) bool {
	state := &cd.CooldownState.state
	if state.Clock() == nil || !state.InWorldOf(c.state()) {
		cd.Continue(c)
	}
	state.Clock().CatchUp()
	if state.Left() > 0 {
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
	state := &cd.CooldownState.state
	return state.Repeat(c.forCounter(&state.Mark), cd.Length)
}

// CooldownState is the clock and progress of a [Cooldown]. Its methods are for encoders, and write one
// short line of text that begins with a version.
//
// They are not on Cooldown itself, because a game's struct that embeds one would inherit them, and
// lose its other fields.
type CooldownState struct {
	state clock.Cooldown `toki:"progress"`
}

// leftIn returns the time left for a caller in c's world.
func (s *CooldownState) leftIn(c *Clock) time.Duration {
	if !s.state.InWorldOf(c.state()) {
		return 0
	}
	left := s.state.Left()
	if left > 0 && s.state.Loaded() && !c.missing() {
		c.target().World.ReadWithoutClock()
	}
	return left
}

// MarshalText returns the time left, as of the clock's Now.
func (s CooldownState) MarshalText() ([]byte, error) { return s.state.Text() }

// UnmarshalText replaces the progress, and keeps any clock. After an error nothing has changed.
func (s *CooldownState) UnmarshalText(text []byte) error {
	state, err := clock.ParseCooldown(text)
	if err != nil {
		return fmt.Errorf("toki: cannot load a Cooldown: %w", err)
	}
	if c := s.state.Clock(); c != nil {
		c.CatchUp()
		state.Continue(c)
	}
	s.state = state
	return nil
}

// GobEncode is MarshalText.
func (s CooldownState) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is UnmarshalText.
func (s *CooldownState) GobDecode(data []byte) error { return s.UnmarshalText(data) }
