package tween

import (
	"fmt"
	"image/color"
	stdmath "math"
	"time"

	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi/features/math"
)

// Number is every integer and float type.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// To moves a number from wherever it is to a target. An integer is rounded to the nearest, and
// holds at the limits of its type if a curve overshoots them.
func To[T Number](p *T, to T, d time.Duration) Step {
	checkMove("To", p, d)
	return Step(motion.To(p, to, d))
}

// By is [To], with a target that is counted from the start value. Repeats add up only with [Step.Accumulate].
func By[T Number](p *T, by T, d time.Duration) Step {
	checkMove("By", p, d)
	return Step(motion.By(p, by, d))
}

// FromTo is [To], with a start value of its own. If it is the tween's first step on its variable,
// that is written as the tween starts, so no frame shows the old value.
func FromTo[T Number](p *T, from, to T, d time.Duration) Step {
	checkMove("FromTo", p, d)
	return Step(motion.FromTo(p, from, to, d))
}

// Degrees turns an angle to a target the short way round, as donburi's transform needs. From 350 to 10
// it goes up through 360, and ends on exactly 10.
func Degrees(p *float64, to float64, d time.Duration) Step {
	checkMove("Degrees", p, d)
	return Step(motion.Degrees(p, to, d))
}

// Radians is [Degrees] for an angle in radians, as Ebitengine's GeoM needs.
func Radians(p *float64, to float64, d time.Duration) Step {
	checkMove("Radians", p, d)
	return Step(motion.Radians(p, to, d))
}

// Vec moves a vector to a target, along a straight line.
func Vec(p *math.Vec2, to math.Vec2, d time.Duration) Step {
	checkMove("Vec", p, d)
	return Step(motion.Vec(p, to, d))
}

// Color moves each channel of a color to a target, as [To] does. Between two valid colors it stays
// valid: no channel rises above the alpha.
func Color(p *color.RGBA, to color.RGBA, d time.Duration) Step {
	checkMove("Color", p, d)
	return Step(motion.Color(p, to, d))
}

// With moves a variable of any type. mix returns the value a share t of the way from a to b, and
// must change nothing; a curve can take t below 0 or above 1. The start value and the target are
// written as they are, without mix.
func With[T any](p *T, to T, d time.Duration, mix func(a, b T, t float64) T) Step {
	checkMove("With", p, d)
	checkFunc("With", mix == nil)
	return Step(motion.With(p, to, d, mix))
}

// Func is for what has a setter and no variable, such as a volume. apply gets the share of the way
// that is covered: exactly 0 as the step begins, exactly 1 as it ends, and the curve's value in each
// frame between. If d is 0, it gets only the 1.
func Func(d time.Duration, apply func(t float64)) Step {
	checkTime("Func", d)
	checkFunc("Func", apply == nil)
	return Step(motion.Func(d, apply))
}

// Shake jolts an offset about zero, 30 times a second, by up to amount on each axis, and dies away
// to zero. It leaves zero however it ends. Add the offset to a position when you draw. A curve shapes
// how it dies away.
//
// The path depends only on amount and d, so it is the same at any frame rate and in any replay.
// Shake panics if amount is not finite.
func Shake(offset *math.Vec2, amount float64, d time.Duration) Step {
	checkMove("Shake", offset, d)
	if stdmath.IsNaN(amount) || stdmath.IsInf(amount, 0) {
		panic(fmt.Errorf("toki: tween.Shake has an amount of %v; use a finite number", amount))
	}
	return Step(motion.Shake(offset, amount, d))
}
