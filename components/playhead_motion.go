package components

import (
	"math"
	"slices"
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/ticks"
)

// motion ties a playhead's position to its clock. Each stop's time is worked out from the distance
// travelled since the last change of pace, so that no rounding builds up.
type motion struct {
	at      time.Duration // when the playhead stood at pos
	offset  time.Duration // pos, as time into a lap
	from    time.Duration // the last change of pace
	travel  time.Duration // the distance from there to pos, as time at speed 1
	target  float64       // the next stop, while moving...
	due     time.Duration // ...and when it comes
	planned time.Duration // the deadline, as it was set
	pace

	frame     uint32 // the frame in which...
	lapsEnded int32  // ...this many laps have ended

	// A change of pace waits here while a stop from before it has yet to fire, as when a fixed
	// listener slows down a table of the Update phase.
	changes []change
	speed   float64 // as last asked for
	paused  bool

	since, ran time.Duration // TimeInState is ran, plus the time from since unless paused
}

type pace struct {
	rate      ticks.Ratio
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
	return pace{ticks.RatioOf(math.Abs(c.speed)), c.speed < 0 || c.speed == 0 && p.backwards, c.paused}
}

// covers returns the distance travelled from one time to another.
func (p pace) covers(from, to time.Duration) time.Duration {
	if p.held || to <= from {
		return 0
	}
	return p.rate.Mul(ticks.Sub(to, from))
}

// now returns the clock's time. That can lie before a change that was made in an earlier phase of
// the same frame, and the playhead does not go back for it.
func (p *playhead) now() time.Duration {
	if p.Clock == nil {
		return p.from
	}
	return max(p.Clock.Now, p.from)
}

// anchor starts the motion anew at a time, at the pace last asked for.
func (p *playhead) anchor(at time.Duration) {
	p.pace = p.with(change{at, p.speed, p.paused})
	p.at, p.from, p.travel, p.changes = at, at, 0, p.changes[:0]
}

func (p *playhead) setPace(speed float64, paused bool) {
	now := max(p.now(), p.at)
	if paused != p.paused {
		p.ran, p.since = p.timeInState(), now
	}
	p.speed, p.paused = speed, paused
	if p.synced {
		return
	}
	if n := len(p.changes); n > 0 && p.changes[n-1].at >= now {
		now, p.changes = p.changes[n-1].at, p.changes[:n-1]
	}
	p.changes = append(p.changes, change{now, speed, paused})
	p.applyChanges(now)
}

func (p *playhead) applyChanges(until time.Duration) {
	for len(p.changes) > 0 && p.changes[0].at <= until {
		c := p.changes[0]
		between := p.stage == moving && c.at < p.due
		if !between && c.at > p.at && !p.held && p.stage != resting {
			return
		}
		p.changes = slices.Delete(p.changes, 0, 1)
		if moved := p.covers(p.from, c.at) - p.travel; between && moved > 0 && p.state.Length > 0 {
			if !p.forward {
				moved = -moved
			}
			p.offset += moved
			p.pos = float64(p.offset) / float64(p.state.Length)
		}
		p.pace = p.with(c)
		p.at = max(p.at, c.at)
		p.from, p.travel = p.at, 0
		switch p.stage {
		case entering:
			p.toStart()
		case moving, resting:
			p.aim()
		}
	}
}

// aim sets out for the next stop. A finished state does so only if it has been turned round.
func (p *playhead) aim() {
	if heading := p.heading(); heading != p.forward {
		p.stage, p.forward = moving, heading
		p.matchWindows()
	}
	if p.stage == resting {
		return
	}
	p.stage, p.target, p.due = moving, p.nextStop(), ticks.Never
	if !p.held && p.state.Length > 0 {
		p.due = ticks.Add(p.from, p.rate.Div(ticks.Add(p.travel, (p.state.offset(p.target)-p.offset).Abs())))
	}
}

func (p *playhead) arrive() {
	offset := p.state.offset(p.target)
	p.travel = ticks.Add(p.travel, (offset - p.offset).Abs())
	p.at, p.offset = p.due, offset
	if p.travel > ticks.Never/2 {
		p.from, p.travel = p.at, 0
	}
	p.stopAt(p.target)
}

// countLap counts a lap that has ended, and returns how many more may end in this frame.
func (p *playhead) countLap() int {
	if p.World != nil && p.frame != p.World.Frame {
		p.frame, p.lapsEnded = p.World.Frame, 0
	}
	p.lapsEnded = min(p.lapsEnded+1, core.PerFrame)
	return core.PerFrame - int(p.lapsEnded)
}

