package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

// maxDepth is the deepest that a clock is indented.
const maxDepth = 5

func clockList(s *systems.Snapshot) list {
	return list{title: "Clocks", rows: len(s.Clocks), total: s.Totals.Clocks, row: func(l *line, i int) {
		c := s.Clocks[i]
		l.right(duration(c.Now), 7, plain)
		switch {
		case c.Paused:
			l.right("paused", 6, amber)
		case c.Scale != 1:
			l.right(factor(c.Scale), 6, amber)
		}
		if c.Depth > 0 {
			l.from += 2 * (min(c.Depth, maxDepth) - 1)
			l.left("└", dim)
		}
		l.about(clockName(c), "", c.Owner)
	}}.withNotes(func(i int) []note { return clockNotes(s.Clocks[i]) })
}

func timerList(s *systems.Snapshot, filter string) list {
	timers := s.Timers
	if filter == systems.All && len(timers) < s.Totals.Timers {
		timers = fewOfEachTag(timers)
	}
	return list{title: "Timers", rows: len(timers), total: s.Totals.Timers, row: func(l *line, i int) {
		t := timers[i]
		l.right(duration(t.Remaining), 7, plain)
		switch {
		case t.Dormant:
			l.right("dormant", 8, amber)
		case t.Paused:
			l.right("paused", 8, amber)
		case !t.Running:
			l.right("idle", 8, dim)
		default:
			l.bar(8)(0, t.Progress, 0.4, green)
		}
		l.about(cmp.Or(t.Tag, t.Key), t.Field, t.Owner)
		if t.Clock == components.Wall {
			l.left("on Wall", dim)
		}
	}}.withNotes(func(i int) []note { return timerNotes(timers[i]) })
}

// fewOfEachTag thins a crowd, whose soonest timers would be a wall of full bars.
func fewOfEachTag(timers []systems.TimerInfo) (few []systems.TimerInfo) {
	seen := map[string]int{}
	for _, t := range timers {
		seen[t.Tag]++
		if seen[t.Tag] <= 4 {
			few = append(few, t)
		}
	}
	return few
}

// putLast returns a copy of rows, with some moved to the end.
func putLast[T any](rows []T, last func(T) bool) []T {
	others := slices.DeleteFunc(slices.Clone(rows), last)
	return append(others, slices.DeleteFunc(slices.Clone(rows), func(row T) bool { return !last(row) })...)
}

// tweenList puts the endless tweens last. They tend to be the oldest, and would keep the others out of sight.
func tweenList(s *systems.Snapshot) list {
	tweens := putLast(s.Tweens, func(t systems.TweenInfo) bool { return t.Endless })
	return list{title: "Tweens", rows: len(tweens), total: s.Totals.Tweens, row: func(l *line, i int) {
		t := tweens[i]
		switch {
		case t.Reversed:
			l.right(duration(t.Position), 7, plain)
		case t.Endless:
			l.right("endless", 7, dim)
		default:
			l.right(duration(t.Length-t.Position), 7, plain)
		}
		switch {
		case t.Paused:
			l.right("paused", 8, amber)
		case !t.Moving:
			l.right("waits", 8, dim)
		case t.Endless:
			l.right("moves", 8, green)
		default:
			l.bar(8)(0, t.Progress, 0.4, green)
		}
		l.about(cmp.Or(t.Tag, t.Slot), t.Field, t.Owner)
		if t.Reversed {
			l.left("back", amber)
		}
		if t.Speed != 1 {
			l.left(factor(t.Speed), amber)
		}
	}}
}

func coroutineList(s *systems.Snapshot) list {
	return list{title: "Coroutines", rows: len(s.Coroutines), total: s.Totals.Coroutines, row: func(l *line, i int) {
		c := s.Coroutines[i]
		if c.Remaining > 0 {
			l.right(duration(c.Remaining), 7, plain)
		}
		if c.Paused {
			l.right("paused", 0, amber)
		}
		l.rightWithin(c.WaitsFor, l.room()*2/3, green)
		if c.Name == "" && c.Parent != "" {
			c.Name = "in " + c.Parent
		}
		l.about(c.Name, c.Field, c.Owner)
	}}
}

// stateList draws each state as a time line: windows as bands, frames as notches, and the playhead.
func stateList(s *systems.Snapshot) list {
	return list{title: "States", rows: len(s.States), total: s.Totals.States, row: func(l *line, i int) {
		st := s.States[i]
		fill := l.bar(l.room() * 2 / 5)
		var frames []string
		for _, f := range st.Frames {
			if f.Until > f.At {
				fill(f.At, f.Until, 0.4, pink)
			} else {
				fill(f.At, f.At, 0.6, amber)
			}
			if len(frames) < 8 && !slices.Contains(frames, f.Name) {
				frames = append(frames, f.Name)
			}
		}
		fill(st.Position, st.Position, 0.85, plain)
		switch {
		case st.Paused:
			l.right("paused", 0, amber)
		case st.Finished:
			l.right("done", 0, dim)
		case st.Speed != 1:
			l.right(factor(st.Speed), 0, dim)
		}
		l.about(st.State, st.Field, st.Entity)
		l.left(strings.Join(frames, " "), amber)
	}}.withNotes(func(i int) []note { return stateNotes(s.States[i]) })
}

func listenerList(s *systems.Snapshot) list {
	return list{title: "Listeners", rows: len(s.Listeners), total: s.Totals.Listeners, row: func(l *line, i int) {
		l.right(thousands(s.Listeners[i].Count), 0, dim)
		l.left(s.Listeners[i].Event, plain)
	}}
}

// eventList shows the latest of the events that pass the filter.
func eventList(r *recent, filter string) list {
	var passed []int // indexes of the history
	for i, h := range r.history {
		if passes(filter, h.name) {
			passed = append(passed, i)
		}
	}
	return list{
		title: "Events", rows: len(passed), total: len(passed), width: 32, keepInView: len(passed) - 1,
		row: func(l *line, i int) { eventRow(l, *r.history[passed[i]], r.tick) },
	}
}

func eventRow(l *line, h heard, tick int) {
	const fresh = 30 // ticks
	verb, name := dim, dim
	if tick-h.tick < fresh {
		verb, name = green, plain
	}
	l.left(fmt.Sprintf("%6s", duration(h.at)), dim)
	l.left(h.verb, verb)
	count := ""
	if h.count > 1 {
		count = "×" + thousands(h.count)
	}
	what := cmp.Or(h.name, unnamed)
	if h.frame != "" {
		what += "." + h.frame
	}
	l.leftWithin(what, l.room()-len(count), name)
	l.left(count, amber)
}

// clockName labels a clock. It numbers the child clocks that have no name in the order that they were made.
func clockName(c systems.ClockInfo) string {
	switch c.ID {
	case components.Scaled:
		return "Scaled"
	case components.Unscaled:
		return "Unscaled"
	case components.Wall:
		return "Wall"
	}
	return cmp.Or(c.Name, fmt.Sprint("clock ", uint64(c.ID-components.Wall)))
}
