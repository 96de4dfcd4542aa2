package anim

import (
	"math"

	"github.com/toki/toki/internal/clock"
)

// near is how close another animator must come to a position to have reached it. In floats, 2.3
// laps is a little short of 0.3 into the third.
const near = 1e-9

// Sync moves to where another animator is. It is not bound to time, so it passes every stop on the
// way at once, and leaves their events in the outbox.
func (p *Playhead) Sync(name string, laps float64, t clock.Moment) {
	tookOver := !p.synced
	p.standAt(p.own(t.Now))
	p.synced, p.chosen = true, true
	p.effect.Chains = true
	p.trying = false
	if name != p.Clip.Name || p.Clip == noClip {
		c := p.Table.Find(name)
		if c == nil {
			c = unlistedClip(name)
		}
		p.exit()
		if tookOver {
			p.dropUndelivered(p.own(t.Now), p.unseen())
		}
		p.enter(c, p.own(t.Now))
	}
	p.changes = p.changes[:0]
	p.postStop()

	lap, pos, finishes := p.Clip.locate(laps)
	ahead := lap > p.lap || lap == p.lap && (pos > p.pos) != p.turned()
	if lap == p.lap && math.Abs(pos-p.pos) <= near {
		if !finishes || p.Finished() {
			return
		}
		ahead = true
		pos = p.pos
	}
	// On taking over there is no earlier Sync that this one could have fallen from.
	jump := tookOver && !ahead || !p.Table.Has(name)
	p.stage = moving
	p.backwards = !ahead && !jump
	if jump {
		p.lap = lap
		p.pos = pos
	}
	if heading := p.heading(); jump || heading != p.forward {
		p.forward = heading
		p.matchWindows()
	}
	for p.lap != lap {
		p.passTo(p.end())
		p.crossLap(lap, t.Frame)
	}
	p.passTo(pos)
	if finishes {
		p.post(p.endLap(1), noFrame)
		p.stage = resting
	}
}

// locate returns the lap and position that are laps from the clip's start, and whether that is its finish.
func (c *Clip) locate(laps float64) (lap int, pos float64, finishes bool) {
	laps = min(max(laps, math.MinInt/4), math.MaxInt/4)
	if c.laps() > 0 {
		laps = max(laps, 0)
	}
	whole := math.Floor(laps + near)
	lap, pos = int(whole), max(laps-whole, 0)
	if c.laps() > 0 && lap >= c.laps() {
		lap, pos, finishes = c.laps()-1, 1, true
	}
	if c.Mode == PingPong && lap%2 != 0 {
		pos = 1 - pos
	}
	return lap, pos, finishes
}

// postStop puts what has yet to fire at this stop in the outbox.
func (p *Playhead) postStop() {
	if p.stage == beginning {
		p.leaveStart()
	}
	for p.midStop() {
		var n Notice
		if p.nextAtStop(&n) {
			p.outbox = append(p.outbox, n)
		}
	}
	if p.Finished() {
		p.stage = resting
	} else {
		p.stage = moving
	}
}

// passTo moves to a position ahead in this lap.
func (p *Playhead) passTo(pos float64) {
	for p.pos != p.end() {
		stop := p.nextStop()
		if math.Abs(stop-pos) > near && (stop > pos) == p.forward {
			if math.Abs(pos-p.pos) > near {
				p.pos = pos
			}
			return
		}
		p.stopAt(stop)
		p.postStop()
	}
}

// crossLap goes from the end of a lap into the next on the way to goal. Once the frame has had its
// share of laps, that is goal itself.
func (p *Playhead) crossLap(goal int, frame uint32) {
	step := 1
	if goal < p.lap {
		step = -1
	}
	if p.countLap(frame) == 0 {
		p.lap = goal - step
	}
	p.post(p.endLap(step), noFrame)
	p.toStart()
	p.postStop()
}
