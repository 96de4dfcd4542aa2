package overlay

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

func clockSection(s *systems.Snapshot) section {
	return section{"Clocks", len(s.Clocks), s.Totals.Clocks, func(l *line, i int) {
		c := s.Clocks[i]
		l.right(duration(c.Now), 7, plain)
		switch {
		case c.Paused:
			l.right("paused", 6, amber)
		case c.Scale != 1:
			l.right(factor(c.Scale), 6, amber)
		}
		if c.Depth > 0 {
			l.from += 2 * min(c.Depth-1, 4)
			l.left("└", dim)
		}
		l.left(clockName(c.ID), plain)
		l.left(entity(c.Owner), dim)
	}}
}

func timerSection(s *systems.Snapshot, filter string) section {
	timers := s.Timers
	if filter == systems.All && len(timers) < s.Totals.Timers {
		timers = fewOfEachTag(timers)
	}
	return section{"Timers", len(timers), s.Totals.Timers, func(l *line, i int) {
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
		l.right(entity(t.Owner), 0, dim)
		l.left(cmp.Or(t.Tag, t.Key, unnamed), plain)
	}}
}

// fewOfEachTag thins a crowd, whose soonest timers would be a wall of full bars.
func fewOfEachTag(timers []systems.TimerInfo) (few []systems.TimerInfo) {
	seen := map[string]int{}
	for _, t := range timers {
		if seen[t.Tag]++; seen[t.Tag] <= 4 {
			few = append(few, t)
		}
	}
	return few
}

func coroutineSection(s *systems.Snapshot) section {
	return section{"Coroutines", len(s.Coroutines), s.Totals.Coroutines, func(l *line, i int) {
		c := s.Coroutines[i]
		if c.Remaining > 0 {
			l.right(duration(c.Remaining), 7, plain)
		}
		if c.Paused {
			l.right("paused", 0, amber)
		}
		l.right(string(fit(c.WaitsFor, l.room()*2/3)), 0, green)
		if c.Name == "" && c.Parent != "" {
			l.left("in "+c.Parent, dim)
		} else {
			l.left(cmp.Or(c.Name, unnamed), plain)
		}
		l.left(entity(c.Owner), dim)
	}}
}

// stateSection draws each state as a time line: windows as bands, frames as notches, and the playhead.
func stateSection(s *systems.Snapshot) section {
	idWidth := 0
	for _, st := range s.States {
		idWidth = max(idWidth, len(entity(st.Entity)))
	}
	return section{"States", len(s.States), s.Totals.States, func(l *line, i int) {
		st := s.States[i]
		fill := l.bar(l.room() * 2 / 5)
		frames, seen := "", map[string]bool{}
		for _, f := range st.Frames {
			if f.Until > f.At {
				fill(f.At, f.Until, 0.4, pink)
			} else {
				fill(f.At, f.At, 0.6, amber)
			}
			if !seen[f.Name] && len(seen) < 8 {
				frames, seen[f.Name] = frames+" "+f.Name, true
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
		l.left(fmt.Sprintf("%-*s", idWidth, entity(st.Entity)), dim)
		l.left(cmp.Or(st.State, unnamed), plain)
		l.left(strings.TrimSpace(frames), amber)
	}}
}

func listenerSection(s *systems.Snapshot) section {
	return section{"Listeners", len(s.Listeners), s.Totals.Listeners, func(l *line, i int) {
		l.right(thousands(s.Listeners[i].Count), 0, dim)
		l.left(s.Listeners[i].Event, plain)
	}}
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
	l.left(string(fit(what, l.room()-len(count))), name)
	l.left(count, amber)
}

// clockName numbers child clocks in the order that they were made.
func clockName(id components.ClockID) string {
	switch id {
	case components.Scaled:
		return "Scaled"
	case components.Unscaled:
		return "Unscaled"
	case components.Wall:
		return "Wall"
	}
	return fmt.Sprint("clock ", uint32(id)-uint32(components.Wall)-1)
}
