package lifecycle

import (
	"time"

	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/ticks"
)

// alarm is what a deadline carries.
type alarm struct {
	driver Driver `checkpoint:"keep"`
	chain  int32  // how many deadlines, each set by the last, led to this one...
	frame  uint32 // ...in this frame
}

// Schedule sets r's deadline, as a further link in the running chain. Of deadlines at the same time,
// the one that was set first runs first.
func (r *Record) Schedule(at time.Duration) { r.ScheduleAfter(at, r.World.Calls.Chain) }

// Repeat sets r's deadline from within its own, without making the chain longer.
func (r *Record) Repeat(at time.Duration) { r.ScheduleAfter(at, r.World.Calls.Chain-1) }

// ScheduleAfter sets r's deadline, as the link that follows a chain of that many.
func (r *Record) ScheduleAfter(at time.Duration, chain int) {
	c, w := r.Clock, r.World
	r.deadline.Value.chain = int32(chain)
	r.deadline.Value.frame = w.Run.Frame
	queue := &c.queues[r.Phase]
	queue.Skip(c.Time.FrameStart())
	queue.Set(&r.deadline, at, w.Clocks.nextSequence())
	r.announce(at)
}

// ScheduleNextRun makes r due in the next run of its phase that has not begun.
func (r *Record) ScheduleNextRun() {
	r.deadline.Value.chain = 0
	r.Clock.queues[r.Phase].SetHeld(&r.deadline, r.Now(), r.World.Clocks.nextSequence(), schedule.NextRun)
	r.announce(-ticks.Never)
}

// announce sees to it that r's clock is visited in time for a deadline.
func (r *Record) announce(at time.Duration) {
	if c := r.Clock; at < c.earliest[r.Phase] {
		c.earliest[r.Phase] = at
		c.plan(r.Phase)
	}
}

func (s *Clocks) nextSequence() uint64 {
	s.sequence++
	return s.sequence
}

// Cancel removes r's deadline.
func (r *Record) Cancel() {
	if r.deadline.Queued() {
		r.Clock.queues[r.Phase].Remove(&r.deadline)
	}
}

// Scheduled returns r's deadline, if it has one.
func (r *Record) Scheduled() (at time.Duration, ok bool) {
	return r.deadline.At(), r.deadline.Queued()
}

// Sequence returns the number that orders r's deadline among others at the same time.
func (r *Record) Sequence() uint64 { return r.deadline.Sequence() }

// PeekDue returns the driver of the Running clock's first deadline if that is due in this run, and
// otherwise nil.
func (s *Clocks) PeekDue() Driver {
	queue := &s.Running.queues[s.world.Run.Phase]
	s.peeked = queue.Peek(s.limit)
	if s.peeked == nil {
		return nil
	}
	s.world.prefetch(queue)
	return s.peeked.Value.driver
}

// TakeDue takes the deadline that PeekDue has just found, and has the clock show its time. It reports
// false if the deadline's chain is too long for one frame, so that it has been put off to the next.
func (s *Clocks) TakeDue() (at time.Duration, ok bool) {
	w, c, n := s.world, s.Running, s.peeked
	queue := &c.queues[w.Run.Phase]
	s.peeked = nil
	queue.Take(n)
	c.Time.ShowDeadline(n.At())
	w.Calls.Chain = 1
	if n.Value.frame == w.Run.Frame {
		w.Calls.Chain += int(n.Value.chain)
	}
	if w.Calls.Chain <= ticks.PerFrame {
		return n.At(), true
	}
	queue.SetHeld(n, c.Time.Latest(), s.nextSequence(), schedule.NextFrame)
	w.Calls.ReportChain()
	return 0, false
}
