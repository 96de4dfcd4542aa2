package anim

import (
	"maps"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// request is a call of Request that no transition has used up. It has no deadline of its own: one
// that has run out is dropped when the next one is tried.
type request struct {
	made  time.Duration
	from  time.Duration // made, or earlier if it replaced one that the playhead may yet need
	until time.Duration // the last instant at which it waits
	tried bool
}

func (p *Playhead) request(name string, keep, clock time.Duration) {
	now := p.own(clock)
	r := request{made: now, from: now, until: ticks.Add(now, max(keep, 0))}
	// If the table's phase has yet to run, the stops before now still see the older request.
	if old, found := p.requests[name]; found && old.until >= min(now, p.stopDue()) {
		r.from = min(old.from, now)
	}
	if p.requests == nil {
		p.requests = map[string]request{}
	}
	p.requests[name] = r
	p.untried = true
	p.ask(now)
}

// waits reports whether a request can be used at a time.
func (p *Playhead) waits(name string, at time.Duration) bool {
	r, found := p.requests[name]
	return found && r.from <= at && at <= r.until
}

// reviewRequests brings the requests up to a try at a time, and asks for the tries of later ones.
func (p *Playhead) reviewRequests(at time.Duration) {
	p.untried = false
	for name, r := range p.requests {
		switch {
		case r.tried && r.until < at:
			delete(p.requests, name)
		case r.tried:
		case r.made > at:
			p.untried = true
			p.ask(r.made)
		default: // however late its first try is, it lasts from then
			r.until = ticks.Add(r.until, ticks.Sub(at, r.made))
			r.tried = true
			p.requests[name] = r
		}
	}
}

// Requests calls visit with each waiting request and the time that it has left, by name.
func (p *Playhead) Requests(now time.Duration, visit func(name string, left time.Duration)) {
	if len(p.requests) == 0 {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(p.requests)) {
		if r := p.requests[name]; !r.tried || r.until >= now {
			visit(name, max(ticks.Sub(r.until, now), 0))
		}
	}
}
