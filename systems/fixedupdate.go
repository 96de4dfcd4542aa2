package systems

import (
	"fmt"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/dispatch"
	"github.com/yohamta/donburi/ecs"
)

// FixedUpdate is the system that runs each fixed step that ends in this frame. In each it does for
// that phase what [Update] does for its own.
func FixedUpdate(e *ecs.ECS) { system(e.World, e, clock.FixedUpdate) }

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
	queued := rt.Calls.Waiting(dispatch.WithEvents) || rt.Calls.Waiting(dispatch.EndOfRun)
	return queued && rt.stepsInFrame() > step
}

// stepsInFrame returns the number of fixed steps of the fastest clock.
func (rt *runtime) stepsInFrame() (steps int64) {
	for _, c := range rt.Clocks.All() {
		steps = max(steps, c.Time.Steps())
	}
	return steps
}
