package savefile

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Moment is when changes are handed over, on every clock.
type Moment struct {
	clock.Date // the device's, without a monotonic reading
	// Clocks is what each built-in clock shows. Wall's is its reading at Time: it moves on with the
	// device's clock, but does not follow it back.
	Clocks [Wall + 1]time.Duration
}

// Kind is what has happened to a key since it was last handed over. If several things have, a key
// that is now done is Finished, one that was finished in between is Started, and otherwise the
// greatest counts.
type Kind uint8

const (
	// Unchanged is a timer whose deadline the game has not moved: it was woken, or its settings or Data
	// may have been edited, or it has only counted. The writer finds out what differs, and stores only
	// that. The timer keeps its place among ties.
	Unchanged Kind = iota
	// Changed is a timer that fired, or was paused, resumed or given another time. It replaces the
	// stored one, unless another writer has finished the key, started it afresh, or stored more firings.
	Changed
	// Started is a timer that began afresh, or was given progress from a save of the game's own. It
	// replaces whatever is stored. A key that is new to the writer is Started, whatever Kind it has.
	Started
	// Finished is a key that has no running or paused timer any more. It is taken out of the store,
	// unless another writer has started it afresh.
	Finished
)

// Change is the state of one key at a Moment.
type Change struct {
	Kind  Kind
	Timer Timer // if Finished, only the Key is read
	// Still says that Remaining does not follow the timer's clock, as in a timer that is dormant or
	// waits for the next run. A paused timer is always still, and a running Wall timer never is.
	Still bool
}

// news is all that has happened to a key since the writer's goroutine last looked.
type news struct {
	reading
	started, changed, finished bool
	order                      uint64 // rises with each deadline that is set
}

// add takes in a later change.
func (n *news) add(c *Change, now Moment, order uint64) {
	n.started = n.started || c.Kind == Started || n.finished && c.Kind != Finished
	n.changed = n.changed || c.Kind == Changed
	n.finished = c.Kind == Finished
	n.reading = read(c.Timer, c.Still, now)
	if c.Kind != Unchanged || n.order == 0 {
		n.order = order
	}
}

// reading is a timer as it was handed over, from which its state at any later Moment follows.
type reading struct {
	timer    Timer
	counting bool
	due      time.Duration // on its clock
}

func read(t Timer, still bool, now Moment) reading {
	return reading{
		timer:    t,
		counting: !t.Paused && (!still || t.Clock == Wall),
		due:      ticks.Add(now.Clocks[t.Clock], t.Remaining),
	}
}

// at returns the timer as it is at now, for a file that is dated then or later.
func (r *reading) at(now Moment, date time.Time) Timer {
	t := r.timer
	if r.counting {
		t.Remaining = ticks.Sub(r.due, now.Clocks[t.Clock])
	}
	t.Charge(date.Sub(now.Time))
	return t
}
