package motion

import (
	"cmp"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// State is one playing of a step. Call Start before anything else.
type State struct {
	// The tween was at position anchor at the clock time since. Every other position and deadline
	// is worked out from that pair, so no rounding builds up.
	since  time.Duration
	anchor time.Duration

	reached  time.Duration // the position of the last happening, turn or jump
	speed    ticks.Ratio
	given    float64       // the speed, as the game gave it
	pausedAt time.Duration // 0 unless it is paused

	reversed bool // the direction of play
	back     bool // the direction in which happenings are taken; it differs only during a jump
	paused   bool
	done     bool
	onCall   bool // the last happening was a call
	jump     jump

	ShutDown bool // it is done only because its world has ended

	// whole has the step as its node. It is the one track of a step that is a single move or call,
	// which spares the commonest tween a plan.
	whole track
	plan  *plan // nil unless the step is a group

	Asked Asked
}

var normalSpeed = ticks.RatioOf(1)

// Start makes s a new playing of a step, forward at speed 1. It writes nothing: the happenings at
// position 0 are due at now.
func (s *State) Start(step Step, now time.Duration) {
	root := cmp.Or(step.root, empty)
	*s = State{since: now, speed: normalSpeed, given: 1, whole: newTrack(root, 0)}
	if root.group() != nil {
		s.plan = newPlan(root)
	}
}

// Plays reports whether s was started with a step.
func (s *State) Plays(step Step) bool { return s.whole.node == cmp.Or(step.root, empty) }

// Preset writes the first value of each FromTo that has not begun, and is at position 0 or is the
// first step on its variable.
func (s *State) Preset() {
	for id := range s.trackCount() {
		t := s.track(id)
		if t.presets() && !t.known && (t.origin == 0 || t.opens) {
			t.kept, t.known = t.node.mover.read(), true
			s.writeEdge(id, t.origin == 0 && t.node.length == 0)
		}
	}
}

func (s *State) trackCount() Track {
	if p := s.plan; p != nil {
		return Track(p.tracks)
	}
	if s.whole.node.mover == nil {
		return 0
	}
	return 1
}

func (s *State) track(id Track) *track {
	if p := s.plan; p != nil {
		return p.track(id)
	}
	return &s.whole
}

// Variable returns what a track moves, or nil.
func (s *State) Variable(id Track) Variable { return s.track(id).variable() }

// HasFuncs reports whether Write can call the game.
func (s *State) HasFuncs() bool { return s.whole.isFunc() || s.plan != nil && s.plan.hasFuncs }

// Done reports whether the tween has completed or was stopped.
func (s *State) Done() bool { return s.done }

// Paused reports whether the tween is paused.
func (s *State) Paused() bool { return s.paused }

// Reversed reports whether the tween plays toward position 0.
func (s *State) Reversed() bool { return s.reversed }

// Speed returns the speed.
func (s *State) Speed() float64 { return s.given }

// Length returns the length of the step, and ticks.Never if it is endless.
func (s *State) Length() time.Duration { return s.whole.node.length }

// Endless reports whether the step never ends.
func (s *State) Endless() bool { return s.Length() == ticks.Never }

// running reports whether the position changes with the clock.
func (s *State) running() bool { return !s.done && !s.paused && !s.speed.Zero() }

// Position returns how far into the step the tween is. During a jump, that is where it will land.
func (s *State) Position(now time.Duration) time.Duration {
	if s.Asked.Complete {
		return s.lastPosition()
	}
	return s.position(now)
}

// position is Position, without a Complete that waits for pickup.
func (s *State) position(now time.Duration) time.Duration {
	if s.done || s.Jumping() {
		return s.anchor
	}
	if s.paused {
		now = s.pausedAt
	}
	travelled := s.speed.Mul(max(ticks.Sub(now, s.since), 0))
	// A deadline is rounded down, so at its time the sum can be just short of the happening.
	if s.reversed {
		return min(max(s.anchor-travelled, 0), s.reached)
	}
	return max(min(ticks.Add(s.anchor, travelled), s.Length(), ticks.Never-1), s.reached)
}

// Progress returns the position as a share of the length. It is 0 for an endless step. For a step
// of no length it is 1 once the tween is done, unless that was in reverse.
func (s *State) Progress(now time.Duration) float64 {
	switch {
	case s.Endless():
		return 0
	case s.Length() > 0:
		return float64(s.Position(now)) / float64(s.Length())
	case s.done != s.reversed:
		return 1
	}
	return 0
}

// Ends returns the clock time at which the tween will complete if it is left alone. It is
// ticks.Never if the tween is endless, paused, at speed 0 or done.
func (s *State) Ends() time.Duration { return s.clockTime(s.lastPosition()) }

// lastPosition is where the tween completes.
func (s *State) lastPosition() time.Duration {
	if s.reversed {
		return 0
	}
	return s.Length()
}

// clockTime returns when play gets to a position, and since for one that it was already past.
func (s *State) clockTime(position time.Duration) time.Duration {
	if s.done || s.paused || position == ticks.Never {
		return ticks.Never
	}
	distance := position - s.anchor
	if s.reversed {
		distance = -distance
	}
	if distance <= 0 {
		return s.since
	}
	wait := s.speed.Div(distance)
	if wait == ticks.Never {
		return ticks.Never
	}
	return ticks.Add(s.since, wait)
}

// moor makes the tween go on from a position at now.
func (s *State) moor(now, position time.Duration) {
	s.since = now
	if s.paused {
		s.pausedAt = now
	}
	s.anchor = position
}
