package lifecycle

import (
	"container/heap"
	"math"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/ticks"
)

// agenda is the clocks that may have deadlines of one phase in this frame, so that a run passes over
// all others. They are visited by step, and within a step in the order they were made. Update and
// LateUpdate have the one step 0.
type agenda struct {
	visits visits
	step   int64  // that is under way, or comes next
	passed uint64 // in that step, the clocks up to this Serial have had their turn
	opened uint64 // the sequence number of the last deadline that was set before the run began
}

type visit struct {
	step  int64
	clock *Clock
}

const noVisit = math.MaxInt64

// visits is a heap. It is grown and shrunk by hand, because heap.Push and heap.Pop allocate.
type visits []visit

func (v *visits) Len() int      { return len(*v) }
func (v *visits) Swap(i, j int) { (*v)[i], (*v)[j] = (*v)[j], (*v)[i] }
func (v *visits) Push(any)      { panic("unused") }
func (v *visits) Pop() any      { panic("unused") }

func (v *visits) Less(i, j int) bool {
	a, b := (*v)[i], (*v)[j]
	return a.step < b.step || a.step == b.step && a.clock.Serial < b.clock.Serial
}

func (v *visits) add(next visit) {
	*v = append(*v, next)
	if len(*v) > 1 {
		heap.Fix(v, len(*v)-1)
	}
}

func (v *visits) dropFirst() {
	last := len(*v) - 1
	v.Swap(0, last)
	(*v)[last] = visit{}
	*v = (*v)[:last]
	if last > 1 {
		heap.Fix(v, 0)
	}
}

func (a *agenda) clear(p clock.Phase) {
	for i, v := range a.visits {
		v.clock.visit[p] = noVisit
		a.visits[i] = visit{}
	}
	a.visits = a.visits[:0]
	a.step = 0
	a.passed = 0
}

// planFrame plans the first visit of each phase, as a frame begins.
func (c *Clock) planFrame() {
	for p := range clock.Phases {
		if c.earliest[p] > c.Time.Latest() {
			continue
		}
		start := c.Time.FrameStart()
		c.queues[p].Admit(schedule.NextFrame, math.MaxUint64, start, start)
		c.replan(p)
	}
}

// replan finds the earliest deadline of a phase anew, and plans a visit for it.
func (c *Clock) replan(p clock.Phase) {
	queue := &c.queues[p]
	if p == clock.FixedUpdate {
		queue.Peek(c.Time.Horizon(p)) // makes Earliest exact, so that no step is run for nothing
	}
	c.earliest[p] = queue.Earliest()
	if queue.Holds(schedule.NextFrame) {
		c.earliest[p] = min(c.earliest[p], c.Time.Latest())
	}
	if queue.Holds(schedule.NextRun) {
		c.earliest[p] = -ticks.Never
	}
	c.plan(p)
}

// plan follows a change of c.earliest. It puts c on the agenda for the first run in this frame that
// its earliest deadline can be due in.
func (c *Clock) plan(p clock.Phase) {
	c.shareEarliest()
	if c.Time.Held || c.earliest[p] > c.Time.Latest() {
		return
	}
	a := &c.World.Clocks.agenda[p]
	step, steps := a.step, int64(1)
	if c.Serial <= a.passed {
		step++
	}
	if p == clock.FixedUpdate {
		step = max(step, c.Time.StepAt(c.earliest[p]))
		steps = c.Time.Steps()
	}
	if step < steps && step < c.visit[p] {
		c.visit[p] = step
		a.visits.add(visit{step, c})
	}
}

// shareEarliest keeps a child clock's IdleUntil in line with c.earliest.
func (c *Clock) shareEarliest() {
	if c.Time.Parent != nil {
		c.Time.IdleUntil = min(c.earliest[0], c.earliest[1], c.earliest[2])
	}
}

// NextBusyStep returns the first step of a phase in which a clock may have deadlines, and false if
// this frame has no more.
func (s *Clocks) NextBusyStep(p clock.Phase) (step int64, ok bool) {
	a := &s.agenda[p]
	for len(a.visits) > 0 {
		first := a.visits[0]
		if first.clock.visit[p] == first.step {
			return first.step, true
		}
		a.visits.dropFirst() // an earlier visit took its place
	}
	return 0, false
}

// BeginRun begins the run of a phase that is this step of the frame. Zero delays that were set before
// now are due in it.
func (s *Clocks) BeginRun(p clock.Phase, step int64) {
	a := &s.agenda[p]
	a.step = step
	a.passed = 0
	a.opened = s.sequence
}

// NextClock makes the next clock that may have deadlines in this run the Running one, if there is any.
func (s *Clocks) NextClock(p clock.Phase) {
	a := &s.agenda[p]
	step, ok := s.NextBusyStep(p)
	if !ok || step > a.step {
		a.passed = math.MaxUint64
		return
	}
	c := a.visits[0].clock
	a.visits.dropFirst()
	a.passed = c.Serial
	c.visit[p] = noVisit
	c.earliest[p] = -ticks.Never // so that what its callbacks set plans nothing before LeaveClock
	c.shareEarliest()
	s.Running = c
	from, to := c.Time.Run()
	s.limit = to
	c.queues[p].Admit(schedule.NextRun, a.opened, from, to)
}

// LeaveClock ends the visit to the Running clock.
func (s *Clocks) LeaveClock(p clock.Phase) {
	c := s.Running
	s.Running = nil
	s.world.Calls.Chain = 0
	c.Time.HideDeadline()
	c.replan(p)
}
