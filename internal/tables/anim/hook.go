package anim

import (
	"cmp"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Hook is a callback that the game has put on one playhead with On. The playhead only says when it
// is reached.
type Hook struct {
	_    struct{} `checkpoint:"follow"`
	Call func()   // nil once it is stopped
}

type placedHook struct {
	*Hook
	state     string
	at        float64
	inherited bool          // by a draft, from the table that it is a copy of
	since     time.Duration // it is not reached at a stop that was due by then
}

// hookList is a playhead's hooks: by state, then by position, then in the order added. New ones wait
// at the end until the order is next needed.
type hookList struct {
	hooks  []placedHook
	sorted int // how many are in order
}

func compareHook(h placedHook, place placedHook) int {
	return cmp.Or(cmp.Compare(h.state, place.state), cmp.Compare(h.at, place.at))
}

// from returns the index of the first hook at or after a position of a state.
func (l *hookList) from(state string, at float64) int {
	i, _ := slices.BinarySearchFunc(l.hooks[:l.sorted], placedHook{state: state, at: at}, compareHook)
	return i
}

func (l *hookList) sort() {
	if l.sorted < len(l.hooks) {
		l.dropStopped()
		slices.SortStableFunc(l.hooks, compareHook)
		l.sorted = len(l.hooks)
	}
}

// restart makes every hook old enough for any stop, after a load has moved the playhead in time.
func (l *hookList) restart() {
	l.sort()
	for i := range l.hooks {
		l.hooks[i].since = -ticks.Never
	}
}

func (l *hookList) dropStopped() {
	l.hooks = slices.DeleteFunc(l.hooks, func(h placedHook) bool { return h.Call == nil })
	l.sorted = 0
}

// nearest returns the position of the first hook on the way between two positions, or else to.
func (l *hookList) nearest(state string, from, to float64) float64 {
	l.sort()
	i, step := l.from(state, from), 1
	if to < from {
		i, step = i-1, -1
	}
	for ; i >= 0 && i < len(l.hooks); i += step {
		h := &l.hooks[i]
		switch {
		case h.state != state || h.at != from && !between(h.at, from, to):
			return to
		case h.at != from && h.Call != nil:
			return h.at
		}
	}
	return to
}

func between(x, a, b float64) bool { return a < x && x < b || b < x && x < a }

// On adds a hook at a position of a state.
func (p *Playhead) On(state string, at float64, hook *Hook, t clock.Moment) {
	h := placedHook{Hook: hook, state: state, at: at, since: p.own(t.Now)}
	if p.stage == entering && h.since == p.at {
		h.since = -ticks.Never
	}
	l := &p.hooks
	if p.stage != atHooks && len(l.hooks) == cap(l.hooks) {
		l.dropStopped()
		l.hooks = slices.Grow(l.hooks, len(l.hooks))
	}
	l.hooks = append(l.hooks, h)
	if p.stage == moving && !p.synced && h.state == p.Clip.Name && between(h.at, p.pos, p.target) {
		p.aimAt(h.at)
	}
}

// nextHook sets n to the next hook at pos. The list is not sorted again midway, so that the count in
// index holds; what is added meanwhile is too late for this stop anyway.
func (p *Playhead) nextHook(n *Notice) bool {
	l := &p.hooks
	if p.index == 0 {
		l.sort()
	}
	first := min(l.from(p.Clip.Name, p.pos)+int(p.index), l.sorted) // a loaded count can be of more hooks
	for _, h := range l.hooks[first:l.sorted] {
		if h.state != p.Clip.Name || h.at != p.pos {
			break
		}
		p.index++
		if h.Call != nil && (h.since < p.at || p.synced) {
			p.describe(n, FrameReached, noFrame)
			n.Hook = h.Hook
			return true
		}
	}
	return false
}
