package anim

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Load leaves the current state as Play does, and goes on from saved progress.
func (p *Playhead) Load(f *Fitted, t clock.Moment) {
	now := p.interrupt(t)
	if p.Waiting { // that includes what an earlier load brought
		p.passed = nil
		p.outbox = nil
		p.sifted = 0
	}
	p.loaded, p.chosen = true, true
	saved := f.saved
	p.Clip = f.clip
	p.lap = saved.Lap
	p.pos = saved.Position
	p.forward = !saved.Falling
	p.stage = f.stage
	p.index = saved.Fired
	p.synced = saved.Synced
	p.open = slices.Clone(f.open)
	p.forgetLastState()
	p.retry = saved.Retry
	p.loadMotion(saved, now)
	p.loadRequests(saved, now)
	p.loadEvents(f, now)
	p.hooks.restart()
	if p.stage == moving && !p.synced {
		p.matchWindows() // the table may have been changed since the save
		p.aimAt(p.nextStop())
	}
	p.caused()
}

func (s span) after(now time.Duration) time.Duration { return ticks.Add(now, time.Duration(s)) }

func (s savedPace) after(now time.Duration) change {
	return change{s.At.after(now), *s.Speed, s.Paused}
}

func (p *Playhead) loadMotion(saved *Progress, now time.Duration) {
	last := saved.Pace.after(now)
	p.pace = p.with(last)
	p.backwards = saved.Backwards
	p.measureFrom(last.at)
	p.offset = p.Clip.offset(p.pos)
	if !p.rate.Zero() {
		p.travel = time.Duration(saved.Travelled)
		p.at = ticks.Add(p.from, p.rate.Div(p.travel))
	}
	p.changes = nil
	for _, c := range saved.Changes {
		last = c.after(now)
		p.changes = append(p.changes, last)
	}
	p.speed = last.speed
	p.paused = last.paused
	p.since = now
	p.ran = time.Duration(saved.TimeInState)
	if !p.paused { // counted from its start, so that it is right at an overdue stop too
		p.since = ticks.Sub(p.own(now), p.ran)
		p.ran = 0
	}
}

func (p *Playhead) loadRequests(saved *Progress, now time.Duration) {
	p.asked = false
	if saved.Try != nil {
		p.ask(saved.Try.after(now))
	}
	p.requests = requests{}
	for _, r := range saved.Requests {
		p.requests.put(r.Name, request{r.Made.after(now), r.From.after(now), r.Until.after(now), r.Tried}, false)
		if !r.Tried {
			p.ask(r.Made.after(now))
		}
	}
}

// loadEvents puts the events that were waiting behind those of the state that was left.
func (p *Playhead) loadEvents(f *Fitted, now time.Duration) {
	if len(f.passed) > 0 {
		p.passed = append(p.passed, p.outbox...)
		p.outbox = nil
		p.sifted = 0
	}
	for _, n := range f.passed {
		n.At = ticks.Add(now, n.At)
		p.passed = append(p.passed, n)
	}
	for _, n := range f.outbox {
		if n.At != ticks.Never {
			n.At = ticks.Add(now, n.At)
		}
		p.outbox = append(p.outbox, n)
	}
}
