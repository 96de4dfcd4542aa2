package systems

import (
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
)

// open fixes which listeners are called in the run that begins, and in what order.
func (ls *listeners) open() {
	ls.list.Close()
	for _, l := range ls.added {
		if l.State.Done || l.Spawned && !ticksEver(l.Data) {
			continue
		}
		l.listed = true
		l.State.Order = l.Data.Order
		ls.list.Add(l, &l.State, l.Serial)
	}
	clear(ls.added)
	ls.added = ls.added[:0]
	ls.evicted = nil
	ls.calling = ls.list.Open()
}

func (rt *runtime) callListeners() {
	r, p, all := &rt.run, rt.Run.Phase, &rt.listeners
	for r.index < len(all.calling) && rt.Run.Active {
		l := all.calling[r.index].Listener
		r.index++
		if l.State.Done {
			continue
		}
		if l.Data.Order != l.State.Order {
			l.State.Order = l.Data.Order
			all.list.OrderChanged()
		}
		if l.callback(p) == nil {
			continue
		}
		if !all.Confirm(&l.listenerItem) {
			continue
		}
		c := l.Clock.Time
		if fn := l.callback(p); fn != nil && (c.TakesPart(p) || p != clock.FixedUpdate && !l.Data.SkipPaused) {
			fn(rt.Game, components.Tick{Owner: l.Owner, Delta: c.Delta(), Now: c.Now()})
			rt.Calls.Settle()
		}
	}
}

// waitFor reports whether a listener, on a clock that passes a test, has a callback for p.
func (ls *listeners) waitFor(p clock.Phase, on func(*clock.State) bool) bool {
	waits := func(l *listenerDriver) bool { return l.callback(p) != nil && !l.State.Done && on(l.Clock.Time) }
	for _, entry := range ls.calling {
		if waits(entry.Listener) {
			return true
		}
	}
	return slices.ContainsFunc(ls.added, waits)
}

func (l *listenerDriver) callback(p clock.Phase) tickFunc {
	switch p {
	case clock.FixedUpdate:
		return l.Data.OnFixedUpdate
	case clock.Update:
		return l.Data.OnUpdate
	}
	return l.Data.OnLateUpdate
}
