// Package ticks is the arithmetic of exact game time. Nothing in it overflows, and no rounding
// builds up.
package ticks

import (
	"math"
	"time"
)

// Never is the time at which sums saturate. A deadline set to it is never due.
const Never = time.Duration(math.MaxInt64)

// Add returns a+b, saturating at ±Never.
func Add(a, b time.Duration) time.Duration {
	sum := a + b
	switch {
	case b > 0 && sum < a:
		return Never
	case b < 0 && (sum > a || sum < -Never):
		return -Never
	}
	return sum
}

// Sub returns a-b, saturating at ±Never.
func Sub(a, b time.Duration) time.Duration {
	return Add(a, -max(b, -Never))
}

// Fraction returns how much of whole has passed when left of it remains, from 0 to 1.
func Fraction(left, whole time.Duration) float64 {
	if whole <= 0 {
		return 0
	}
	return float64(whole-min(max(left, 0), whole)) / float64(whole)
}

// Count returns n+more as an int, saturating. more must not be negative.
func Count(n int, more int64) int {
	if more > int64(math.MaxInt-max(n, 0)) {
		return math.MaxInt
	}
	return n + int(more)
}

// Shift is Add, but leaves Never and -Never as they are.
func Shift(t, by time.Duration) time.Duration {
	if t == Never || t == -Never {
		return t
	}
	return Add(t, by)
}
