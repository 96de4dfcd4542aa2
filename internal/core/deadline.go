package core

import (
	"errors"
	"time"

	"github.com/toki/toki/internal/queue"
)

// PerFrame is how many firings of one timer, laps of one state or deadlines in one chain a frame
// takes one by one.
const PerFrame = 1000

var errChain = errors.New("toki: 1000 deadlines in one frame each set the next (waits, re-armed timers or state changes); " +
	"the chain goes on in the next frame; use longer delays, or a repeating timer")

type alarm struct {
	driver Driver
	chain  int32  // how many deadlines led to this one...
	frame  uint32 // ...in this frame
}

func (t *Thing) lane() *queue.Queue[alarm] { return &t.Clock.lanes[t.Phase] }

// Schedule sets t's deadline, as a further link in the running chain.
func (t *Thing) Schedule(at time.Duration) { t.ScheduleIn(at, t.World.Chain) }

// Repeat sets t's deadline from within its own, without making the chain longer.
func (t *Thing) Repeat(at time.Duration) { t.ScheduleIn(at, t.World.Chain-1) }

// ScheduleIn sets t's deadline, as the link that follows chain others.
func (t *Thing) ScheduleIn(at time.Duration, chain int) {
	t.node.Value.chain, t.node.Value.frame = int32(chain), t.World.Frame
	t.lane().Set(&t.node, at)
}

// ScheduleNextRun makes t due in the next run of its phase that has not begun.
func (t *Thing) ScheduleNextRun() {
	t.node.Value.chain = 0
	t.lane().SetHeld(&t.node, t.Clock.Now, queue.NextRun)
}

// Cancel removes t's deadline.
func (t *Thing) Cancel() {
	if t.node.Queued() {
		t.lane().Remove(&t.node)
	}
}

// Scheduled returns t's deadline, if it has one.
func (t *Thing) Scheduled() (at time.Duration, ok bool) { return t.node.At(), t.node.Queued() }

// Open begins a run of p: the zero delays that were set before it come due.
func (c *Clock) Open(p Phase) {
	if lane := &c.lanes[p]; lane.Holds(queue.NextRun) && c.Runs(p) {
		lane.Admit(queue.NextRun, c.from, c.Limit)
	}
}

// RunDeadlines runs c's due deadlines in order, with the clock showing each.
func (c *Clock) RunDeadlines() {
	w := c.World
	lane := &c.lanes[w.Phase]
	if w.Deadline != c && (lane.Len() == 0 || !c.Runs(w.Phase)) {
		lane.Skip(c.Limit)
		return
	}
	w.Deadline = c
	for w.Settle(); w.Running; w.Settle() {
		n := lane.Peek(c.Limit)
		if n == nil {
			break
		}
		if ahead := lane.Ahead(fetchAhead); len(ahead) > 1 {
			if len(w.hosted[KindStates]) > 0 { // a table's driver is apart from its deadline
				w.fetch(ahead, true)
			}
			w.fetch(ahead, false)
		}
		if c.enter(lane, n) {
			n.Value.driver.Due(c.Now)
		}
	}
	w.Deadline, w.Chain = nil, 0
	if c.Now = c.end.Whole; c.Stepping {
		c.Now = c.Limit
	}
}

const fetchAhead = 64

// fetch reads the memory that some deadlines are about to use. What waited for seconds has left the
// cache, and these reads overlap, where those of one callback after another would each be waited out.
func (w *World) fetch(deadlines []queue.Entry[alarm], near bool) {
	sum := 0
	for _, e := range deadlines {
		if e.Node != nil {
			sum += e.Node.Value.driver.Fetch(near)
		}
	}
	w.fetched = sum
}

// enter takes the first deadline, and reports whether it may run in this frame.
func (c *Clock) enter(lane *queue.Queue[alarm], n *queue.Node[alarm]) bool {
	w := c.World
	lane.Take(n)
	c.Now, w.Chain = n.At(), 1
	if n.Value.frame == w.Frame {
		w.Chain += int(n.Value.chain)
	}
	if w.Chain <= PerFrame {
		return true
	}
	lane.SetHeld(n, c.end.Whole, queue.NextFrame)
	w.ReportOnce("chain", errChain)
	return false
}

// NextOfKind enters the deadline that follows the running one, if it is due, is of the same Go type
// as D, and nothing has to be settled first.
func NextOfKind[D Driver](c *Clock) (driver D, ok bool) {
	w := c.World
	if !w.Running || w.unsettled {
		return driver, false
	}
	lane := &c.lanes[w.Phase]
	if n := lane.Peek(c.Limit); n != nil {
		if driver, ok = n.Value.driver.(D); ok {
			return driver, c.enter(lane, n)
		}
	}
	return driver, false
}
