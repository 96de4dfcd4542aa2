package components

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
)

// Stopwatch counts up: the time in a state of the game's own, the charge of a shot, the length of a
// level. Like [Cooldown], it is a plain value to keep inside the game's own components. It reads 0
// until it is given a clock.
//
// encoding/json and encoding/gob save it with its progress. A loaded one holds until it has a clock,
// which in a component it gets at the next pickup, as a Cooldown does.
type Stopwatch struct {
	_ struct{}

	// StopwatchState is exported only so that encoders find it.
	StopwatchState StopwatchState
}

// Start makes the stopwatch run from 0 on c, even if it was paused.
func (s *Stopwatch) Start(c *Clock) {
	state := &s.StopwatchState.state
	state.Start(c.forCounter(&state.Mark))
}

// Continue gives the stopwatch a clock, on which it counts on from where it is. A paused one stays
// paused. From Wall to Wall, one that was running counts the real time in between too.
func (s *Stopwatch) Continue(c *Clock) {
	state := &s.StopwatchState.state
	state.Continue(c.forCounter(&state.Mark))
}

// Restart is Start on the stopwatch's own clock. It panics if it has never had one.
func (s *Stopwatch) Restart() {
	state := &s.StopwatchState.state
	if state.Clock() == nil && !state.Loaded() {
		misuse.Panicf("Restart was called on a Stopwatch that has no clock; use Start, which takes one")
	}
	state.Clock().CatchUp()
	state.Restart()
}

// Pause holds the stopwatch where it is.
func (s *Stopwatch) Pause() { s.setPaused(true) }

// Resume undoes Pause.
func (s *Stopwatch) Resume() { s.setPaused(false) }

func (s *Stopwatch) setPaused(paused bool) {
	state := &s.StopwatchState.state
	state.Clock().CatchUp()
	state.SetPaused(paused)
}

// Elapsed returns the time counted. It stands still with the clock, and after Shutdown. To compare it
// with a number of frames, use [Rate.InTicks].
func (s Stopwatch) Elapsed() time.Duration { return s.StopwatchState.state.Elapsed() }

// StopwatchState is the clock and progress of a [Stopwatch]. See [CooldownState].
type StopwatchState struct {
	state clock.Stopwatch `toki:"progress"`
}

// MarshalText returns the time counted, as of the clock's Now, and the pause.
func (s StopwatchState) MarshalText() ([]byte, error) { return s.state.Text() }

// UnmarshalText replaces the progress, and keeps any clock, unless the saved stopwatch had never had one.
// After an error nothing has changed.
func (s *StopwatchState) UnmarshalText(text []byte) error {
	state, err := clock.ParseStopwatch(text)
	if err != nil {
		return fmt.Errorf("toki: cannot load a Stopwatch: %w", err)
	}
	if c := s.state.Clock(); c != nil && state.Loaded() {
		c.CatchUp()
		state.Continue(c)
	}
	s.state = state
	return nil
}

// GobEncode is MarshalText.
func (s StopwatchState) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is UnmarshalText.
func (s *StopwatchState) GobDecode(data []byte) error { return s.UnmarshalText(data) }
