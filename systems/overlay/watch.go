package overlay

import (
	"cmp"
	"time"

	"github.com/toki/toki/components"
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
	rows   []watched       // those that pass the filter, up to listLimit
	total  int             // of those that pass
	names  map[string]bool // of all
}

type watched struct {
	name     string
	owner    donburi.Entity
	time     time.Duration
	length   time.Duration // of a cooldown; SetRemaining can leave it less than time
	cooldown bool
}

// Cooldown shows the time that a cooldown has left on its own clock, or that it is ready.
func (l *WatchList) Cooldown(name string, owner donburi.Entity, cooldown components.Cooldown) {
	l.add(watched{name: name, owner: owner, time: cooldown.Left(), length: cooldown.Length, cooldown: true})
}

// Stopwatch shows the time that a stopwatch has counted.
func (l *WatchList) Stopwatch(name string, owner donburi.Entity, stopwatch components.Stopwatch) {
	l.add(watched{name: name, owner: owner, time: stopwatch.Elapsed()})
}

func (l *WatchList) add(w watched) {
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

func watchedList(all *WatchList) list {
	return list{title: "Watched", rows: len(all.rows), total: all.total, row: func(l *line, i int) {
		w := all.rows[i]
		switch {
		case !w.cooldown:
			l.right(duration(w.time), 7, plain)
			l.right("elapsed", 8, dim)
		case w.time > 0:
			l.right(duration(w.time), 7, plain)
			l.bar(8)(0, 1-float64(w.time)/float64(max(w.length, w.time)), 0.4, green)
		default:
			l.right("ready", 16, green)
		}
		l.right(entity(w.owner), 0, dim)
		l.left(cmp.Or(w.name, unnamed), plain)
	}}
}
