package anim

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// TimeInState returns the time since the clip was entered, less the time under Pause.
func (p *Playhead) TimeInState(now time.Duration) time.Duration {
	if p.paused || p.Ended {
		return p.ran
	}
	return ticks.Add(p.ran, max(ticks.Sub(p.own(now), p.since), 0))
}

// Position returns where the playhead is now, which is seldom at a stop.
func (p *Playhead) Position(now time.Duration) float64 {
	_, position := p.place(now)
	return position
}

// Lap returns how many laps of the clip are complete.
func (p *Playhead) Lap(now time.Duration) int {
	lap, _ := p.place(now)
	if p.Finished() {
		return lap + 1
	}
	return lap
}

// place returns what lap and pos would be if the playhead stopped now.
func (p *Playhead) place(now time.Duration) (lap int, position float64) {
	length := p.Clip.Length
	if p.synced || p.Ended || p.Finished() || length <= 0 {
		return p.lap, p.pos
	}
	moved := p.displacement(p.own(now))
	if moved == 0 {
		return p.lap, p.pos
	}
	lap, offset := p.lap, ticks.Add(p.offset, moved)
	if offset < 0 || offset > length { // the table's own phase has yet to run in this frame
		lap, offset = p.wrap(offset)
	}
	return lap, float64(offset) / float64(length)
}

// wrap brings an offset that lies beyond an end of this lap into the lap that it is in.
func (p *Playhead) wrap(offset time.Duration) (lap int, within time.Duration) {
	length := p.Clip.Length
	pastStart := offset < 0
	over := offset - length
	if pastStart {
		over = -offset
	}
	lapsEnded := int64(over/length) + 1
	over %= length
	if laps := p.Clip.laps(); laps > 0 && lapsEnded >= int64(laps-p.lap) {
		lapsEnded = int64(laps - p.lap - 1)
		over = length
	}
	turnedRound := p.Clip.Mode == PingPong && lapsEnded%2 != 0
	if pastStart != turnedRound {
		over = length - over
	}
	return ticks.Count(p.lap, lapsEnded), over
}

// displacement returns how far the offset has moved from pos by now.
func (p *Playhead) displacement(now time.Duration) (moved time.Duration) {
	pace, from, behind := p.pace, p.from, p.travel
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
