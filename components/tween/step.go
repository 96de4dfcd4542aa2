package tween

import (
	"fmt"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/internal/tweens/motion"
)

// Step is a description of motion. It never changes, so it can be played any number of times, and
// its methods return a new one. The zero Step does nothing, and takes no time.
type Step motion.Step

// Wait does nothing for d.
func Wait(d time.Duration) Step {
	checkTime("Wait", d)
	return Step(motion.Wait(d))
}

// Call runs fn each time the tween passes it, in either direction, and takes no time. fn finds
// every step that ended before it at its end value.
func Call(fn func()) Step {
	checkFunc("Call", fn == nil)
	return Step(motion.Call(fn))
}

// Emit sends a named event, as events.Emit does, wherever a [Call] would run. It needs no closure, so
// it can be saved with a whole world.
func Emit(name string, payload any) Step { return Step(motion.Emit(name, payload)) }

// Seq plays steps in turn.
func Seq(steps ...Step) Step { return Step(motion.Seq(steps)) }

// All plays steps together, and ends with the longest. Where two move one variable at once, the
// later argument shows.
func All(steps ...Step) Step { return Stagger(0, steps...) }

// Stagger is [All], with each step starting gap after the one before it.
func Stagger(gap time.Duration, steps ...Step) Step {
	checkTime("Stagger", gap)
	return Step(motion.Stagger(gap, steps))
}

// Ease gives the step a curve, in place of any that it had. On a group, it is for the steps in it
// that have none. A nil curve is none, and a step with none is linear.
func (s Step) Ease(f ease.Func) Step { return Step(motion.Step(s).Ease(f)) }

// Yoyo plays the step and then plays it backward, curve and all, so it takes twice as long. A [Call]
// in it runs both ways, even one at the very end.
//
// A yoyo holds a variable until it has come back. One that interrupts another, on that variable or in
// its slot, starts from the other's start value, so that quick hits do not add up.
func (s Step) Yoyo() Step { return Step(motion.Step(s).Yoyo()) }

// Repeat plays the step a number of times in all. Each lap begins by putting back the start values, so
// it looks like the first. With components.Forever it is endless. It panics for any other negative number,
// and for an endless repeat of a step that takes no time.
//
// Past 1,000 laps in one frame, or one Complete, the values come out right, but the Calls of the further
// laps are skipped, and that is reported once.
func (s Step) Repeat(times int) Step {
	if times < 0 && times != motion.Forever {
		panic(fmt.Errorf("toki: a tween step repeats %d times; use 0 or more, or components.Forever", times))
	}
	if times == motion.Forever && s.Length() == 0 {
		panic(fmt.Errorf("toki: a tween step of length %v repeats Forever; add a tween.Wait to it", s.Length()))
	}
	return Step(motion.Step(s).Repeat(times))
}

// Accumulate makes each lap of a Repeat go on from where the last one ended. It adds up numbers, angles
// and vectors; other steps play as in the first lap. It panics unless it follows [Step.Repeat], and if the
// step has another Accumulate inside it.
func (s Step) Accumulate() Step {
	sum, err := motion.Step(s).Accumulate()
	if err != nil {
		panic(fmt.Errorf("toki: a tween step cannot Accumulate: %w", err))
	}
	return Step(sum)
}

// Length returns how long the step takes. For an endless step it is the largest Duration, and a
// step that would be longer than that is endless.
func (s Step) Length() time.Duration { return motion.Step(s).Length() }
