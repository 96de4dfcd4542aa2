package clock_test

import (
	"testing"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/ticks"
)

const ms = time.Millisecond

func TestFramesAddUpWithoutDrift(t *testing.T) {
	c := clock.New(clock.Scaled, &clock.Stepper{Grid: 60})
	for range 3600 {
		c.Advance(ticks.PerSecond(60), false)
	}
	rig.Equal(t, "the time after 3,600 frames", c.Now(), time.Minute)
}

func TestHeldClockStandsStill(t *testing.T) {
	c := clock.New(clock.Scaled, &clock.Stepper{Grid: 60})
	c.SetScale(0.5)
	c.Advance(ticks.Exact{Whole: 100 * ms}, false)
	c.Advance(ticks.Exact{Whole: 100 * ms}, true)
	rig.Equal(t, "Now", c.Now(), 50*ms)
	rig.Equal(t, "Delta", c.Delta(), 0)
	rig.Equal(t, "it takes part in a run", c.TakesPart(clock.Update), false)
}

func TestClockShowsItsDeadlineThenItsStepThenItsFrame(t *testing.T) {
	stepper := &clock.Stepper{Grid: 50}
	c := clock.New(clock.Scaled, stepper)
	c.Advance(ticks.Exact{Whole: 50 * ms}, false)
	rig.Equal(t, "Steps", c.Steps(), 2)
	rig.Equal(t, "the step of a deadline at its end", c.StepAt(40*ms), 1)

	stepper.Enter(1)
	c.ShowDeadline(33 * ms)
	rig.Equal(t, "Now in a deadline", c.Now(), 33*ms)
	c.HideDeadline()
	rig.Equal(t, "Now in a step", c.Now(), 40*ms)
	rig.Equal(t, "Delta in a step", c.Delta(), 20*ms)

	stepper.Enter(2)
	rig.Equal(t, "it takes part in a step that it lacks", c.TakesPart(clock.FixedUpdate), false)
	stepper.Leave()
	rig.Equal(t, "Now after the steps", c.Now(), 50*ms)
	rig.Equal(t, "Alpha", c.Alpha(), 0.5)
}
