package anim

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
)

// The calls that steer a playhead.
const (
	Play steer.Op = iota // the state in Name
	Restart
	Seek     // to Number
	Sync     // to Number laps into the state in Name
	SetSpeed // to Number
	Pause
	Resume
	On      // the *Hook in Value, at position Number of the state in Name
	Request // the request in Name, kept for Time
	Load    // the *Fitted in Value
)

// Effect is what a call means for the delivery of events.
type Effect struct {
	// Chains says that the call can cause events at this same instant, which makes it a further link
	// in the running chain.
	Chains bool
	// Deliver says that it has caused some, which need not wait for the next run.
	Deliver bool
}

// Apply carries out a call.
func (p *Playhead) Apply(call steer.Call, t *Time) Effect {
	p.Version++
	waiting, forward := len(p.outbox), p.forward
	switch call.Op {
	case Play:
		if c := p.Table.Find(call.Name); c != nil && !p.Playing(call.Name) {
			p.play(c, t)
		}
	case Restart:
		p.play(p.reread(), t)
	case Seek:
		p.seek(call.Number, t)
	case Sync:
		p.sync(call.Name, call.Number, t)
	case SetSpeed:
		p.setPace(call.Number, p.paused, t.Now)
	case Pause, Resume:
		p.setPace(p.speed, call.Op == Pause, t.Now)
	case On:
		p.addHook(placedHook{Hook: call.Value.(*Hook), state: call.Name, at: call.Number}, t.Now)
	case Request:
		p.request(call.Name, call.Time, t.Now)
		// Stops from before now are left to the table's own phase, and so is the try that follows them.
		at, _ := p.Deadline()
		return Effect{Chains: true, Deliver: at == t.Now}
	case Load:
		p.load(call.Value.(*Fitted), t)
	}
	caused := call.Op == Play || call.Op == Restart || call.Op == Seek || call.Op == Load || len(p.outbox) != waiting
	return Effect{Chains: caused || forward != p.forward, Deliver: caused && len(p.outbox) > 0 && !p.synced}
}

// Clone returns a copy of p, without its hooks, that shares no memory which Apply changes.
func (p *Playhead) Clone() Playhead {
	clone := p.Preview()
	clone.passed = slices.Clone(p.passed)
	clone.outbox = slices.Clone(p.outbox)
	clone.rules = p.rules
	clone.transitions = p.transitions
	clone.requests = p.requests.clone()
	return clone
}

// Preview is a quicker Clone for the getters. It has no events to deliver, and no transitions or requests.
func (p *Playhead) Preview() Playhead {
	preview := *p
	preview.passed = nil
	preview.outbox = nil
	preview.sifted = 0
	preview.rules = nil

	preview.transitions = transitions{}
	preview.hooks = hookList{}
	preview.open = slices.Clone(p.open)
	preview.changes = slices.Clone(p.changes)
	return preview
}

// reread returns the current clip as the table has it now.
func (p *Playhead) reread() *Clip {
	if c := p.Table.Find(p.Clip.Name); c != nil {
		return c
	}
	return p.Clip
}

// catchUp goes through the stops that were due before now, ahead of a jump. There are some if the
// caller's phase comes before the table's, and the jump must not cost them their events.
func (p *Playhead) catchUp(t *Time) {
	if t.Preview || p.unseen(t) || p.synced {
		return
	}
	before := p.own(t.Now) - 1
	passing := *t
	passing.passing = true
	var n Notice
	for p.stage != finishing && p.next(&n, before, &passing) {
		p.passed = append(p.passed, n)
	}
}

// unseen reports whether the game has yet to hear of any state of this playhead.
func (p *Playhead) unseen(t *Time) bool { return t.Unseen && !p.loaded }

func (p *Playhead) play(c *Clip, t *Time) {
	now := p.interrupt(t)
	p.enter(c, now)
}

// interrupt leaves the current state for a call, and returns the time at which it did.
func (p *Playhead) interrupt(t *Time) time.Duration {
	p.catchUp(t)
	now := p.own(t.Now)
	// Changes of state pile up on a paused clock, so past a point those that nobody has seen are left out.
	p.leave(now, p.unseen(t) || t.Held && len(p.outbox) >= ticks.PerFrame)
	return now
}

// leave exits the current state and drops what it had not reached. states is as in dropUndelivered.
func (p *Playhead) leave(now time.Duration, states bool) {
	p.exit()
	if p.sifted > 0 && p.outbox[0].At != now {
		p.sifted = 0
	}
	p.dropUndelivered(now, states)
	for ; p.sifted < len(p.outbox); p.sifted++ {
		p.outbox[p.sifted].At = now
	}
	p.synced = false
}

func (p *Playhead) seek(pos float64, t *Time) {
	p.catchUp(t)
	p.jumpTo(pos, p.own(t.Now))
}

func (p *Playhead) jumpTo(pos float64, now time.Duration) {
	if p.Clip.Length == 0 && !p.synced || pos == p.pos && (p.stage == entering || p.Finished()) {
		return
	}
	if !p.synced {
		p.anchor(now)
	}
	p.stage = moving
	p.pos = pos
	p.offset = p.Clip.offset(pos)
	p.forward = p.heading()
	p.matchWindows()
	if !p.synced {
		p.aim()
	}
}
