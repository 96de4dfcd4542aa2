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

// A chain is deadlines within one frame of which each was set by the callback of the last. Its length is
// limited, so that a timer which keeps starting itself with no delay cannot hang the frame.

// Schedule sets r's deadline, as one more in the chain of the running callback. Of deadlines at the same
// time, the one that was set first runs first.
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
	if at < c.earliest[r.Phase] {
		r.planVisit(at)
	}
}

// ScheduleNextRun makes r due in the next run of its phase that has not begun.
func (r *Record) ScheduleNextRun() {
	r.deadline.Value.chain = 0
	r.Clock.queues[r.Phase].SetHeld(&r.deadline, r.Now(), r.World.Clocks.nextSequence(), schedule.NextRun)
	if r.Clock.earliest[r.Phase] > -ticks.Never {
		r.planVisit(-ticks.Never)
	}
}

// planVisit sees to it that r's clock is visited in time for a deadline that is now its earliest.
func (r *Record) planVisit(at time.Duration) {
	r.Clock.earliest[r.Phase] = at
	r.Clock.plan(r.Phase)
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
	if n := s.Running.queues[s.world.Run.Phase].Peek(s.limit); n != nil {
		return n.Value.driver
	}
	return nil
}

// TakeDue takes the deadline that PeekDue would find, and has the clock show its time. If the
// deadline's chain is too long for one frame, it is put off to the next, and its driver is one that
// does nothing.
func (s *Clocks) TakeDue() (driver Driver, at time.Duration) {
	w, c := s.world, s.Running
	queue := &c.queues[w.Run.Phase]
	n := queue.Pop(s.limit)
	if n == nil {
		return nil, 0
	}
	c.Time.ShowDeadline(n.At())
	w.Calls.Chain = 1
	if n.Value.frame == w.Run.Frame {
		w.Calls.Chain += int(n.Value.chain)
	}
	if w.Calls.Chain > ticks.PerFrame {
		queue.SetHeld(n, c.Time.Latest(), s.nextSequence(), schedule.NextFrame)
		w.Calls.ReportChain()
		return Defaults{}, 0
	}
	return n.Value.driver, n.At()
}
