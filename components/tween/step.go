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
func (s Step) Yoyo() Step { return Step(motion.Step(s).Yoyo()) }

// Repeat plays the step a number of times in all, with the same values each time. With
// components.Forever it is endless. It panics for any other negative number, and for an endless
// repeat of a step that takes no time.
func (s Step) Repeat(times int) Step {
	if times < 0 && times != motion.Forever {
		panic(fmt.Errorf("toki: a tween step repeats %d times; use 0 or more, or components.Forever", times))
	}
	if times == motion.Forever && s.Length() == 0 {
		panic(fmt.Errorf("toki: a tween step of length %v repeats Forever; add a tween.Wait to it", s.Length()))
	}
	return Step(motion.Step(s).Repeat(times))
}

// Length returns how long the step takes. For an endless step it is the largest Duration, and a
// step that would be longer than that is endless.
func (s Step) Length() time.Duration { return motion.Step(s).Length() }
