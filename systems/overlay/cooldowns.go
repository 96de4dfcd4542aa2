package overlay

import (
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// WatchList is what [Options.Watch] fills. It copies the time out of each value that it is given, and
// keeps no pointer, so there is nothing to undo when an entity dies or a world is dropped. It is valid
// only during that call.
//
// A name counts as a tag for the filter, and need not be unique. The owner is shown beside it, and
// may be donburi.Null.
type WatchList struct {
	filter string
	rows   []counter       // those that pass the filter, up to listLimit
	total  int             // of those that pass
	names  map[string]bool // of all
}

// counter is the row of a cooldown or a stopwatch.
type counter struct {
	name, field    string
	owner          donburi.Entity
	time           time.Duration
	cooldown, idle bool
	progress       float64 // of a cooldown
}

// Cooldown shows the time that a cooldown has left on its own clock, or that it is ready.
func (l *WatchList) Cooldown(name string, owner donburi.Entity, cooldown components.Cooldown) {
	left := cooldown.Left()
	progress := 1 - float64(left)/float64(max(cooldown.Length, left, 1))
	l.add(counter{name: name, owner: owner, time: left, cooldown: true, progress: progress, idle: left == 0})
}

// Stopwatch shows the time that a stopwatch has counted.
func (l *WatchList) Stopwatch(name string, owner donburi.Entity, stopwatch components.Stopwatch) {
	l.add(counter{name: name, owner: owner, time: stopwatch.Elapsed(), idle: stopwatch.Elapsed() == 0})
}

func (l *WatchList) add(w counter) {
	if l.names == nil {
		l.names = map[string]bool{}
	}
	l.names[w.name] = true
	if !passes(l.filter, w.name) {
		return
	}
	l.total++
	if len(l.rows) < listLimit {
		l.rows = append(l.rows, w)
	}
}

// cooldownList shows the cooldowns and stopwatches that are watched or in components, the active ones first.
func cooldownList(s *systems.Snapshot, watched *WatchList) list {
	rows, total := slices.Clone(watched.rows), watched.total+s.Totals.Cooldowns+s.Totals.Stopwatches
	for _, c := range s.Cooldowns {
		rows = append(rows, counter{field: c.Field, owner: c.Entity, time: c.Remaining, cooldown: true, progress: c.Progress, idle: c.Remaining == 0})
	}
	for _, c := range s.Stopwatches {
		rows = append(rows, counter{field: c.Field, owner: c.Entity, time: c.Elapsed, idle: !c.Running})
	}
	rows = putLast(rows, func(c counter) bool { return c.idle })
	return list{title: "Cooldowns", rows: len(rows), total: total, row: func(l *line, i int) {
		c := rows[i]
		switch {
		case !c.cooldown:
			l.right(duration(c.time), 7, plain)
			l.right("elapsed", 8, dim)
		case c.idle:
			l.right("ready", 16, green)
		default:
			l.right(duration(c.time), 7, plain)
			l.bar(8)(0, c.progress, 0.4, green)
		}
		l.about(c.name, c.field, c.owner)
	}}
}
