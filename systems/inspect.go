package systems

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// Inspect returns all that is live in w. It changes nothing and calls nothing in the game.
func Inspect(w donburi.World) Snapshot { return InspectSome(w, All, -1) }

// InspectSome is Inspect for a world too large to copy. It keeps only the timers and listeners with
// a tag, and the coroutines, states and events with that name; All keeps every one.
//
// Each list is cut to limit entries, unless that is negative, and Totals counts them before the cut.
// The tags share a list evenly, so that a crowd of one does not hide the others.
func InspectSome(w donburi.World, tag string, limit int) Snapshot {
	if limit < 0 {
		limit = math.MaxInt
	}
	rt := runtimeOf(w)
	var s Snapshot
	tags := map[string]bool{}
	seen := "" // runs of one tag are common, and need not each ask the map
	wanted := func(name string) bool {
		if name != seen && name != "" && len(tags) < limit {
			tags[name], seen = true, name
		}
		return matches(tag, name)
	}
	s.Clocks, s.Totals.Clocks = rt.inspectClocks(limit)
	s.Timers, s.Totals.Timers = inspect(&rt.timers, limit, timerInfo, func(t *components.TimerData) (rank, bool) {
		state := hold.Live(hold.Of(t))
		if state == nil || state.Done() || !wanted(t.Tag) {
			return rank{}, false
		}
		return rank{t.Tag, t.Remaining(), state.Serial}, true
	})
	s.States, s.Totals.States = inspect(&rt.tables, limit, stateInfo, func(t *components.StateEventsData) (rank, bool) {
		head := hold.Live(hold.Of(t))
		if head == nil || head.Ended || !wanted(t.State()) {
			return rank{}, false
		}
		return rank{t.State(), 0, head.Serial}, true
	})
	s.Coroutines, s.Totals.Coroutines = inspect(&rt.coroutines, limit, coroutineInfo, func(c *components.CoroutineData) (rank, bool) {
		state := hold.Live(hold.Of(c))
		if state == nil || state.Done || !wanted(c.Name) {
			return rank{}, false
		}
		return rank{c.Name, 0, state.Serial}, true
	})
	s.Listeners, s.Totals.Listeners = rt.inspectListeners(limit, wanted)
	for name := range tags {
		s.Tags = append(s.Tags, name)
	}
	slices.Sort(s.Tags)
	return s
}

// inspect describes up to limit of the values that have a rank, and counts them all.
func inspect[T, Info any](s *shelf[T], limit int, describe func(*T) Info, ranked func(*T) (rank, bool)) (infos []Info, total int) {
	list := shortlist[T]{limit: limit}
	s.each(func(_ donburi.Entity, data *T) {
		if r, ok := ranked(data); ok {
			total++
			list.offer(r, data)
		}
	})
	for _, c := range list.chosen() {
		infos = append(infos, describe(c.data))
	}
	return infos, total
}

func (rt *runtime) inspectClocks(limit int) (infos []ClockInfo, total int) {
	children := map[*core.Clock][]*core.Clock{}
	for _, c := range rt.clocks.all {
		if !c.Stopped {
			total++
			children[c.Thing.Clock] = append(children[c.Thing.Clock], &c.Clock)
		}
	}
	var walk func(parent *core.Clock, depth int)
	walk = func(parent *core.Clock, depth int) {
		for _, c := range children[parent] {
			if len(infos) >= limit {
				return
			}
			infos = append(infos, ClockInfo{
				ID: components.ClockID(c.ID), Parent: components.ClockID(cmp.Or(parent, c).ID), Depth: depth,
				Owner: c.Owner, Now: c.Now, Scale: c.Scale, Paused: c.Paused(),
			})
			walk(c, depth+1)
		}
	}
	walk(nil, 0)
	return infos, total
}

func timerInfo(t *components.TimerData) TimerInfo {
	s := hold.Live(hold.Of(t))
	return TimerInfo{
		Tag: t.Tag, Key: t.Key, Owner: s.Owner, Clock: t.Clock, Phase: t.Phase,
		Remaining: t.Remaining(), Progress: t.Progress(), Fired: t.Fired(),
		Running: t.Running(), Paused: t.Paused(), Dormant: s.Dormant,
	}
}

func stateInfo(t *components.StateEventsData) StateInfo {
	head := hold.Live(hold.Of(t))
	info := StateInfo{
		Entity: head.Entity, State: t.State(), Clock: t.Clock, Phase: t.Phase,
		Position: t.Position(), Speed: t.Speed(), Paused: head.Paused(), Finished: t.Finished(),
	}
	if i := slices.IndexFunc(t.States, func(s components.State) bool { return s.Name == info.State }); i >= 0 {
		info.Frames = slices.Clone(t.States[i].Frames)
	}
	return info
}

func coroutineInfo(c *components.CoroutineData) CoroutineInfo {
	s := hold.Live(hold.Of(c))
	info := CoroutineInfo{Name: c.Name, Owner: s.Owner, Clock: c.Clock, Phase: c.Phase, WaitsFor: s.For, Paused: s.Held()}
	if left, timed := s.Alarm(); timed {
		info.Remaining = max(left, 0)
	}
	for parent := s.Parent; parent != nil; parent = parent.Parent {
		info.Parent = parent.Driver().(*coroutine).data.Name
	}
	return info
}

func (rt *runtime) inspectListeners(limit int, wanted func(tag string) bool) (infos []ListenerInfo, total int) {
	counts := map[string]int{}
	rt.listeners.each(func(_ donburi.Entity, l *components.ListenerData) {
		s := hold.Live(hold.Of(l))
		if s == nil || s.Done || !wanted(l.Tag) {
			return
		}
		for p := range core.Phases {
			if s.Driver().(*listener).callback(p) != nil {
				counts[phaseNames[p]]++
			}
		}
		if l.OnDestroy != nil {
			counts["Destroy"]++
		}
	})
	topics := map[core.Topic]int{}
	components.EventListener.Each(rt.Game, func(e *donburi.Entry) {
		if l := components.EventListener.Get(e); !l.Done() {
			topics[hold.Peek(hold.Of(l)).Topic]++
		}
	})
	for topic, n := range topics {
		if name, _ := strconv.Unquote(topic.Name()); wanted(name) { // "" for a Go type
			counts[topic.Name()] += n
		}
	}
	for event, n := range counts {
		infos = append(infos, ListenerInfo{Event: event, Count: n})
	}
	slices.SortFunc(infos, func(a, b ListenerInfo) int { return cmp.Compare(a.Event, b.Event) })
	return infos[:min(limit, len(infos))], len(infos)
}
