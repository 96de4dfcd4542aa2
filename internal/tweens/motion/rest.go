package motion

// This file brings shakes and yoyos to rest when they are cut short.

// EndShakes writes zero for each Shake that is under way.
func (s *State) EndShakes() {
	for _, id := range s.Held() {
		s.endShake(id)
	}
}

func (s *State) endShake(lead Track) {
	if top := s.showing(lead); top != noTrack {
		if _, ok := s.track(top).node.mover.(*shake); ok {
			s.writeShare(top, 1, 1)
		}
	}
}

// findHomes sets the home of each track that is in a Yoyo, in or below a loop of a new plan.
func (p *plan) findHomes(l *loop) {
	if l.yoyo {
		p.survey(l, false, func(id, first Track) { p.track(id).home = first })
		return
	}
	for i := l.first; i < l.end; i++ {
		if m := p.rows[i].member; m.isLoop {
			p.findHomes(p.loop(m.index))
		}
	}
}

// comesHome reports whether a track's leaving brings a Yoyo's variable back to its start value.
func (s *State) comesHome(id Track) bool {
	t := s.track(id)
	return s.track(t.lead).away == id && t.edge(!s.back) == 0
}

// startsYoyo reports whether the track is in a Yoyo, and has yet to read its start value.
func (t *track) startsYoyo() bool { return t.home != noTrack && !t.known }

// GoHome writes a variable's start value, if a Yoyo has it away from there. It is for a yoyo that takes
// the variable over, and follows GiveUp.
func (s *State) GoHome(id Track) {
	if home := s.track(id).away; home != noTrack {
		s.writeShare(home, 0, 0)
	}
}

// HandOver is GoHome for each variable that is held, and that the step which replaces this tween first
// moves in a Yoyo.
func (s *State) HandOver(next Step) {
	away := map[Variable]Track{}
	for v, id := range s.Held() {
		if s.track(id).away != noTrack {
			away[v] = id
		}
	}
	if len(away) == 0 {
		return
	}
	var heir State
	heir.Start(next, 0)
	for id := range heir.trackCount() {
		t := heir.track(id)
		if lead, ok := away[t.variable()]; ok && t.opens && t.startsYoyo() && !t.presets() {
			s.GoHome(lead)
		}
	}
}
