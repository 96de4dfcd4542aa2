package ease

import "math"

// Each shape here is the In form of a family, for t between 0 and 1.
//
// On arm64, and with GOAMD64=v3, Go may work out a + b*c with one rounding instead of two, even
// across an inlined call. A float64() around the product forbids that, so every product that can
// reach a sum has one. Doubling and halving are exact, and need none.

// between reports whether t is past 0 and short of 1. NaN is not.
func between(t float64) bool { return t > 0 && t < 1 }

// nearestEnd is the value of every curve where t is not between 0 and 1.
func nearestEnd(t float64) float64 {
	if t >= 1 {
		return 1
	}
	return 0
}

func quad(t float64) float64 { return float64(t * t) }

func cubic(t float64) float64 { return float64(t * t * t) }

func quart(t float64) float64 { return quad(quad(t)) }

func quint(t float64) float64 { return float64(quart(t) * t) }

func sine(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) }

// expo is stretched to start at 0. The usual 2^(10t-10) starts at 1/1024, which shows as a jump.
func expo(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 }

func circ(t float64) float64 { return 1 - math.Sqrt(1-quad(t)) }

// tenthBack is the pull that makes a curve back up by a tenth of the way.
const tenthBack = 1.70158

func back(t float64) float64 { return pulled(t, tenthBack) }

// wideBack pulls harder, so that it still backs up by a tenth when it is drawn at half the height.
func wideBack(t float64) float64 { return pulled(t, tenthBack*1.525) }

func pulled(t, pull float64) float64 {
	return float64(quad(t) * (float64((pull+1)*t) - pull))
}

func elastic(t float64) float64 {
	const period = 0.3
	return float64(expo(t) * math.Cos((1-t)*(2*math.Pi/period)))
}

// bounce is four arcs of one parabola, each half as wide as the next. Only half of the last is
// used. In elevenths of the time, counted back from the end, they peak at 0, 6, 9 and 10.5.
func bounce(t float64) float64 {
	left := float64(11 * (1 - t))
	switch {
	case left < 4:
		return arc(left, 4)
	case left < 8:
		return arc(left-6, 2)
	case left < 10:
		return arc(left-9, 1)
	}
	return arc(left-10.5, 0.5)
}

func arc(fromPeak, halfWidth float64) float64 {
	return (quad(halfWidth) - quad(fromPeak)) / 16
}
