package overlay

import (
	"slices"
	"time"
)

const (
	maxHistory = 1000
	// An event that comes again within repeatTicks, while it is among the last repeatRows, is counted
	// where it stands, so that a flood of one kind does not wash the others away.
	repeatRows  = 16
	repeatTicks = 90
	// maxUndo is how many of the latest events a rewind can take out of the counts of older rows.
	maxUndo = 1 << 16
)

// recent is the last events of a world, the oldest first. It has them all whatever the filter, which
// only chooses what is shown.
type recent struct {
	history []*heard
	tick    int
	number  int      // of the last event
	undo    []*heard // the row of each of the latest events
}

type happening struct {
	verb, name, frame string
}

type heard struct {
	happening
	count, tick int
	number      int           // of the first
	at          time.Duration // of the first, on the Scaled clock
}

func (r *recent) add(h happening, at time.Duration) {
	r.number++
	row := r.repeated(h)
	if row == nil {
		row = &heard{happening: h, number: r.number, at: at}
		r.history = appendWithin(r.history, row, maxHistory)
	}
	row.count++
	row.tick = r.tick
	r.undo = appendWithin(r.undo, row, maxUndo)
}

// repeated returns the row that counts h, or nil if it needs a new one.
func (r *recent) repeated(h happening) *heard {
	for _, old := range slices.Backward(r.history[max(len(r.history)-repeatRows, 0):]) {
		if old.happening == h && r.tick-old.tick <= repeatTicks {
			return old
		}
	}
	return nil
}

// appendWithin drops the oldest row if there is no room.
func appendWithin(rows []*heard, row *heard, limit int) []*heard {
	if len(rows) == limit {
		rows = rows[1:]
	}
	return append(rows, row)
}

// goTo makes number that of the last event, and forgets any after it.
func (r *recent) goTo(number int) {
	if number == r.number {
		return
	}
	kept := 0
	if number < r.number {
		kept = max(len(r.undo)-(r.number-number), 0)
		for _, row := range r.undo[kept:] {
			row.count--
		}
		r.history = slices.DeleteFunc(r.history, func(row *heard) bool { return row.number > number })
	}
	r.undo = r.undo[:kept]
	r.number = number
}
