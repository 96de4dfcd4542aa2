package anim

import (
	"cmp"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Effect is what a method means for the delivery of events.
type Effect struct {
	// Chains says that the method can cause events at this same instant, which makes it a further link
	// in the running chain.
	Chains bool
	// Deliver says that it has caused some, which need not wait for the next run.
	Deliver bool
}

// TakeEffect returns the effect of the methods that were called since it last was.
func (p *Playhead) TakeEffect() Effect {
	effect := p.effect
	p.effect = Effect{}
	return effect
}

// caused ends a method that may have left events in the outbox.
func (p *Playhead) caused() { p.effect = Effect{Chains: true, Deliver: len(p.outbox) > 0 && !p.synced} }

// Play changes to a state of the table, unless it is playing that.
func (p *Playhead) Play(state string, t clock.Moment) {
	p.chosen = true
	if c := p.Table.Find(state); c != nil && !p.Playing(state) {
		p.enter(c, p.interrupt(t))
		p.caused()
	}
}

// Restart enters the current state again, as the table has it now.
func (p *Playhead) Restart(t clock.Moment) {
	c := cmp.Or(p.Table.Find(p.Clip.Name), p.Clip)
	p.enter(c, p.interrupt(t))
	p.caused()
}

// Seek jumps to a position in the lap.
func (p *Playhead) Seek(pos float64, t clock.Moment) {
	p.catchUp(t)
	p.jumpTo(pos, p.own(t.Now))
	p.caused()
}

// SetSpeed sets the speed.
func (p *Playhead) SetSpeed(speed float64, t clock.Moment) { p.changePace(speed, p.paused, t.Now) }

// Pause holds the playhead.
func (p *Playhead) Pause(t clock.Moment) { p.changePace(p.speed, true, t.Now) }

// Resume undoes Pause.
func (p *Playhead) Resume(t clock.Moment) { p.changePace(p.speed, false, t.Now) }

func (p *Playhead) changePace(speed float64, paused bool, now time.Duration) {
	waiting, forward := len(p.outbox), p.forward
	p.setPace(speed, paused, now)
	if len(p.outbox) != waiting { // turning round has opened or closed a window
		p.caused()
	}
	p.effect.Chains = p.effect.Chains || forward != p.forward
}

// Clone returns a copy of p that shares no memory which a method changes.
func (p *Playhead) Clone() Playhead {
	clone := *p
	clone.passed = slices.Clone(p.passed)
	clone.outbox = slices.Clone(p.outbox)
	clone.open = slices.Clone(p.open)
	clone.changes = slices.Clone(p.changes)
	clone.hooks.hooks = slices.Clone(p.hooks.hooks)
	clone.requests = p.requests.clone()
	return clone
}

// catchUp goes through the stops that were due before now, ahead of a jump. There are some if the
// caller's phase comes before the table's, and the jump must not cost them their events.
func (p *Playhead) catchUp(t clock.Moment) {
	if p.unseen() || p.synced {
		return
	}
	before := p.own(t.Now) - 1
	p.passing = true
	var n Notice
	for p.stage != finishing && p.next(&n, before, t) {
		p.passed = append(p.passed, n)
	}
	p.passing = false
}

// interrupt leaves the current state for a call, and returns the time at which it did.
func (p *Playhead) interrupt(t clock.Moment) time.Duration {
	p.catchUp(t)
	now := p.own(t.Now)
	// Changes of state pile up on a paused clock, so past a point those that nobody has seen are left out.
	p.leave(now, p.unseen() || t.Held && len(p.outbox) >= ticks.PerFrame)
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
