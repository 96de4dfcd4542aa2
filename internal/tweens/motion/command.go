package motion

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Pause holds the tween.
func (s *State) Pause(now time.Duration) {
	if !s.paused {
		s.paused = true
		s.pausedAt = now
		s.unskip()
	}
}

// Resume undoes Pause.
func (s *State) Resume(now time.Duration) {
	if s.paused {
		s.paused = false
		s.since = ticks.Add(s.since, ticks.Sub(now, s.pausedAt))
		s.pausedAt = 0
	}
}

// CheckSpeed panics unless speed is finite and not negative.
func CheckSpeed(speed float64) {
	if !(speed >= 0 && speed <= math.MaxFloat64) {
		panic(fmt.Errorf("toki: a tween's speed is %v; use a finite number, 0 or more, and Reverse to play backward", speed))
	}
}

// SetSpeed sets how much of the step is played in a second of the clock, from now on. It panics as CheckSpeed does.
func (s *State) SetSpeed(now time.Duration, speed float64) {
	CheckSpeed(speed)
	ratio := ticks.RatioOf(speed)
	if ratio == s.speed {
		return
	}
	s.moor(now, s.position(now))
	s.speed, s.given = ratio, speed
	s.unskip()
}

// Stop ends the tween where it is. It writes nothing, so it is safe once the variables are gone.
func (s *State) Stop(now time.Duration) {
	switch {
	case s.done || s.Ending():
	case s.Asked.Jump:
		s.Asked.Stop = true
	default:
		s.halt(now)
		s.done = true
	}
}

// halt moors the tween where it is, but short of any happening that has not been taken, and drops
// any jump.
func (s *State) halt(now time.Duration) {
	position := s.shown(now)
	if m := s.next(); m.exists() {
		if s.back {
			position = max(position, m.position())
		} else {
			position = min(position, m.position())
		}
	}
	s.moor(now, position)
	s.onCall = s.onCall && position == s.reached
	s.reached = position
	s.jump = noJump
	s.stopSkipping()
	s.face(s.reversed)
}

// face sets the direction in which happenings are taken.
func (s *State) face(back bool) {
	if s.back == back {
		return
	}
	s.back = back
	if p := s.plan; p != nil {
		p.turn(p.loop(0), back)
	}
}

// Reverse turns the tween round where it is, and brings it back if it was done. A paused tween
// stays paused.
//
// Calls are passed again on the way back, except one that the tween is standing on, having just
// made it: otherwise a call that reverses its own tween would run for ever.
func (s *State) Reverse(now time.Duration) {
	if s.completesSoon() {
		s.Seek(now, s.lastPosition())
	}
	s.Asked.Stop = false
	if s.jump.silent() {
		s.reversed = !s.reversed // the jump faces this way when it lands
		return
	}
	s.halt(now)
	s.done = false
	s.reversed = !s.reversed
	s.face(s.reversed)
	if s.onCall {
		s.Pass()
		s.onCall = true
	}
}

// Asked is what the commands leave for the driver to do.
type Asked struct {
	Jump    bool // by Seek, Restart or Complete
	Restart bool // so the settings are to be read again
	// Before pickup, a Stop or Complete can come while a jump is still to be taken, and must follow that.
	Stop, Complete bool
	Reassign       bool // its owner or slot has been set
	Move           bool // its clock has been set
	Over           bool // it was loaded as done, and the game was told of that end before the save
}

// Ending reports whether a Stop or Complete is still to be carried out, as it is before pickup. To the other
// commands, the tween is done.
func (s *State) Ending() bool { return s.Asked.Stop || s.completesSoon() }

func (s *State) completesSoon() bool { return s.Asked.Complete || s.Asked.Jump && s.jump == completing }

// Clone returns a copy that shares no memory which changes.
func (s *State) Clone() State {
	clone := *s
	if s.plan != nil {
		own := *s.plan
		own.rows = slices.Clone(own.rows)
		clone.plan = &own
	}
	return clone
}

// Follow is Start if s has another step, or none yet. Its pause and speed stay.
func (s *State) Follow(step Step, now time.Duration) {
	if s.Plays(step) {
		return
	}
	before := *s
	s.Start(step, now)
	if before.whole.node != nil {
		s.speed, s.given = before.speed, before.given
	}
	if before.paused {
		s.Pause(now)
	}
}

// Shift moves s to a clock that shows now where its own shows then.
func (s *State) Shift(then, now time.Duration) {
	s.since = ticks.Add(s.since, ticks.Sub(now, then))
	if s.paused {
		s.pausedAt = ticks.Add(s.pausedAt, ticks.Sub(now, then))
	}
}
