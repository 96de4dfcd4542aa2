package motion

import (
	"iter"
	"time"
)

// Moving reports whether Write has anything new to write as time passes. It is false for a tween
// that only waits, is paused, at speed 0 or done, or has lost the variables that it would move.
func (s *State) Moving() bool { return s.writers() > 0 && s.running() }

// writers returns how many tracks are under way, less those whose variable is lost.
func (s *State) writers() int32 {
	switch {
	case s.plan != nil:
		return s.plan.writers
	case s.whole.lost:
		return 0
	}
	return s.whole.movers
}

// Write gives every track that is under way its value at now, in argument order. It passes no
// happening: a track whose end is overdue stays at its end value. It writes while the tween is
// paused, as it must after a Seek, but never once it is done.
func (s *State) Write(now time.Duration) { s.writeTracks(now, true) }

// WriteVariables is Write without the Funcs, so it is safe to call from within one. Call it after
// Pause or Stop, to leave the variables where they are at that exact time.
func (s *State) WriteVariables(now time.Duration) { s.writeTracks(now, false) }

func (s *State) writeTracks(now time.Duration, funcs bool) {
	if s.done && funcs || s.writers() == 0 {
		return
	}
	position := s.shown(now)
	p := s.plan
	if p == nil {
		if funcs || !s.whole.isFunc() {
			s.write(0, position)
		}
		return
	}
	p.tidyUp()
	// A Func may change anything, so nothing about the list or the state is taken for granted.
	for i := int32(0); i < p.moving && (!s.done || !funcs) && s.plan == p; i++ {
		id := p.rows[i].moving
		t := p.track(id)
		switch {
		case t.stage != inside || p.track(t.lead).lost:
		case !t.isFunc():
			s.write(id, position)
		case funcs:
			s.write(id, position)
			position = s.shown(now)
		}
	}
}

// shown returns the position that the variables should show, which during a jump is on the way.
func (s *State) shown(now time.Duration) time.Duration {
	if s.Jumping() {
		return s.reached
	}
	return s.Position(now)
}

// write gives a track's variable its value at a position.
func (s *State) write(id Track, position time.Duration) {
	if t := s.track(id); t.known && t.node.length > 0 {
		passed, covered := t.shares(position)
		s.writeShare(id, passed, covered)
	}
}

// writeEdge gives it the value at the track's highest position, or else its lowest.
func (s *State) writeEdge(id Track, highest bool) {
	share := s.track(id).edge(highest)
	s.writeShare(id, share, share)
}

func (s *State) writeShare(id Track, passed, covered float64) {
	if t := s.track(id); t.known {
		t.node.mover.write(&t.kept, passed, covered)
		if p := s.plan; p != nil && p.gains != nil && t.variable() != nil {
			p.addGain(id)
		}
	}
}

// showing returns the track that a lead's variable shows, or noTrack if it is not being moved. Of
// several, that is the last in argument order.
func (s *State) showing(id Track) Track {
	lead := s.track(id)
	if lead.movers == 0 {
		return noTrack
	}
	if lead.top == noTrack {
		lead.top = s.plan.lastMover(id)
	}
	return lead.top
}

// writeVariable writes one variable, if it is being moved.
func (s *State) writeVariable(id Track, position time.Duration) {
	if top := s.showing(id); top != noTrack {
		s.write(top, position)
	}
}

// GiveUp hands a variable over to another tween. It writes the variable's value at now, and no
// track writes it again until Restart. The tween goes on, with the same deadlines. id is from Began
// or Held.
//
// A Shake writes zero. Otherwise a tween that is not running writes nothing, since the game may have set the variable meanwhile.
func (s *State) GiveUp(id Track, now time.Duration) {
	lead := s.track(id)
	if lead.lost {
		return
	}
	if s.running() {
		s.writeVariable(id, s.shown(now))
	}
	s.endShake(id)
	lead.lost = true
	if s.plan != nil {
		s.plan.writers -= lead.movers
	}
}

// Held yields the variables that have had a Began and no Ended, and are not lost. Stop leaves them
// as they are.
func (s *State) Held() iter.Seq2[Variable, Track] {
	return func(yield func(Variable, Track) bool) {
		for id := range s.trackCount() {
			t := s.track(id)
			if t.holds() && !t.lost && !t.isFunc() && !yield(t.variable(), id) {
				return
			}
		}
	}
}

// regain ends every loss of a variable.
func (s *State) regain() {
	for id := range s.trackCount() {
		t := s.track(id)
		if t.lost && s.plan != nil {
			s.plan.writers += t.movers
		}
		t.lost = false
	}
}
