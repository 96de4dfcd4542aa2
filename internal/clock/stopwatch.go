package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Stopwatch is the state of a components.Stopwatch. Its zero value reads 0, and has no clock.
type Stopwatch struct {
	since   Mark          // it counts from here, unless it is paused
	counted time.Duration // before that
	paused  bool
}

// Clock returns the stopwatch's clock, or nil.
func (s Stopwatch) Clock() *State { return s.since.clock }

// Elapsed returns the time that it has counted.
func (s *Stopwatch) Elapsed() time.Duration {
	if s.paused {
		return s.counted
	}
	// A deadline can be earlier than a start that was made in another phase of the same frame.
	return ticks.Add(s.counted, max(-s.since.Ahead(), 0))
}

// Waiting reports whether it was loaded with something to lose, and has yet to be given a clock.
func (s *Stopwatch) Waiting() bool {
	return s.since.clock == nil && (s.counted > 0 || s.since.lifted.known)
}

// Start makes it run from 0 on c.
func (s *Stopwatch) Start(c *State) { *s = Stopwatch{since: c.Mark(0)} }

// Continue moves it to c with the time that it has counted.
func (s *Stopwatch) Continue(c *State) {
	if s.since.clock == c {
		return
	}
	*s = s.lifted()
	left := s.since.On(c) // in the past by the time away
	s.counted = ticks.Sub(s.counted, left.Ahead())
	s.since = c.Mark(0)
}

// lifted returns s off its clock, with all of its time in counted.
func (s *Stopwatch) lifted() Stopwatch {
	c := s.since.clock
	if c == nil {
		return *s
	}
	lifted := Stopwatch{counted: s.Elapsed(), paused: s.paused}
	if !s.paused {
		lifted.since = c.Mark(0).Lifted()
	}
	return lifted
}

// SetPaused holds it, or lets it count on.
func (s *Stopwatch) SetPaused(paused bool) {
	if paused == s.paused {
		return
	}
	s.counted = s.Elapsed()
	s.paused = paused
	if c := s.since.clock; c != nil {
		s.since = c.Mark(0)
	}
}
