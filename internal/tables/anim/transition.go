package anim

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// A try is one pass over the transitions that leave the current state. Only a When can interrupt it:
// Next then gives a notice of the kind Question, and the try goes on after it.

// transitions is what a playhead keeps for its Rules.
type transitions struct {
	// Which tries are owed.
	retry  bool // at the time of the last stop, once its frames have fired
	asked  bool // at askedAt
	trying bool // one is under way

	// Derived from the rules that leave Clip.
	hasWhen   bool
	quietLaps bool // the end of a lap cannot make any of them hold

	requests requests
	askedAt  time.Duration
	left     *Clip  `checkpoint:"keep"` // by the transition that led here; nil if none did
	exits    *exits `checkpoint:"keep"` // derived from the rules and Clip
	taken    int32  // that transition

	// The try under way.
	question int32 // the rule whose When was last asked for
	tryAt    time.Duration
	cursor   cursor
}

// Via returns the transition that led to the current state, with its index and the state that it
// left. The rule is nil if none did.
func (p *Playhead) Via() (rule *Rule, index int, from string) {
	if p.left == nil {
		return nil, 0, ""
	}
	return &p.rules.all[p.taken], int(p.taken), p.left.Name
}

// Rules returns the playhead's transitions, or nil.
func (p *Playhead) Rules() *Rules { return p.rules }

// SetRules gives the playhead other transitions, or none with nil. New ones are tried at once.
func (p *Playhead) SetRules(rules *Rules, now time.Duration) {
	if rules == p.rules {
		return
	}
	p.rules = rules
	p.forgetLastState()
	if p.stage != entering {
		p.retry = false
		p.ask(p.own(now))
	}
}

// forgetLastState drops what belonged to the clip or the rules that the playhead had before.
func (p *Playhead) forgetLastState() {
	p.trying = false
	p.left = nil
	p.hasWhen = false
	p.quietLaps = false
	if p.rules != nil {
		p.exits = p.rules.leaving(p.Clip.Name)
		p.hasWhen = p.rules.anywhere.whens+p.exits.whens > 0
		p.quietLaps = !p.hasWhen && p.rules.anywhere.atEnds+p.exits.atEnds == 0
	}
}

// NeedsPolling reports whether a transition could come to hold with no stop or call to tell of it.
func (p *Playhead) NeedsPolling() bool {
	return p.hasWhen && !p.paused && !p.synced && !p.Ended
}

// BeginPoll begins a try now. Nothing must be due by then.
func (p *Playhead) BeginPoll(now time.Duration) {
	p.trying = false
	if p.own(now) == now {
		p.beginTry(now)
	}
}

// ask sees to it that there is a try at a time, or before.
func (p *Playhead) ask(at time.Duration) {
	if !p.asked || at < p.askedAt {
		p.askedAt = at
	}
	p.asked = true
}

// owesTry is a quick test for whether tryDue can be other than Never.
func (p *Playhead) owesTry() bool { return p.asked || p.trying || p.retry && p.rules != nil }

// tryDue returns the time of the next try, or ticks.Never if there is none before the next stop.
func (p *Playhead) tryDue() time.Duration {
	if p.trying {
		return p.tryAt
	}
	at := ticks.Never
	if p.asked && p.own(p.askedAt) <= p.stopDue() {
		at = p.own(p.askedAt)
	}
	if p.retry && p.rules != nil && !p.synced && !p.midStop() {
		at = min(at, p.at)
	}
	return at
}

// midStop reports whether frames or hooks at pos may have yet to fire.
func (p *Playhead) midStop() bool {
	return p.stage == entering || p.stage == atFrames || p.stage == atHooks
}

// NextWhen goes on with the try under way, and returns the next transition that depends on its When.
func (p *Playhead) NextWhen() (rule int, ok bool) {
	for p.trying {
		i, ok := p.rules.next(p.exits, &p.cursor)
		switch {
		case !ok:
			p.trying = false
		case !p.allows(&p.rules.all[i]):
		case p.rules.all[i].When:
			p.question = i
			return int(i), true
		default:
			p.take(i)
		}
	}
	return 0, false
}

// RulesLeft reports whether the try under way has more transitions to look at.
func (p *Playhead) RulesLeft() bool {
	return p.trying && int(p.cursor.own+p.cursor.anywhere) < len(p.exits.rules)+len(p.rules.anywhere.rules)
}

// Changed reports whether a change of state has left events to deliver.
func (p *Playhead) Changed() bool { return len(p.outbox) > 0 }

func (p *Playhead) beginTry(at time.Duration) {
	p.retry = p.retry && p.midStop()
	if p.asked && p.askedAt <= at {
		p.asked = false
	}
	if len(p.requests.untried) > 0 {
		p.firstTry(at)
	}
	p.trying = p.rules != nil && !p.synced && !p.pausedAt(at)
	p.tryAt = at
	p.cursor = cursor{}
}

// allows reports whether all that a rule asks for holds, but for its When.
func (p *Playhead) allows(r *Rule) bool {
	switch {
	case r.AtEnd && p.stage != beginning && !p.Finished():
		return false
	case r.Request != "" && !p.requests.waits(r.Request, p.tryAt):
		return false
	case len(r.From) == 0 && r.To == p.Clip.Name:
		return false
	}
	return r.During == "" || p.InWindow(r.During)
}

// AskLater has Next begin the try again, for a caller that cannot answer its Question now.
func (p *Playhead) AskLater() {
	p.trying = false
	p.ask(p.tryAt)
}

// AnswerYes takes the transition of the last Question, unless its When has changed the state itself.
// No needs no call.
func (p *Playhead) AnswerYes() {
	if p.trying && !p.Ended {
		p.take(p.question)
	}
}

func (p *Playhead) take(i int32) {
	rule := &p.rules.all[i]
	to := p.Table.Find(rule.To)
	if to == nil { // it was renamed in place
		p.Table.fault = p.rules.Check(p.Table)
		return
	}
	now := p.own(p.tryAt)
	from, position := p.Clip, p.Position(now)
	delete(p.requests.byName, rule.Request)
	p.Chain++
	p.leave(now, false)
	p.enter(to, now)
	p.left = from
	p.taken = i
	if rule.KeepPosition {
		p.jumpTo(position, now)
	}
}
