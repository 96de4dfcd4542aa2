package motion

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// State is one playing of a step. Call Start before anything else.
type State struct {
	// The tween was at position anchor at the clock time since. Every other position and deadline
	// is worked out from that pair, so no rounding builds up.
	since  time.Duration
	anchor time.Duration

	direct   bool // Write needs only since, anchor and only; anything that changes the state clears it
	reversed bool // the direction of play
	back     bool // the direction in which happenings are taken; it differs only during a jump
	paused   bool
	done     bool
	onCall   bool // the last happening was a call
	jump     jump

	// only is the track of a step that is not a group. For a group it is a copy of the one track
	// that moves, while direct is set.
	only track
	// plans has one element for a group, and otherwise none. It is a slice so that a tween of one
	// step does not pay for it, and not a pointer so that a checkpoint copies it.
	plans []plan

	length   time.Duration
	reached  time.Duration // the position of the last happening, turn or jump
	pausedAt time.Duration
	speed    ticks.Ratio
	writers  int32 // the tracks that are inside, less those whose variable is lost
}

var normalSpeed = ticks.RatioOf(1)

// Start makes s a new playing of a step, forward at speed 1. It writes the first value of each
// FromTo at position 0, and nothing else: the happenings at position 0 are due at now.
func (s *State) Start(step Step, now time.Duration) {
	*s = State{since: now, length: step.Length(), speed: normalSpeed}
	switch tracks, _ := step.root.size(); {
	case tracks == 0:
	case step.root.group == nil:
		s.only = newTrack(step.root, step.root.curve, 0)
	default:
		s.plans = []plan{newPlan(step.root)}
	}
	for id := range s.trackCount() {
		if t := s.track(id); t.origin == 0 {
			t.preset()
		}
	}
}

// plan is nil unless the step is a group.
func (s *State) plan() *plan {
	if len(s.plans) == 0 {
		return nil
	}
	return &s.plans[0]
}

func (s *State) trackCount() Track {
	if p := s.plan(); p != nil {
		return Track(len(p.tracks))
	}
	if s.only.node == nil {
		return 0
	}
	return 1
}

func (s *State) track(id Track) *track {
	if p := s.plan(); p != nil {
		return &p.tracks[id]
	}
	return &s.only
}

// Done reports whether the tween has completed or was stopped.
func (s *State) Done() bool { return s.done }

// Paused reports whether the tween is paused.
func (s *State) Paused() bool { return s.paused }

// Reversed reports whether the tween plays toward position 0.
func (s *State) Reversed() bool { return s.reversed }

// Length returns the length of the step, and ticks.Never if it is endless.
func (s *State) Length() time.Duration { return s.length }

// Endless reports whether the step never ends.
func (s *State) Endless() bool { return s.length == ticks.Never }

// running reports whether the position changes with the clock.
func (s *State) running() bool { return !s.done && !s.paused && !s.speed.Zero() }

// Position returns how far into the step the tween is. During a jump, that is where it will land.
func (s *State) Position(now time.Duration) time.Duration {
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
	return max(min(ticks.Add(s.anchor, travelled), s.length), s.reached)
}

// Progress returns the position as a share of the length. It is 0 for an endless step. For a step
// of no length it is 1 once the tween is done, unless that was in reverse.
func (s *State) Progress(now time.Duration) float64 {
	switch {
	case s.Endless():
		return 0
	case s.length > 0:
		return float64(s.Position(now)) / float64(s.length)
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
	return s.length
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
	s.pausedAt = now
	s.anchor = position
	s.direct = false
}
