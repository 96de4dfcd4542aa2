package motion

import "time"

// Kind says what a happening asks of the caller.
type Kind uint8

const (
	// Quiet asks for nothing but Pass. It is the edge of a lap, a call that a jump leaves out, or a track whose
	// variable is lost, or is held by another track of the same tween as well.
	Quiet Kind = iota
	// Began says that the tween is about to hold a variable. Pass may read it, so a tween that
	// holds it now must GiveUp first.
	Began
	// Ended says that Pass writes a variable's end value, and lets it go.
	Ended
	// Applied says that a Func starts or ends: call Run, after Pass.
	Applied
	// Called says that a Call or Emit is passed: call Run, after Pass.
	Called
	// Completed says that the tween is done after Pass.
	Completed
)

// Happening is the next thing that a tween does.
type Happening struct {
	Kind     Kind
	Track    Track    // for Began and Ended: what to pass to GiveUp
	Variable Variable // for Began and Ended
	Yoyo     bool     // for Began: a step in a Yoyo is about to read its start value; see GoHome

	call  *call
	apply func(float64)
	share float64
}

// CallsGame reports whether h is Applied, Called or Completed.
func (h Happening) CallsGame() bool { return h.Kind >= Applied }

// Run runs the game's function, if h is Applied or Called. For an Emit, it runs emit.
func (h Happening) Run(emit func(name string, payload any)) {
	switch {
	case h.Kind == Applied:
		h.apply(h.share)
	case h.Kind != Called:
	case h.call.fn != nil:
		h.call.fn()
	default:
		emit(h.call.name, h.call.payload)
	}
}

func (s *State) next() mark {
	if p := s.plan; p != nil {
		return p.next(p.loop(0), s.back)
	}
	if s.whole.node.mover == nil {
		return noMark
	}
	return s.whole.next(0, s.back)
}

// Due returns the clock time of the next happening, or ticks.Never if none is coming. During a jump
// it is the time of the jump, even if the tween is paused. It can be in the past, if the tween was
// changed while happenings were overdue.
func (s *State) Due() time.Duration {
	if s.Jumping() {
		return s.since
	}
	if m := s.next(); m.exists() {
		return s.clockTime(m.position())
	}
	return s.Ends()
}

// Peek returns the next happening, and changes nothing. Due must not be ticks.Never.
func (s *State) Peek() Happening {
	m := s.next()
	if !m.exists() {
		return Happening{Kind: Completed}
	}
	if m.isEdge {
		return Happening{}
	}
	t := s.track(m.track)
	if t.isCall() {
		if s.jump.silent() {
			return Happening{}
		}
		return Happening{Kind: Called, call: t.node.mover.(*call)}
	}
	leaves := t.stage == inside
	switch lead := s.track(t.lead); {
	case t.isFunc():
		if leaves || t.node.length > 0 {
			return Happening{Kind: Applied, apply: t.node.mover.(setter), share: t.edge(leaves != s.back)}
		}
	case lead.lost:
	case !lead.holds():
		return Happening{Kind: Began, Track: t.lead, Variable: t.variable(), Yoyo: t.startsYoyo()}
	case lead.movers == 1 && leaves && (lead.away == noTrack || s.comesHome(m.track)):
		return Happening{Kind: Ended, Track: t.lead, Variable: t.variable()}
	}
	return Happening{}
}

// Pass takes the happening that Peek returns, and writes the value that a track starts or ends on.
func (s *State) Pass() {
	s.onCall = false
	m := s.next()
	if !m.exists() {
		s.finish()
		return
	}
	s.reached = m.position()
	if m.isEdge {
		s.beginLap()
		s.advance()
		return
	}
	t := s.track(m.track)
	if t.isCall() {
		s.onCall = !s.jump.silent()
		t.stage = farSide(s.back)
		s.advance()
		return
	}
	leaves := t.stage == inside
	if leaves {
		s.leave(m.track)
	} else {
		s.begin(m.track)
	}
	if !t.isFunc() && !s.track(t.lead).lost && (leaves || t.node.length > 0) {
		s.writeEdge(m.track, leaves != s.back)
	}
	s.advance()
}

func (s *State) advance() {
	if p := s.plan; p != nil {
		p.advance(p.loop(0), s.back)
	}
	s.steer()
}

func (s *State) begin(id Track) {
	t := s.track(id)
	lead := s.track(t.lead)
	// A track is first met going its own way, unless its variable was lost then. In that case it
	// stays unknown, and writes nothing, until it is.
	if !t.known && !lead.lost && !s.back && !t.flipped {
		s.writeVariable(t.lead, s.reached)
		t.kept = t.node.mover.read()
		t.known = true
	}
	if t.home != noTrack {
		lead.away = t.home
	}
	s.countIn(id)
}

// countIn makes a track one of those that are under way.
func (s *State) countIn(id Track) {
	t := s.track(id)
	lead := s.track(t.lead)
	t.stage = inside
	if lead.movers == 0 || (lead.top != noTrack && id > lead.top) {
		lead.top = id
	}
	lead.movers++
	if p := s.plan; p != nil {
		if !lead.lost {
			p.writers++
		}
		p.list(id)
	}
}

func (s *State) leave(id Track) {
	t := s.track(id)
	lead := s.track(t.lead)
	t.stage = farSide(s.back)
	if s.comesHome(id) {
		lead.away = noTrack
	}
	if lead.top == id {
		lead.top = noTrack
	}
	lead.movers--
	if p := s.plan; p != nil {
		if !lead.lost {
			p.writers--
		}
		p.tidy = false
	}
}

func (s *State) finish() {
	s.reached = s.lastPosition()
	s.anchor = s.reached
	s.jump = noJump
	s.done = true
	s.stopSkipping()
}
