package motion

// meet calls visit with each track that has a variable in a lap that has just been laid out, and with
// the track of that variable which play meets first.
func (p *plan) meet(l *loop, back bool, visit func(id, first Track)) {
	met := func(id Track) *Track { return &p.rows[p.track(id).lead].met }
	end := l.firstTrack + Track(l.tracks)
	for id := l.firstTrack; id < end; id++ {
		*met(id) = id
	}
	for id := l.firstTrack; id < end; id++ {
		if first := met(id); p.track(id).next(id, back).precedes(p.track(*first).next(*first, back), back != l.lapFlipped()) {
			*first = id
		}
	}
	for id := l.firstTrack; id < end; id++ {
		if p.track(id).variable() != nil {
			visit(id, *met(id))
		}
	}
}

// survey is meet for a loop of a new plan, on its own and in its first lap.
func (p *plan) survey(l *loop, back bool, visit func(id, first Track)) {
	l.origin, l.lap, l.flipped = 0, 0, false
	p.layOut(l, back, false)
	p.meet(l, back, visit)
}

// beginLap passes the edge between two laps of a Repeat. It gives each variable the value with which
// its first step in the new lap sets out, so that nothing of the last lap shows while that step waits.
func (s *State) beginLap() {
	p := s.plan
	l := p.loop(0)
	for !l.arriving {
		l = p.loop(p.top(l).index)
	}
	p.meet(l, s.back, func(id, first Track) {
		if lead := p.track(p.track(id).lead); id == first && !lead.lost && lead.movers == 0 {
			s.writeEdge(id, s.back)
		}
	})
}