func (p *playhead) beginLap() {
	if allowed := p.countLap(); allowed <= 1 && !p.rate.Zero() {
		p.skipLaps(int64(allowed))
	}
	p.leaveStart()
}

// skipLaps leaves out laps, from the start of one, so that no more than allowed end in this frame.
func (p *playhead) skipLaps(allowed int64) {
	horizon := p.Clock.Horizon(p.Phase)
	if len(p.changes) > 0 {
		horizon = min(horizon, p.changes[0].at)
	}
	reach := p.covers(p.from, ticks.Add(horizon, 1))
	tooFar := reach == ticks.Never
	if ticks.Add(p.from, p.rate.Div(reach)) > horizon {
		reach--
	}
	skip := int64((reach-p.travel)/p.state.Length) - allowed
	if laps := p.state.laps(); laps > 0 && skip >= int64(laps-1-p.lap) {
		skip, tooFar = int64(laps-1-p.lap), false
	}
	if skip > 0 {
		p.lap = ticks.Count(p.lap, skip)
		p.travel += time.Duration(skip) * p.state.Length
		p.at = ticks.Add(p.from, p.rate.Div(p.travel))
	}
	if tooFar { // for a Duration: the rest of the frame is left out uncounted
		p.at = ticks.Add(horizon, 1)
		p.from, p.travel = p.at, 0
	}
	if skip > 0 && skip%2 != 0 && p.state.Mode == PlayPingPong {
		p.toStart()
	}
}

// Plan sets the deadline for what comes next.
func (p *playhead) Plan() {
	next := ticks.Never
	_, scheduled := p.Scheduled()
	switch {
	case p.Ended:
		return
	case len(p.passed) > 0:
		next = p.passed[0].at
	case len(p.outbox) > 0:
		if next = p.outbox[0].at; next == ticks.Never {
			if !scheduled || !p.nextRun {
				p.nextRun = true
				p.ScheduleNextRun()
			}
			return
		}
	case p.synced || p.held || p.stage == resting:
	case p.stage == moving:
		next = p.due
	default:
		next = p.at
	}
	if len(p.changes) > 0 {
		next = min(next, p.changes[0].at)
	}
	if next == ticks.Never {
		p.Cancel()
	} else if !scheduled || p.nextRun || next != p.planned {
		p.ScheduleIn(next, p.Chain)
	}
	p.planned, p.nextRun = next, false
}

// Wake says that the deadline has come.
func (p *playhead) Wake(at time.Duration) {
	p.Chain = p.World.Chain - 1
	for i := range p.outbox {
		if n := &p.outbox[i]; n.at == ticks.Never {
			n.at = at
		}
	}
	if late := ticks.Sub(at, p.planned); late > 0 && !p.nextRun { // a chain was put off to this frame
		p.at, p.from, p.due = ticks.Add(p.at, late), ticks.Add(p.from, late), ticks.Add(p.due, late)
	}
}

func (p *playhead) timeInState() time.Duration {
	if p.paused || p.Ended {
		return p.ran
	}
	return ticks.Add(p.ran, max(ticks.Sub(p.now(), p.since), 0))
}

// position returns where the playhead is now, which is seldom at a stop.
func (p *playhead) position() float64 {
	length := p.state.Length
	if p.synced || p.Ended || p.finished() || length == 0 {
		return p.pos
	}
	moved := p.displacement()
	if moved == 0 {
		return p.pos
	}
	// Where that is, had no lap ended. It is outside the lap only if the table's own phase has yet
	// to run in this frame.
	x := ticks.Add(p.offset, moved)
	if x < 0 || x > length {
		over, edge := -x, time.Duration(0)
		if x > length {
			over, edge = x-length, length
		}
		ends := int64(over/length) + 1
		if laps := p.state.laps(); laps > 0 && ends >= int64(laps-p.lap) {
			ends, over = int64(laps-p.lap-1), length
		} else {
			over %= length
		}
		// The lap that x is in runs the other way after an odd number of turns.
		if x = over; (edge == 0) != (p.state.Mode == PlayPingPong && ends%2 != 0) {
			x = length - over
		}
	}
	return float64(x) / float64(length)
}

// displacement returns how far the offset has moved from pos by now.
func (p *playhead) displacement() (moved time.Duration) {
	now, pace, from, behind := p.now(), p.pace, p.from, p.travel
	add := func(to time.Duration) {
		d := max(pace.covers(from, min(to, now))-behind, 0)
		if pace.backwards != p.turned() {
			d = -d
		}
		moved = ticks.Add(moved, d)
	}
	for _, c := range p.changes {
		add(c.at)
		pace, from, behind = pace.with(c), c.at, 0
	}
	add(now)
	return moved
}
