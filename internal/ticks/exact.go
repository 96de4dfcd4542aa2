package ticks

import (
	"math/bits"
	"time"
)

// Exact is a time with 64 binary places below the nanosecond. The last place is always rounded up,
// so that n spans of 1/n s reach the full second instead of stopping just short of it.
type Exact struct {
	Whole time.Duration
	frac  uint64
}

// PerSecond returns 1/n s.
func PerSecond(n int) Exact {
	frac, rest := bits.Div64(uint64(time.Second)%uint64(n), 0, uint64(n))
	if rest > 0 {
		frac++
	}
	return Exact{time.Second / time.Duration(n), frac}
}

// Meant returns what a caller means by d: time.Second/n is exactly 1/n s, for n up to 1,000.
func Meant(d time.Duration) Exact {
	if d >= time.Millisecond && d <= time.Second {
		if n := time.Second / d; time.Second/n == d {
			return PerSecond(int(n))
		}
	}
	return Exact{Whole: d}
}

// Plus returns e+other. Neither may be negative.
func (e Exact) Plus(other Exact) Exact {
	frac, carry := bits.Add64(e.frac, other.frac, 0)
	return Exact{clamp(0, uint64(e.Whole)+uint64(other.Whole)+carry), frac}
}

// Minus returns e-other, or 0 if other is the greater.
func (e Exact) Minus(other Exact) Exact {
	if e.Less(other) {
		return Exact{}
	}
	frac, borrow := bits.Sub64(e.frac, other.frac, 0)
	return Exact{e.Whole - other.Whole - time.Duration(borrow), frac}
}

// Less reports whether e is less than other.
func (e Exact) Less(other Exact) bool {
	return e.Whole < other.Whole || e.Whole == other.Whole && e.frac < other.frac
}

// Ceil returns e rounded up to whole nanoseconds.
func (e Exact) Ceil() time.Duration { return Add(e.Whole, time.Duration(min(e.frac, 1))) }

// Fractional reports whether e lies between two nanoseconds, by more than the rounding of its last place can add up to.
func (e Exact) Fractional() bool { return e.frac >= 1<<32 }

// Times returns e×r.
func (e Exact) Times(r Ratio) Exact {
	if r.num == r.den {
		return e
	}
	return e.scaled(r)
}

func (e Exact) scaled(r Ratio) Exact {
	carry, low := bits.Mul64(e.frac, r.num)
	high, mid := bits.Mul64(uint64(e.Whole), r.num)
	mid, carry = bits.Add64(mid, carry, 0)
	high += carry
	if high >= r.den {
		return Exact{Whole: Never}
	}
	whole, rest := bits.Div64(high, mid, r.den)
	frac, rest := bits.Div64(rest, low, r.den)
	return Exact{clamp(0, whole), frac}.Plus(Exact{frac: min(rest, 1)})
}

// clamp returns a 128-bit number as a duration.
func clamp(high, low uint64) time.Duration {
	if high > 0 || low > uint64(Never) {
		return Never
	}
	return time.Duration(low)
}

// ExactOf returns whole plus fraction/2^64 of a nanosecond.
func ExactOf(whole time.Duration, fraction uint64) Exact { return Exact{whole, fraction} }

// Fraction returns the part of a nanosecond, as ExactOf takes it.
func (e Exact) Fraction() uint64 { return e.frac }
