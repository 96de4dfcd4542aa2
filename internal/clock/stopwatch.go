package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Stopwatch is the state of a components.Stopwatch. Its zero value reads 0, and has no clock.
type Stopwatch struct {
	Mark                  // it counts from here, unless it is paused
	counted time.Duration // before that
	paused  bool
}

// Elapsed returns the time that it has counted.
func (s *Stopwatch) Elapsed() time.Duration {
	if s.paused {
		return s.counted
	}
	// A deadline can be earlier than a start that was made in another phase of the same frame.
	return ticks.Add(s.counted, max(-s.Ahead(), 0))
}

// Start makes it run from 0 on c.
func (s *Stopwatch) Start(c *State) { *s = Stopwatch{Mark: c.Mark(0)} }

// Continue moves it to c with the time that it has counted.
func (s *Stopwatch) Continue(c *State) {
	if s.clock == c {
		return
	}
	*s = s.offClock()
	left := s.On(c) // in the past by the time away
	s.counted = ticks.Sub(s.counted, left.Ahead())
	s.Mark = c.Mark(0)
}

// offClock returns s lifted, with all of its time in counted.
func (s *Stopwatch) offClock() Stopwatch {
	if s.clock == nil {
		return *s
	}
	off := Stopwatch{Mark: s.clock.Mark(0).Lifted(), counted: s.Elapsed(), paused: s.paused}
	if s.paused {
		off.lifted = stamp{set: true, root: off.lifted.root}
	}
	return off
}

// Restart makes it run from 0 on its own clock, or on the one that it is waiting for.
func (s *Stopwatch) Restart() {
	if s.clock != nil {
		s.Start(s.clock)
	} else {
		*s = Stopwatch{Mark: Mark{lifted: stamp{set: true, root: s.lifted.root}}}
	}
}

// Paused reports whether it is held.
func (s *Stopwatch) Paused() bool { return s.paused }

// SetPaused holds it, or lets it count on.
func (s *Stopwatch) SetPaused(paused bool) {
	if paused == s.paused {
		return
	}
	s.counted = s.Elapsed()
	s.paused = paused
	if c := s.clock; c != nil {
		s.Mark = c.Mark(0)
	}
}
