package savefile

import (
	"bytes"
	"cmp"
	"slices"
)

// ledger is one world's keyed timers, with the write in which each last changed. It merges them into
// what a store holds.
//
// A writer numbers its writes, and a file lists the last write of each writer that it has taken in.
// A merge applies all that came after that one. So one rule covers new changes, those of a write that
// failed, and those that another writer wrote over in a store that has no lock.
type ledger struct {
	writer  string
	write   uint64 // the number of the write under way, from 1
	id      writeID
	saved   uint64 // the last write that succeeded
	entries map[string]*entry
}

// entry is the world's copy of a timer. The started and changed of its timer say which stored record
// it descends from.
type entry struct {
	reading
	order    uint64
	finished bool

	// The writes in which this world last did these things; 0 for never. To finish is to change.
	startedIn, changedIn, editedIn uint64
}

// keepFinished is for how many writes a finished key is remembered, in case its write was lost.
const keepFinished = 64

func newLedger(loaded File, now Moment) ledger {
	l := ledger{writer: newWriterName(), entries: make(map[string]*entry, len(loaded.Timers))}
	for _, t := range loaded.Timers {
		t.Charge(loaded.Date().Until(now.Time))
		l.entries[t.Key] = &entry{reading: read(t, true, now)}
	}
	return l
}

// begin starts the next write, with the news since the last.
func (l *ledger) begin(all map[string]*news) {
	l.write++
	l.id = newWriteID(l.writer, l.write)
	for key, n := range all {
		l.note(key, n)
	}
	for key, e := range l.entries {
		if e.finished && e.changedIn+keepFinished < l.saved {
			delete(l.entries, key)
		}
	}
}

func (l *ledger) note(key string, n *news) {
	e := l.entries[key]
	absent := e == nil || e.finished
	if absent && n.finished && !n.started {
		return
	}
	if e == nil {
		e = new(entry)
		l.entries[key] = e
	}
	old := e.timer
	e.reading = n.reading
	e.finished = n.finished
	e.timer.started = old.started
	e.timer.changed = old.changed
	if absent || n.started {
		e.startedIn = l.write
		e.timer.started = l.id
	}
	if absent || n.started || n.changed || n.finished || !sameProgress(&old, &e.timer) {
		e.changedIn = l.write
		e.timer.changed = l.id
		e.order = n.order
	}
	if old.Settings != e.timer.Settings || !bytes.Equal(old.Data, e.timer.Data) {
		e.editedIn = l.write
	}
}

// sameProgress reports whether a and b differ by no more than counting.
func sameProgress(a, b *Timer) bool {
	return a.Fired == b.Fired && a.Period == b.Period && a.Paused == b.Paused && a.Clock == b.Clock &&
		a.Schedule.Set == b.Schedule.Set && a.Schedule.Next.Equal(b.Schedule.Next) && a.Schedule.Last.Equal(b.Schedule.Last)
}

// merge returns stored with this world's changes. It does not alter stored.
//
// The result is dated now. But if stored is dated later, and the device's clock was not set back, then
// another writer has merely come between the hand-over and this write, and its date is kept.
func (l *ledger) merge(stored File, now Moment, setBack bool) File {
	merged := File{SavedAt: now.Time, Timers: make([]Timer, 0, len(stored.Timers)), writes: l.writesAfter(stored)}
	if stored.SavedAt.After(now.Time) && !setBack {
		merged.SavedAt = stored.SavedAt
	}
	date := stored.Date()
	passed := date.MoveTo(merged.SavedAt)
	merged.Back = now.Back.Later(date.Back)
	included := l.lastWriteIn(stored)

	var moved []*entry // their deadlines were set after all the others, so they go last
	for _, e := range l.entries {
		if e.startedIn > included && !e.finished {
			moved = append(moved, e)
		}
	}
	for _, t := range stored.Timers {
		t.Charge(passed)
		e := l.entries[t.Key]
		switch {
		case e == nil: // another writer's key
		case e.startedIn > included:
			continue
		case e.timer.started != t.started: // this world's copy is of an earlier start
		case e.finished:
			continue
		case e.changedIn > included && !l.isBehind(e, &t):
			moved = append(moved, e)
			continue
		default:
			own := e.at(now, merged.SavedAt)
			if e.editedIn > included && own.Clock == t.Clock {
				t.Settings = own.Settings
				t.Data = own.Data
			}
			if own.changed == t.changed { // both have only counted since, and the further counts
				t.Remaining = min(t.Remaining, own.Remaining)
			}
		}
		merged.Timers = append(merged.Timers, t)
	}
	slices.SortFunc(moved, func(a, b *entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range moved {
		merged.Timers = append(merged.Timers, e.at(now, merged.SavedAt))
	}
	return merged
}

// isBehind reports whether another writer has stored firings that this world's copy has yet to make.
// To write over those would have them made again.
func (l *ledger) isBehind(e *entry, stored *Timer) bool {
	_, own := stored.changed.by(l.writer)
	return !own && stored.Fired > e.timer.Fired
}

// lastWriteIn returns the last of this writer's writes that a file has taken in.
func (l *ledger) lastWriteIn(f File) uint64 {
	for _, id := range f.writes {
		if number, own := id.by(l.writer); own {
			return number
		}
	}
	if len(f.writes) == maxWriters { // newer writers have pushed it off the list
		return l.saved
	}
	return 0
}

func (l *ledger) writesAfter(stored File) []writeID {
	writes := []writeID{l.id}
	for _, id := range stored.writes {
		if _, own := id.by(l.writer); !own && len(writes) < maxWriters {
			writes = append(writes, id)
		}
	}
	return writes
}
