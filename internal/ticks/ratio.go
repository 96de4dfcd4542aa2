package ticks

import (
	"math"
	"math/bits"
	"time"
)

// Ratio is a scale or speed as a fraction. The float64 0.3 is a little under 3/10, and would make
// ten seconds at that scale a nanosecond short of three.
type Ratio struct{ num, den uint64 }

// RatioOf returns the simplest fraction that reads as x, which must be finite and not negative.
func RatioOf(x float64) Ratio {
	const limit = 1 << 62
	if x >= limit {
		return Ratio{limit, 1}
	}
	// Successive convergents of x's continued fraction.
	before, r := Ratio{0, 1}, Ratio{1, 0}
	for rest := x; ; {
		term := math.Floor(rest)
		if !(term*float64(max(r.num, r.den)) < limit) {
			return r
		}
		n := uint64(term)
		before, r = r, Ratio{n*r.num + before.num, n*r.den + before.den}
		if float64(r.num)/float64(r.den) == x || max(r.num, r.den) >= limit {
			return r
		}
		rest = 1 / (rest - term)
	}
}

// Zero reports whether r is 0.
func (r Ratio) Zero() bool { return r.num == 0 }

// One reports whether r is 1.
func (r Ratio) One() bool { return r.num == r.den }

// Mul returns d×r, rounded down. d must not be negative.
func (r Ratio) Mul(d time.Duration) time.Duration { return mulDiv(d, r.num, r.den) }

// Div returns d÷r, rounded down, and Never if r is 0. d must not be negative.
func (r Ratio) Div(d time.Duration) time.Duration { return mulDiv(d, r.den, r.num) }

func mulDiv(d time.Duration, num, den uint64) time.Duration {
	if num == den {
		return d
	}
	high, low := bits.Mul64(uint64(d), num)
	if high >= den {
		return Never
	}
	q, _ := bits.Div64(high, low, den)
	return clamp(0, q)
}
