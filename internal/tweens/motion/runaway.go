package motion

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// CountLaps starts the count of laps anew if the frame is a new one. It reports whether the tween's Repeats
// have begun more laps in it than are played one by one. Call it before each happening.
func (s *State) CountLaps(frame uint32) (runaway bool) {
	p := s.plan
	if p == nil {
		return false
	}
	if p.frame != frame {
		p.frame = frame
		p.lapsInFrame = 0
		s.unskip()
	}
	return p.lapsInFrame >= ticks.PerFrame
}

// RepeatsCalls reports whether a Call is inside a Repeat, so that Skip can lose some.
func (s *State) RepeatsCalls() bool { return s.plan != nil && s.plan.repeatsCalls }

// Skip bounds a runaway. Up to the position that the tween has at the clock time until, each Repeat
// plays at most the rest of its lap, one whole lap, and the lap that it lands in. The calls in the
// laps between are lost. The variables come out as they would have, except one that a step beside
// the Repeat moves at the same time; that goes for Seek too.
func (s *State) Skip(until time.Duration) {
	if s.jump.silent() {
		return
	}
	// Deadlines are rounded down, so all that is short of the next nanosecond's position is due too.
	position, next := s.Position(until), s.Position(ticks.Add(until, 1))
	s.skipTo(min(max(position, next-1), next+1))
}

func (s *State) skipTo(position time.Duration) {
	if p := s.plan; p != nil {
		p.skipping = true
		p.skipTo = min(position, ticks.Never-1)
	}
}

func (s *State) stopSkipping() {
	if p := s.plan; p != nil {
		p.skipping = false
	}
}

// unskip undoes Skip, when the tween will no longer get as far in this frame.
func (s *State) unskip() {
	if !s.Jumping() {
		s.stopSkipping()
	}
}
