package components

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
)

// Stopwatch counts up: the time in a state of the game's own, the charge of a shot, the length of a
// level. Like [Cooldown], it is a plain value to keep inside the game's own components. It reads 0
// until it is given a clock.
//
// encoding/json and encoding/gob save it with its progress. After loading, it holds until Continue.
type Stopwatch struct {
	_ struct{}

	// StopwatchState is exported only so that encoders find it.
	StopwatchState StopwatchState `json:",omitzero"`
}

var errStopwatchNotContinued = errors.New("toki: a Stopwatch was loaded with time on it, and then started from 0; " +
	"call Continue on it after loading, and then Restart if 0 is meant")

// Start makes the stopwatch run from 0 on c, even if it was paused.
func (s *Stopwatch) Start(c *Clock) {
	state := &s.StopwatchState.state
	if state.Waiting() {
		c.target().World.Calls.ReportOnce("loaded stopwatch", errStopwatchNotContinued)
	}
	state.Start(c.upToDate())
}

// Continue gives the stopwatch a clock, on which it counts on from where it is. A paused one stays
// paused. From Wall to Wall, one that was running counts the real time in between too.
func (s *Stopwatch) Continue(c *Clock) { s.StopwatchState.state.Continue(c.upToDate()) }

// Restart is Start on the stopwatch's own clock. It panics if it has none yet.
func (s *Stopwatch) Restart() {
	state := &s.StopwatchState.state
	if state.Clock() == nil {
		misuse.Panicf("Restart was called on a Stopwatch that has no clock; give it one with Start or Continue first")
	}
	state.Clock().CatchUp()
	state.Start(state.Clock())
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
type StopwatchState struct{ state clock.Stopwatch }

// MarshalText returns the time counted, as of the clock's Now, and the pause.
func (s StopwatchState) MarshalText() ([]byte, error) { return s.state.Text() }

// UnmarshalText replaces the progress, and leaves the stopwatch without a clock until Continue. After
// an error nothing has changed.
func (s *StopwatchState) UnmarshalText(text []byte) error {
	state, err := clock.ParseStopwatch(text)
	if err != nil {
		return fmt.Errorf("toki: cannot load a Stopwatch: %w", err)
	}
	s.state = state
	return nil
}

// GobEncode is MarshalText.
func (s StopwatchState) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is UnmarshalText.
func (s *StopwatchState) GobDecode(data []byte) error { return s.UnmarshalText(data) }
