package systems

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/core"
)

// maxSteps is how many fixed steps with work to do a frame takes.
const maxSteps = 1_000_000

// runState is how far a system call has come. It is moved on before each callback, so that after a
// panic the call can be finished with nothing repeated.
type runState struct {
	stage stage
	index int
	step  int64 // the fixed step, counting from 0 in this frame
	taken int   // fixed steps

	newFrame bool
	length   frameLength

	// The deadline that a panic interrupted.
	clock *core.Clock
	at    time.Duration
}

// The stages of a system call. All but the first are those of one run, and a fixed step is a run.
type stage uint8

const (
	starting stage = iota
	opening
	deadlines
	waiters
	listeners
	queuedEvents
)

// finishRun calls start, and goes on with the run after each panic that is recovered.
func (rt *runtime) finishRun(start func()) {
	defer rt.leaveRun()
	for rt.Do(start); rt.Running; {
		rt.Do(rt.proceed)
	}
	for rt.Down && (rt.Unsettled() || rt.HasDoomed()) {
		rt.Do(rt.RemoveDoomed)
	}
}

// leaveRun has the clocks show the frame again, even to a game that has caught a panic.
func (rt *runtime) leaveRun() {
	if c := rt.Deadline; c != nil {
		rt.run.clock, rt.run.at, rt.Deadline = c, c.Now, nil
		c.LeaveStep()
	}
	if rt.Phase == core.FixedUpdate {
		for _, c := range rt.clocks.all {
			c.LeaveStep()
		}
	}
}

// resumeRun undoes leaveRun, and goes on.
func (rt *runtime) resumeRun() {
	r := &rt.run
	if !rt.Running {
		return
	}
	if rt.Phase == core.FixedUpdate && r.stage > opening {
		rt.enterStep()
	}
	if r.clock != nil {
		r.clock.Now, rt.Deadline, r.clock = r.at, r.clock, nil
	}
	rt.proceed()
}

func (rt *runtime) proceed() {
	r := &rt.run
	for rt.Settle(); rt.Running; {
		switch r.stage {
		case starting:
			rt.start()
		case opening:
			if rt.Phase == core.FixedUpdate && !rt.nextStep() {
				rt.Running = false
				return
			}
			rt.open()
		case deadlines:
			for ; r.index < len(rt.clocks.all) && rt.Running; r.index++ {
				rt.clocks.all[r.index].RunDeadlines()
			}
		case waiters:
			rt.resumeWaiters()
		case listeners:
			rt.callListeners()
		case queuedEvents:
			rt.Center.Deliver()
			rt.RemoveDoomed()
			rt.Running = rt.Running && rt.Phase == core.FixedUpdate
			r.step++
			r.stage = starting // which the next fixed step follows
		}
		r.stage, r.index = r.stage+1, 0
	}
}

func (rt *runtime) start() {
	if rt.run.newFrame {
		rt.beginFrame(rt.run.length)
	}
	rt.frame.ran |= 1 << rt.Phase
	rt.Calls[rt.Phase]++
}

// open fixes what takes part in the run. What is added from here on waits for the next.
func (rt *runtime) open() {
	p := rt.Phase
	for _, c := range rt.clocks.all {
		c.Open(p)
	}
	if len(rt.Waiting[p])+len(rt.Ready) > 0 {
		clear(rt.Ready)
		rt.Ready, rt.Waiting[p] = rt.Waiting[p], rt.Ready[:0]
	}
	rt.calling.update()
}

// nextStep enters the next fixed step that has work to do, and reports false if there is none.
// Passing over the others makes a long frame cost no more than what happens in it.
func (rt *runtime) nextStep() bool {
	r := &rt.run
	steps := int64(0)
	for _, c := range rt.clocks.all {
		steps = max(steps, c.Steps)
	}
	if r.step >= steps {
		return false
	}
	if !rt.Center.Queued() && !rt.HasDoomed() && !rt.anyWaiter(core.FixedUpdate, func(c *core.Clock) bool { return c.Steps > r.step }) {
		next := steps
		for _, c := range rt.clocks.all {
			if busy := c.BusyStep(r.step); busy < c.Steps {
				next = min(next, busy)
			}
		}
		if r.step = next; next == steps {
			return false
		}
	}
	if r.taken++; r.taken > maxSteps {
		rt.Report(fmt.Errorf("toki: one frame had more than %d fixed steps with work to do, and its last %d steps were dropped; use shorter frames or a lower FixedRate",
			maxSteps, steps-r.step))
		return false
	}
	rt.enterStep()
	return true
}

func (rt *runtime) enterStep() {
	for _, c := range rt.clocks.all {
		c.EnterStep(rt.run.step)
	}
}

// anyWaiter reports whether a coroutine or listener on a clock that passes a test waits for a run of p.
func (rt *runtime) anyWaiter(p core.Phase, on func(*core.Clock) bool) bool {
	for _, w := range rt.Waiting[p] {
		if !w.Stale() && !w.Co.Held() && on(w.Co.Clock) {
			return true
		}
	}
	for _, list := range [...][]*listener{rt.calling.sorted, rt.calling.added} {
		for _, l := range list {
			if !l.Done && l.callback(p) != nil && on(l.Clock) {
				return true
			}
		}
	}
	return false
}
