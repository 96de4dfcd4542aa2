package anim

import (
	"maps"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Save returns the playhead's progress when its clock shows now, with its times measured from that clock's
// SavedNow. It changes nothing.
func (p *Playhead) Save(now, savedNow time.Duration) *Progress {
	shown := p.Clone()
	if shown.trying {
		shown.AskLater()
	}
	if shown.Ended {
		shown.reopen(now)
	} else {
		shown.standAt(now)
	}
	return saver{now: now, from: savedNow, nth: map[*Clip][]int{}}.progress(&shown)
}

// standAt makes the place where the playhead is now its last stop, if nothing is overdue. The times
// of later stops stay the same to the nanosecond, and the save still fits if Length is changed.
func (p *Playhead) standAt(now time.Duration) {
	if at, _ := p.Deadline(); at >= now && p.stage == moving && p.due > now && !p.synced && len(p.changes) == 0 {
		p.moveOn(now)
	}
}

// reopen undoes Close, so that a game can save after Shutdown.
func (p *Playhead) reopen(now time.Duration) {
	p.Ended = false
	p.since = now
	p.anchor(now)
	if !p.Finished() && p.stage != entering {
		p.toStage(moving)
		p.forward = p.heading()
	}
	if p.stage != entering {
		p.matchWindows()
	}
	p.outbox = nil
}

type saver struct {
	now, from time.Duration
	nth       map[*Clip][]int // savedFrame.Nth for each frame
}

func (s saver) progress(p *Playhead) *Progress {
	out := &Progress{
		Version:     formatVersion,
		savedState:  savedState{p.Clip.Name, p.Clip.unlisted},
		Lap:         p.lap,
		Position:    p.pos,
		Falling:     !p.forward,
		Stage:       stageNames[p.stage],
		TimeInState: span(p.TimeInState(s.from)),
		Synced:      p.synced,
		Pace:        s.pace(change{p.from, p.given, p.held}),
		Backwards:   p.backwards,
		Travelled:   span(p.travel),
		Retry:       p.retry,
		Passed:      s.events(p.passed),
		Outbox:      s.events(p.outbox),
	}
	if p.midStop() {
		out.Fired = p.index
	}
	if p.asked {
		at := s.span(p.askedAt)
		out.Try = &at
	}
	if p.synced { // its motion is not in use, and has not followed SetSpeed
		out.Pace = s.pace(change{p.from, p.speed, p.paused})
		out.Travelled = 0
	}
	for _, c := range p.changes {
		out.Changes = append(out.Changes, s.pace(c))
	}
	for frame := range p.open.all() {
		out.Windows = append(out.Windows, s.frame(p.Clip, frame))
	}
	out.Requests = s.requests(p)
	return out
}

func (s saver) requests(p *Playhead) (saved []savedRequest) {
	next, _ := p.Deadline()
	for _, name := range slices.Sorted(maps.Keys(p.requests.byName)) {
		if r := p.requests.byName[name]; !r.tried || r.until >= min(s.now, next) {
			until := span(ticks.Sub(r.until, s.now)) // not rounded down, or it would miss a frame that ends just then
			saved = append(saved, savedRequest{name, s.span(r.made), s.span(r.from), until, r.tried})
		}
	}
	return saved
}

func (s saver) span(at time.Duration) span { return span(ticks.Sub(at, s.from)) }

func (s saver) pace(c change) savedPace { return savedPace{s.span(c.at), &c.speed, c.paused} }

func (s saver) frame(c *Clip, frame int32) savedFrame {
	if s.nth[c] == nil {
		seen := map[string]int{}
		for _, f := range c.Frames {
			s.nth[c] = append(s.nth[c], seen[f.Name])
			seen[f.Name]++
		}
	}
	return savedFrame{c.Frames[frame].Name, s.nth[c][frame]}
}

func (s saver) events(notices []Notice) (events []savedEvent) {
	for _, n := range notices {
		event := savedEvent{Kind: kindNames[n.Kind], savedState: savedState{n.Clip.Name, n.Clip.unlisted}, Lap: n.Lap, hook: n.Hook}
		if n.frame != noFrame {
			frame := s.frame(n.Clip, n.frame)
			event.Frame = &frame
		}
		if n.At != ticks.Never {
			at := s.span(n.At)
			event.At = &at
		}
		events = append(events, event)
	}
	return events
}
