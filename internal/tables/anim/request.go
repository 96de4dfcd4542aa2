package anim

import (
	"maps"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// request is a call of Request that no transition has used up.
type request struct {
	made  time.Duration
	from  time.Duration // made, or earlier if it replaced one that the playhead may yet need
	until time.Duration // the last instant at which it waits
	tried bool
}

// requests is a playhead's requests. They have no deadlines: those that have run out stay until the
// map has doubled.
type requests struct {
	byName  map[string]request
	untried []string
	swept   int // how many were left by the last sweep
}

func (l *requests) clone() requests {
	return requests{maps.Clone(l.byName), slices.Clone(l.untried), l.swept}
}

// put adds or replaces a request. listed says that its name is in untried already.
func (l *requests) put(name string, r request, listed bool) {
	if l.byName == nil {
		l.byName = map[string]request{}
	}
	l.byName[name] = r
	if !r.tried && !listed {
		l.untried = append(l.untried, name)
	}
}

// waits reports whether a request can be used at a time.
func (l *requests) waits(name string, at time.Duration) bool {
	r, found := l.byName[name]
	return found && r.from <= at && at <= r.until
}

// sweep drops the requests that ran out before a time, if there may be enough of them.
func (l *requests) sweep(before time.Duration) {
	if len(l.byName) > 2*l.swept+8 {
		maps.DeleteFunc(l.byName, func(_ string, r request) bool { return r.tried && r.until < before })
		l.swept = len(l.byName)
	}
}

// Request makes a request, which waits for keep.
func (p *Playhead) Request(name string, keep time.Duration, t clock.Moment) {
	now := p.own(t.Now)
	r := request{made: now, from: now, until: ticks.Add(now, max(keep, 0))}
	old, found := p.requests.byName[name]
	// If the table's phase has yet to run, the stops before now still see the older request.
	if found && old.until >= min(now, p.stopDue()) {
		r.from = min(old.from, now)
	}
	p.requests.put(name, r, found && !old.tried)
	p.ask(now)
	// Stops from before now are left to the table's own phase, and so is the try that follows them.
	at, _ := p.Deadline()
	p.effect = Effect{Chains: true, Deliver: at == t.Now}
}

// firstTry says that the requests made by a time are getting a try then, and asks for those of later ones.
func (p *Playhead) firstTry(at time.Duration) {
	l := &p.requests
	later := l.untried[:0]
	for _, name := range l.untried {
		switch r, found := l.byName[name]; {
		case !found || r.tried:
		case r.made > at:
			later = append(later, name)
			p.ask(r.made)
		default: // however late its first try is, it lasts from then
			r.until = ticks.Add(r.until, ticks.Sub(at, r.made))
			r.tried = true
			l.byName[name] = r
		}
	}
	l.untried = later
	l.sweep(at)
}

// Requests calls visit with each waiting request and the time that it has left, by name.
func (p *Playhead) Requests(now time.Duration, visit func(name string, left time.Duration)) {
	for _, name := range slices.Sorted(maps.Keys(p.requests.byName)) {
		if r := p.requests.byName[name]; !r.tried || r.until >= now {
			visit(name, max(ticks.Sub(r.until, now), 0))
		}
	}
}
