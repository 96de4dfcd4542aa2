package motion

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// jump is the leg of a jump that is under way. The tween's anchor is where it will land.
type jump uint8

const (
	noJump     jump = iota
	completing      // on to the end, with the calls
	restarting      // back to the start
	rewinding       // back to the start, and then seeking
	seeking         // on to the anchor
)

// silent reports whether calls are left out.
func (j jump) silent() bool { return j > completing }

// Jumping reports whether happenings of a Seek, Restart or Complete are still to be taken.
func (s *State) Jumping() bool { return s.jump != noJump }

// Complete sets out for the end, or for the start if the tween is reversed, with every call on the
// way. The last happening is Completed. A tween that is done, or has no end that way, ignores it.
func (s *State) Complete(now time.Duration) {
	if s.done || s.lastPosition() == ticks.Never || s.jump == completing || s.Ending() {
		return
	}
	if s.Asked.Jump {
		s.Asked.Complete = true
		return
	}
	s.halt(now)
	s.anchor = s.lastPosition()
	s.jump = completing
	s.Asked.Jump = true
}

// Restart sets out for the start, putting back the start value of every step that has begun. From
// there the tween plays forward, with the calls at position 0. It is no longer done, paused or
// reversed, and has its lost variables back. Its speed stays.
func (s *State) Restart(now time.Duration) {
	s.regain()
	s.Asked.Restart = true
	s.paused, s.pausedAt = false, 0
	s.reversed = false
	s.setOut(now, 0, restarting)
}

// Seek sets out for a position, which is held within the step. The variables come out as if the
// tween had played there from the start, and no call is made, not even one at that very position.
// The direction and any pause stay. A tween that was done is brought back; one that lands on its
// end has Completed due at once, unless it is paused.
func (s *State) Seek(now, position time.Duration) {
	position = min(max(position, 0), s.Length(), ticks.Never-1)
	// Going straight back would leave a variable at the start value of a later step, which need
	// not be the end value of the one before it. So the way back is by the start.
	if s.back || position < s.reached {
		s.setOut(now, position, rewinding)
	} else {
		s.setOut(now, position, seeking)
	}
}

func (s *State) setOut(now, position time.Duration, leg jump) {
	s.moor(now, position)
	s.done = false
	s.onCall = false
	s.Asked.Jump, s.Asked.Stop, s.Asked.Complete = true, false, false
	s.takeLeg(leg)
	s.steer()
}

func (s *State) takeLeg(leg jump) {
	s.jump = leg
	s.stopSkipping()
	s.face(leg != seeking)
	s.skipLeg()
}

// skipLeg has the loops leave out the laps that a silent jump need not play.
func (s *State) skipLeg() {
	if s.jump == seeking {
		s.skipTo(s.anchor)
	} else {
		s.skipTo(0)
	}
}

// steer ends each leg of a silent jump that has no happening left.
func (s *State) steer() {
	for s.jump.silent() && !s.legHasMore() {
		switch {
		case s.jump == rewinding:
			s.takeLeg(seeking)
		case s.back != s.reversed:
			s.stopSkipping()
			s.face(s.reversed)
			if s.jump == seeking {
				s.skipTo(s.anchor)
			} else {
				s.land()
			}
		default:
			s.land()
		}
	}
}

func (s *State) legHasMore() bool {
	m := s.next()
	switch {
	case !m.exists():
		return false
	case s.jump != seeking:
		return true
	case s.back:
		return m.position() >= s.anchor
	}
	return m.position() <= s.anchor
}

func (s *State) land() {
	s.jump = noJump
	s.reached = s.anchor
	s.stopSkipping()
}
