package systems

import (
	"cmp"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
)

// listenerList is the listeners that are called in frames. It changes only between runs.
type listenerList struct {
	sorted, added    []*listener
	evicted          []func() // the OnDestroy of spawned ones whose entities the game has removed since the last run
	ended, reordered bool
}

func (list *listenerList) update() {
	if list.ended {
		list.evicted = nil
		list.sorted, list.ended = slices.DeleteFunc(list.sorted, func(l *listener) bool { return l.Done }), false
	}
	for _, l := range list.added {
		if l.Done || l.Spawned && !ticksEver(l.data) {
			continue
		}
		l.order = l.data.Order
		if n := len(list.sorted); n > 0 && list.sorted[n-1].order > l.order {
			list.reordered = true
		}
		list.sorted = append(list.sorted, l)
	}
	clear(list.added)
	list.added = list.added[:0]
	if list.reordered {
		list.reordered = false
		slices.SortFunc(list.sorted, func(a, b *listener) int {
			return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Serial, b.Serial))
		})
	}
}

func (rt *runtime) callListeners() {
	r, p, list := &rt.run, rt.Phase, &rt.calling
	for r.index < len(list.sorted) && rt.Running {
		l := list.sorted[r.index]
		r.index++
		if l.data.Order != l.order {
			l.order, list.reordered = l.data.Order, true
		}
		if l.Done || l.callback(p) == nil || !l.current() {
			continue
		}
		c := l.Clock
		if fn := l.callback(p); fn != nil && (c.Runs(p) || p != core.FixedUpdate && !l.data.SkipPaused) {
			fn(rt.Game, components.Tick{Owner: l.Owner, Delta: c.Delta, Now: c.Now})
			rt.Settle()
		}
	}
}
