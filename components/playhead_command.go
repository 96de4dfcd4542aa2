package components

import (
	"slices"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// command is a call of one of the component's methods, kept as data so that a value which has not
// been picked up can play it later.
type command struct {
	op       op
	state    string
	value    float64
	callback *FrameCallback
}

type op uint8

const (
	opPlay op = iota
	opRestart
	opSeek
	opSync
	opSpeed
	opPause
	opResume
	opOn
)

// script is a list of commands, latest first. Copies of a value share it, so it is never changed.
type script struct {
	command
	earlier *script
}

func (s *script) each(do func(command)) {
	if s != nil {
		s.earlier.each(do)
		do(s.command)
	}
}

func (s *StateEventsData) do(c command) {
	if p := hold.Live(&s.playheadHolder); p != nil {
		p.obey(c)
		return
	}
	draft := &playhead{script: &script{command: c}}
	if p := hold.Peek(&s.playheadHolder); p != nil && p.World != nil {
		draft.origin = p
	} else if p != nil {
		draft.origin, draft.script.earlier = p.origin, p.script
	}
	hold.Draft(&s.playheadHolder, draft)
}

// view returns a playhead to read: the live one, or else one that shows what a draft would do.
func (s *StateEventsData) view() *playhead {
	p := hold.Peek(&s.playheadHolder)
	if p != nil && p.World != nil {
		return p
	}
	preview := new(playhead)
	if p == nil || p.origin == nil {
		preview.begin(s)
		return preview
	}
	*preview = *p.origin
	preview.table, preview.World, preview.passed, preview.outbox = s, nil, nil, nil
	preview.open, preview.changes, preview.callbacks = slices.Clone(preview.open), slices.Clone(preview.changes), nil
	p.script.each(preview.apply)
	return preview
}

// begin enters the initial state of s, and plays what was called on s before.
func (p *playhead) begin(s *StateEventsData) {
	state := s.find(s.Initial)
	switch {
	case s.Initial == "" && len(s.States) > 0:
		state = &s.States[0]
	case state == nil:
		state = noState
	}
	p.table, p.speed, p.unseen = s, 1, true
	p.enter(state, p.now())
	if draft := hold.Peek(&s.playheadHolder); draft != nil {
		draft.script.each(p.apply)
	}
	p.unseen = false
}

// Check returns what is wrong with the table of s. With known, its States were checked before.
func (*playhead) Check(s *StateEventsData, known bool) error {
	if !known {
		if err := s.checkStates(); err != nil {
			return err
		}
	}
	if s.Initial == "" {
		return nil
	}
	return s.check(s.Initial)
}

// Begin makes p the live playhead of s. Unless it may run, it is ended from the start.
func (p *playhead) Begin(s *StateEventsData, e donburi.Entity, mayRun bool) {
	if mayRun {
		p.Chain = p.World.Chain
		p.begin(s)
		p.Plan()
	} else {
		p.table, p.state, p.speed, p.Ended = s, noState, 1, true
	}
	hold.Attach(&s.playheadHolder, p, e)
}

// TakeBack reports whether s is a copy of p's own value. If so it becomes the live one, and what was
// called on the copy is done.
func (p *playhead) TakeBack(s *StateEventsData) bool {
	held := hold.Peek(&s.playheadHolder)
	if held == nil || held != p && held.origin != p {
		return false
	}
	hold.Transfer(&p.table.playheadHolder, &s.playheadHolder, p, p.Entity)
	p.table = s
	held.script.each(p.obey)
	return true
}

// Paused reports whether Pause is in force.
func (p *playhead) Paused() bool { return p.paused }

// obey applies a command to a live playhead, and sees to it that its events are delivered.
func (p *playhead) obey(c command) {
	if p.Ended {
		return
	}
	posted, forward := len(p.outbox), p.forward
	p.apply(c)
	w := p.World
	// Only what can cause events at this same instant is a further link in a chain.
	if c.op <= opSeek || forward != p.forward || posted != len(p.outbox) {
		p.Chain = w.Chain
	} else if !p.Busy {
		p.Chain = max(w.Chain-1, 0)
	}
	if p.Busy {
		return
	}
	p.Plan()
	if len(p.outbox) > 0 && !p.synced && c.op != opOn && w.Inside() && !p.Clock.Held && p.Chain < core.PerFrame &&
		(c.op <= opSeek || posted != len(p.outbox)) {
		p.Driver().(core.TableDriver).DeliverSoon()
	}
}

func (p *playhead) playing(state string) bool {
	return p.state.Name == state && !p.synced && p.state != noState
}

func (p *playhead) apply(c command) {
	switch c.op {
	case opPlay:
		if state := p.table.find(c.state); state != nil && !p.playing(c.state) {
			p.play(state)
		}
	case opRestart:
		p.play(p.state)
	case opSeek:
		p.seek(c.value)
	case opSync:
		p.sync(c.state, c.value)
	case opSpeed:
		if c.value != p.speed {
			p.setPace(c.value, p.paused)
		}
	case opPause, opResume:
		if paused := c.op == opPause; paused != p.paused {
			p.setPace(p.speed, paused)
		}
	case opOn:
		p.addCallback(c.callback)
	}
}

// catchUp goes through the stops that were due before now, ahead of a jump. There are some if the
// caller's phase comes before the table's, and the jump must not cost them their events.
func (p *playhead) catchUp() {
	if p.World == nil || p.unseen || p.synced {
		return
	}
	for before := p.now() - 1; p.stage != finishing; {
		var n notice
		if !p.next(&n, before) {
			return
		}
		p.passed = append(p.passed, n)
	}
}

func (p *playhead) play(state *State) {
	p.catchUp()
	now := p.now()
	p.exit()
	// Changes of state pile up on a paused clock, so past a point those that nobody has seen are left out.
	p.dropUndelivered(now, p.unseen || len(p.outbox) > core.PerFrame && p.Clock.Held)
	for i := range p.outbox {
		p.outbox[i].at = now
	}
	p.synced = false
	p.enter(state, now)
}

func (p *playhead) seek(pos float64) {
	p.catchUp()
	if p.state.Length == 0 && !p.synced || pos == p.pos && (p.stage == entering || p.finished()) {
		return
	}
	if !p.synced {
		p.anchor(p.now())
	}
	p.stage, p.pos, p.offset, p.forward = moving, pos, p.state.offset(pos), p.heading()
	if p.matchWindows(); !p.synced {
		p.aim()
	}
}

func (p *playhead) addCallback(f *FrameCallback) {
	if p.stage != atCallbacks && len(p.callbacks) == cap(p.callbacks) {
		p.callbacks = slices.DeleteFunc(p.callbacks, func(c callback) bool { return c.fn == nil })
	}
	since := p.now()
	if p.stage == entering && since == p.at {
		since = -ticks.Never
	}
	p.callbacks = append(p.callbacks, callback{f, since})
	if p.stage == moving && !p.synced {
		p.aim()
	}
}
