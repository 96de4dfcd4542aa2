package anim

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

func (p *Playhead) lastLap() bool { return p.Clip.laps() > 0 && p.lap >= p.Clip.laps()-1 }

// turned reports whether this is a lap in which a ping-pong runs against its speed.
func (p *Playhead) turned() bool { return p.Clip.Mode == PingPong && p.lap%2 != 0 }

// heading reports whether the position rises from here on.
func (p *Playhead) heading() bool {
	return p.backwards == p.turned() || p.Clip.Length == 0 && !p.synced
}

// end returns the position at which this lap ends.
func (p *Playhead) end() float64 {
	if p.forward {
		return 1
	}
	return 0
}

func (p *Playhead) toStart() {
	p.forward = p.heading()
	p.pos = 1 - p.end()
	p.offset = p.Clip.offset(p.pos)
}

// endLap finishes the clip, or goes to the lap that is step laps on, and returns which it did.
func (p *Playhead) endLap(step int) Kind {
	p.retry = p.retry || !p.quietLaps
	if step > 0 && p.lastLap() {
		p.stage = finishing
		return Finished
	}
	p.stage = beginning
	if step < 0 {
		p.lap--
	} else {
		p.lap = ticks.Count(p.lap, 1)
	}
	if p.Clip.Mode == Loop {
		p.pos = 1 - p.pos
		p.offset = p.Clip.Length - p.offset
	}
	return Looped
}

// countLap counts a lap that has ended, and returns how many more may end in this frame.
func (p *Playhead) countLap(frame uint32) int {
	p.lapsEnded.Add(frame)
	return ticks.PerFrame - p.lapsEnded.In(frame)
}

// beginLap follows the stage beginning. horizon is the latest time that this frame takes the playhead to.
func (p *Playhead) beginLap(frame uint32, horizon time.Duration) {
	allowed := p.countLap(frame)
	if allowed <= 1 && !p.rate.Zero() {
		p.skipLaps(int64(allowed), horizon)
	}
	p.leaveStart()
}

// leaveStart goes on to the frames at the start of a lap. At a ping-pong's turn they have fired already.
func (p *Playhead) leaveStart() {
	if p.Clip.Mode != PingPong {
		p.toStage(atFrames)
		return
	}
	p.toStage(atLapEnd)
	p.forward = p.pos == 0
	p.matchWindows()
}

// skipLaps leaves out laps, from the start of one, so that no more than allowed end by horizon.
func (p *Playhead) skipLaps(allowed int64, horizon time.Duration) {
	if len(p.changes) > 0 {
		horizon = min(horizon, p.changes[0].at)
	}
	reach := p.covers(p.from, ticks.Add(horizon, 1))
	tooFar := reach == ticks.Never
	if ticks.Add(p.from, p.rate.Div(reach)) > horizon {
		reach--
	}
	skip := int64((reach-p.travel)/p.Clip.Length) - allowed
	if laps := p.Clip.laps(); laps > 0 && skip >= int64(laps-1-p.lap) {
		skip = int64(laps - 1 - p.lap)
		tooFar = false
	}
	if skip > 0 {
		p.lap = ticks.Count(p.lap, skip)
		p.travel += time.Duration(skip) * p.Clip.Length
		p.at = ticks.Add(p.from, p.rate.Div(p.travel))
	}
	if tooFar { // for a Duration: the rest of the frame is left out uncounted
		p.measureFrom(ticks.Add(horizon, 1))
	}
	if skip > 0 && skip%2 != 0 && p.Clip.Mode == PingPong {
		p.toStart()
	}
}
