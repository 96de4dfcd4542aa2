package anim

import (
	"slices"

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
	On // the *Hook in Value, at position Number of the state in Name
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
	}
	caused := call.Op == Play || call.Op == Restart || call.Op == Seek || len(p.outbox) != waiting
	return Effect{Chains: caused || forward != p.forward, Deliver: caused && len(p.outbox) > 0 && !p.synced}
}

// Preview returns a copy of p that shares no memory which Apply changes, and has no events to deliver.
func (p *Playhead) Preview() Playhead {
	preview := *p
	preview.passed = nil
	preview.outbox = nil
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
	if t.Preview || t.Unseen || p.synced {
		return
	}
	before := p.own(t.Now) - 1
	var n Notice
	for p.stage != finishing && p.next(&n, before, t) {
		p.passed = append(p.passed, n)
	}
}

func (p *Playhead) play(c *Clip, t *Time) {
	p.catchUp(t)
	now := p.own(t.Now)
	p.exit()
	// Changes of state pile up on a paused clock, so past a point those that nobody has seen are left out.
	p.dropUndelivered(now, t.Unseen || len(p.outbox) > ticks.PerFrame && t.Held)
	for i := range p.outbox {
		p.outbox[i].At = now
	}
	p.synced = false
	p.enter(c, now)
}

func (p *Playhead) seek(pos float64, t *Time) {
	p.catchUp(t)
	if p.Clip.Length == 0 && !p.synced || pos == p.pos && (p.stage == entering || p.Finished()) {
		return
	}
	if !p.synced {
		p.anchor(p.own(t.Now))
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
