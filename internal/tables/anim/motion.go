package anim

import (
	"math"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// motion ties a playhead's position to its clock. Each stop's time is worked out from the distance
// travelled since the last change of pace, so that no rounding builds up.
type motion struct {
	at     time.Duration // when the playhead stood at pos
	offset time.Duration // pos, as time into a lap
	from   time.Duration // the last change of pace
	travel time.Duration // the distance from there to pos, as time at speed 1
	target float64       // the next stop, while moving...
	due    time.Duration // ...and when it comes
	pace

	paused    bool // as last asked for
	lapsEnded ticks.Tally

	// A change of pace waits here while a stop from before it has yet to fire, as when a fixed
	// listener slows down a table of the Update phase.
	changes []change
	speed   float64 // as last asked for

	since, ran time.Duration // TimeInState is ran, plus the time from since unless paused
}

type pace struct {
	rate      ticks.Ratio
	given     float64 // the speed that rate was made from
	backwards bool
	held      bool
}

type change struct {
	at     time.Duration
	speed  float64
	paused bool
}

// with returns the pace after a change. Speed 0 has no direction of its own.
func (p pace) with(c change) pace {
	return pace{ticks.RatioOf(math.Abs(c.speed)), c.speed, c.speed < 0 || c.speed == 0 && p.backwards, c.paused}
}

// covers returns the distance travelled from one time to another.
func (p pace) covers(from, to time.Duration) time.Duration {
	if p.held || to <= from {
		return 0
	}
	return p.rate.Mul(ticks.Sub(to, from))
}

// Speed returns the speed that was last asked for.
func (m *motion) Speed() float64 { return m.speed }

// Paused reports whether Pause is in force.
func (m *motion) Paused() bool { return m.paused }

// own returns the playhead's time when its clock shows now. The clock's can lie before a change that
// was made in an earlier phase of the same frame, and the playhead does not go back for it.
func (m *motion) own(now time.Duration) time.Duration { return max(now, m.from) }

// measureFrom says that the playhead stands at pos at a time, and measures its travel from there.
func (m *motion) measureFrom(at time.Duration) {
	m.at = at
	m.from = at
	m.travel = 0
}

// anchor starts the motion anew at a time, at the pace last asked for.
func (m *motion) anchor(at time.Duration) {
	m.pace = m.with(change{at, m.speed, m.paused})
	m.changes = m.changes[:0]
	m.measureFrom(at)
}

func (p *Playhead) setPace(speed float64, paused bool, shown time.Duration) {
	if speed == p.speed && paused == p.paused {
		return
	}
	now := max(p.own(shown), p.at)
	if paused != p.paused {
		p.ran = p.TimeInState(shown)
		p.since = now
	}
	p.speed = speed
	p.paused = paused
	if p.synced {
		return
	}
	if last := len(p.changes) - 1; last >= 0 && p.changes[last].at >= now {
		now = p.changes[last].at
		p.changes = p.changes[:last]
	}
	p.changes = append(p.changes, change{now, speed, paused})
	p.applyChanges(now)
}

func (p *Playhead) applyChanges(until time.Duration) {
	for len(p.changes) > 0 && p.changes[0].at <= until {
		c := p.changes[0]
		between := p.stage == moving && c.at < p.due
		if !between && c.at > p.at && !p.held && p.stage != resting {
			return
		}
		p.changes = withoutFirst(p.changes)
		if between {
			p.moveOn(c.at)
		}
		p.retry = p.retry || p.held && !c.paused
		p.pace = p.with(c)
		p.measureFrom(max(p.at, c.at))
		switch p.stage {
		case entering:
			p.toStart()
		case moving, resting:
			p.aim()
		}
	}
}

// moveOn brings pos up to a time that comes before the next stop.
func (p *Playhead) moveOn(to time.Duration) {
	moved := p.covers(p.from, to) - p.travel
	if moved <= 0 || p.Clip.Length <= 0 {
		return
	}
	p.travel += moved
	if !p.forward {
		moved = -moved
	}
	p.offset += moved
	p.pos = float64(p.offset) / float64(p.Clip.Length)
}

// pausedAt reports whether Pause is in force at a time that is not before the last stop.
func (m *motion) pausedAt(at time.Duration) bool {
	paused := m.held
	for _, c := range m.changes {
		if c.at > at {
			break
		}
		paused = c.paused
	}
	return paused
}

// aim sets out for the next stop. A finished clip does so only if it has been turned round.
func (p *Playhead) aim() {
	if heading := p.heading(); heading != p.forward {
		p.stage = moving
		p.forward = heading
		p.matchWindows()
	}
	if p.stage != resting {
		p.stage = moving
		p.aimAt(p.nextStop())
	}
}

func (p *Playhead) aimAt(target float64) {
	p.target = target
	p.due = ticks.Never
	if !p.held && p.Clip.Length > 0 {
		distance := (p.Clip.offset(target) - p.offset).Abs()
		p.due = ticks.Add(p.from, p.rate.Div(ticks.Add(p.travel, distance)))
	}
}

func (p *Playhead) arrive() {
	offset := p.Clip.offset(p.target)
	p.travel = ticks.Add(p.travel, (offset - p.offset).Abs())
	p.at = p.due
	p.offset = offset
	if p.travel > ticks.Never/2 {
		p.measureFrom(p.at)
	}
	p.stopAt(p.target)
}

// stopDue returns when the playhead reaches its next stop or goes on with this one, or ticks.Never.
func (p *Playhead) stopDue() time.Duration {
	switch {
	case p.synced || p.held || p.stage == resting:
		return ticks.Never
	case p.stage == moving:
		return p.due
	}
	return p.at
}

// Deadline returns when the playhead next has something to deliver: ticks.Never if it has nothing,
// and nextRun if that is in the next run, whenever it is.
func (p *Playhead) Deadline() (at time.Duration, nextRun bool) {
	switch {
	case len(p.passed) > 0:
		return p.passed[0].At, false
	case len(p.outbox) > 0:
		return p.outbox[0].At, p.outbox[0].At == ticks.Never
	}
	at = p.stopDue()
	if p.owesTry() {
		at = min(at, p.tryDue())
	}
	if len(p.changes) > 0 {
		at = min(at, p.changes[0].at)
	}
	return at, false
}

// Wake says that the deadline has come. It is late if its chain was put off to this frame, and all
// that follows is then as much later.
func (p *Playhead) Wake(at, late time.Duration) {
	for i := range p.outbox {
		if n := &p.outbox[i]; n.At == ticks.Never {
			n.At = at
		}
	}
	if late > 0 {
		p.at = ticks.Add(p.at, late)
		p.from = ticks.Add(p.from, late)
		p.due = ticks.Add(p.due, late)
	}
}
