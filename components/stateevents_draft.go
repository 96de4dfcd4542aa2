package components

import (
	"time"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/tables/anim"
)

// steer has a call carried out now if s is live, and otherwise keeps it.
func (s *StateEventsData) steer(call steer.Call) {
	if lifecycle.Steer(&s.playheadHolder, call) {
		return
	}
	shown := s.view().Preview()
	s.preview(&shown, call)
	lifecycle.Keep(&s.playheadHolder, call, shown).Basis = s.basis()
}

// view returns the playhead that the getters read. For a value that is not live, that shows what the
// calls on it will do.
func (s *StateEventsData) view() *anim.Playhead {
	s = s.orZero()
	origin, draft := lifecycle.Origin(&s.playheadHolder), lifecycle.DraftOf(&s.playheadHolder)
	switch {
	case draft == nil && origin != nil:
		return &origin.State
	case draft != nil && draft.Basis == s.basis() && anim.IsOf(draft.State.Table, s.States):
		return &draft.State
	}
	var shown anim.Playhead
	if origin == nil {
		shown = anim.Begin(s.table(), s.Initial, 0)
	} else {
		shown = origin.State.Preview()
	}
	for call := range draft.Log().All() {
		s.preview(&shown, call)
	}
	return &shown
}

func (s *StateEventsData) preview(p *anim.Playhead, call steer.Call) {
	if !anim.IsOf(p.Table, s.States) {
		p.Table = s.table()
	}
	p.Apply(call, &anim.Time{Now: s.now(), Preview: true})
}

func (s *StateEventsData) basis() lifecycle.Basis {
	basis := lifecycle.Basis{Name: s.Initial, Now: s.now()}
	if origin := lifecycle.Origin(&s.playheadHolder); origin != nil {
		basis.Version = origin.State.Version
	}
	return basis
}

// noStates is what the getters read on nil. Nothing writes to it.
var noStates StateEventsData

func (s *StateEventsData) orZero() *StateEventsData {
	if s == nil {
		return &noStates
	}
	return s
}

func (s *StateEventsData) now() time.Duration { return lifecycle.Now(&s.orZero().playheadHolder) }

// table returns the index of States.
func (s *StateEventsData) table() *anim.Table {
	s = s.orZero()
	if p := lifecycle.View(&s.playheadHolder); p != nil && anim.IsOf(p.Table, s.States) {
		return p.Table
	}
	return anim.NewTable(s.States)
}
