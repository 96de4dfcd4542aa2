package ease

import (
	"fmt"
	"math"
)

// Bezier returns the curve that CSS calls cubic-bezier(x1, y1, x2, y2). It runs from (0, 0) to
// (1, 1), drawn toward the two points. It panics unless x1 and x2 are from 0 to 1, and y1 and y2
// are finite.
func Bezier(x1, y1, x2, y2 float64) Func {
	if !(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1) {
		panic(fmt.Errorf("toki: ease.Bezier has x1 %v and x2 %v; keep both from 0 to 1", x1, x2))
	}
	if !(math.Abs(y1) <= math.MaxFloat64 && math.Abs(y2) <= math.MaxFloat64) {
		panic(fmt.Errorf("toki: ease.Bezier has y1 %v and y2 %v; use finite numbers", y1, y2))
	}
	x := axisThrough(x1, x2)
	y := axisThrough(y1, y2)
	return func(t float64) float64 {
		if !between(t) {
			return nearestEnd(t)
		}
		return y.at(x.solve(t))
	}
}

// axis is one coordinate of a Bézier curve, as the polynomial a·u³ + b·u² + c·u.
type axis struct{ a, b, c float64 }

func axisThrough(first, second float64) axis {
	c := float64(3 * first)
	b := float64(3*(second-first)) - c
	return axis{a: 1 - c - b, b: b, c: c}
}

func (p axis) at(u float64) float64 {
	return float64((float64((float64(p.a*u)+p.b)*u) + p.c) * u)
}

func (p axis) slope(u float64) float64 {
	return float64((float64(3*p.a*u)+2*p.b)*u) + p.c
}

// solve returns the u at which a rising axis reaches want. Newton's method is quick but can fly
// off where the axis is flat, so a guess outside the known bounds is replaced by their middle.
func (p axis) solve(want float64) float64 {
	low, high := 0.0, 1.0
	u := want
	for range 64 {
		miss := p.at(u) - want
		if math.Abs(miss) < 1e-15 {
			break
		}
		if miss < 0 {
			low = u
		} else {
			high = u
		}
		u -= miss / p.slope(u)
		if !(u > low && u < high) {
			u = (low + high) / 2
		}
	}
	return u
}

// Steps returns a curve that moves in n equal jumps, each at the end of its share of the time, as
// steps(n) does in CSS. It panics if n is below 1.
func Steps(n int) Func {
	if n < 1 {
		panic(fmt.Errorf("toki: ease.Steps has %d steps; use 1 or more", n))
	}
	count := float64(n)
	return func(t float64) float64 {
		if !between(t) {
			return nearestEnd(t)
		}
		// The product can round to the wrong side of a jump: 0.29 × 100 is just under 29.
		jumps := math.Round(t * count)
		if jumps/count > t {
			jumps--
		}
		return jumps / count
	}
}
