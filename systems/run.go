package systems

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
)

// A run is one call of Update or LateUpdate, or one fixed step. This file takes it through its stages.

// runState is how far a system call has come. It is moved on before each callback, so that after a
// panic the call can be finished with nothing repeated.
type runState struct {
	stage      stage
	step       int64 // the fixed step, counting from 0 in this frame
	stepsTaken int

	newFrame bool
	length   frameLength

	// The deadline that a panic interrupted.
	clock *lifecycle.Clock
	at    time.Duration
}

// The stages of a system call. All but the first are those of one run.
type stage uint8

const (
	starting stage = iota
	opening
	runningDeadlines
	writingTweens
	pollingTables
	resumingWaiters
	callingListeners
	closing
)

// proceed takes the system call from the stage that it is at to its end.
func (rt *runtime) proceed() {
	r := &rt.run
	rt.Calls.Settle()
	for rt.Run.Active {
		next := r.stage + 1
		switch r.stage {
		case starting:
			rt.start()
		case opening:
			rt.open()
		case runningDeadlines:
			rt.runDeadlines()
		case writingTweens:
			rt.tweens.Write()
		case pollingTables:
			rt.tables.Poll()
		case resumingWaiters:
			rt.coroutines.Resume()
		case callingListeners:
			rt.listeners.Call()
		case closing:
			rt.close()
			next = opening
		}
		r.stage = next
		rt.Run.Index = 0
	}
}

func (rt *runtime) start() {
	if rt.run.newFrame {
		rt.beginFrame(rt.run.length)
	}
	rt.frame.ran |= 1 << rt.Run.Phase
	rt.Run.SystemCalls[rt.Run.Phase]++
}

// open fixes what takes part in the run. What is added from here on waits for the next.
func (rt *runtime) open() {
	p := rt.Run.Phase
	if p == clock.FixedUpdate {
		rt.Run.Active = rt.enterNextStep()
	}
	if !rt.Run.Active {
		return
	}
	rt.Clocks.BeginRun(p, rt.run.step)
	rt.coroutines.Open(p)
	rt.listeners.Open()
}

// runDeadlines runs the due deadlines of one clock after another, each with its clock showing its time.
func (rt *runtime) runDeadlines() {
	clocks, p := &rt.Clocks, rt.Run.Phase
	for rt.Run.Active {
		if clocks.Running == nil { // else a panic has interrupted it
			clocks.NextClock(p)
		}
		if clocks.Running == nil {
			return
		}
		rt.Calls.Settle()
		for rt.Run.Active {
			driver, at := clocks.TakeDue()
			if driver == nil {
				break
			}
			driver.Due(at)
			rt.Calls.Settle()
		}
		clocks.LeaveClock(p)
	}
}

// close ends the run. Only a fixed step can be followed by another in the same call.
func (rt *runtime) close() {
	rt.named.Deliver()
	rt.RemoveDespawned()
	rt.Run.Active = rt.Run.Active && rt.Run.Phase == clock.FixedUpdate
	rt.run.step++
}

// waitsForRun reports whether a tween, state table, coroutine or listener, on a clock that passes a
// test, waits for a run of p.
func (rt *runtime) waitsForRun(p clock.Phase, on func(*clock.State) bool) bool {
	return rt.tweens.WaitFor(p, on) || rt.tables.WaitFor(p, on) || rt.coroutines.WaitFor(p, on) || rt.listeners.WaitFor(p, on)
}

// finishRun calls start, and goes on with the run after each panic that is recovered.
func (rt *runtime) finishRun(start func()) {
	defer rt.leaveRun()
	rt.Calls.Do(start)
	for rt.Run.Active {
		rt.Calls.Do(rt.proceed)
	}
	for rt.Life.Down && (rt.Calls.Unsettled() || rt.Waiting.Despawns.Len() > 0) {
		rt.Calls.Do(rt.RemoveDespawned)
	}
}

// leaveRun has the clocks show the frame again, even to a game that has caught a panic.
func (rt *runtime) leaveRun() {
	if c := rt.Clocks.Running; c != nil {
		rt.run.clock = c
		rt.run.at = c.Time.Now()
		rt.Clocks.Running = nil
		c.Time.HideDeadline()
	}
	rt.Clocks.Stepper.Leave()
}

// resumeRun undoes leaveRun, and goes on.
func (rt *runtime) resumeRun() {
	r := &rt.run
	if !rt.Run.Active {
		return
	}
	if rt.Run.Phase == clock.FixedUpdate && r.stage > opening {
		rt.Clocks.Stepper.Enter(r.step)
	}
	if r.clock != nil {
		r.clock.Time.ShowDeadline(r.at)
		rt.Clocks.Running = r.clock
		r.clock = nil
	}
	rt.proceed()
}

// maxSteps is how many fixed steps with work to do a frame takes.
const maxSteps = 1_000_000

// enterNextStep enters the next fixed step that has work to do, and reports false if there is none.
// Passing over the others makes a long frame cost no more than what happens in it.
func (rt *runtime) enterNextStep() bool {
	r := &rt.run
	if !rt.waitsForStep(r.step) {
		busy, ok := rt.Clocks.NextBusyStep(clock.FixedUpdate)
		if !ok {
			return false
		}
		r.step = max(r.step, busy)
	}
	r.stepsTaken++
	if r.stepsTaken > maxSteps {
		rt.Calls.Report(fmt.Errorf("toki: one frame had more than %d fixed steps with work to do, and its last %d steps were dropped; use shorter frames or a lower FixedRate",
			maxSteps, rt.stepsInFrame()-r.step))
		return false
	}
	rt.Clocks.Stepper.Enter(r.step)
	return true
}

// waitsForStep reports whether anything but a deadline needs the frame's step with that index.
func (rt *runtime) waitsForStep(step int64) bool {
	if rt.waitsForRun(clock.FixedUpdate, func(c *clock.State) bool { return c.Steps() > step }) {
		return true
	}
	queued := rt.Waiting.Events.Len()+rt.Waiting.Despawns.Len() > 0
	return queued && rt.stepsInFrame() > step
}

// stepsInFrame returns the number of fixed steps of the fastest clock.
func (rt *runtime) stepsInFrame() (steps int64) {
	for _, c := range rt.Clocks.All() {
		steps = max(steps, c.Time.Steps())
	}
	return steps
}
