package ease

// Func is a curve. It takes the share of the time that has passed, from 0 to 1, and returns the
// share of the way that is covered, which may go below 0 or above 1 in between.
type Func func(t float64) float64

// Linear keeps one speed throughout.
func Linear(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return t
}

// InQuad speeds up along t².
func InQuad(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return quad(t)
}

// OutQuad slows down along t².
func OutQuad(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - quad(1-t)
}

// InOutQuad speeds up and then slows down, each along t².
func InOutQuad(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return quad(2*t) / 2
	}
	return 1 - quad(2-2*t)/2
}

// InCubic speeds up along t³.
func InCubic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return cubic(t)
}

// OutCubic slows down along t³.
func OutCubic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - cubic(1-t)
}

// InOutCubic speeds up and then slows down, each along t³.
func InOutCubic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return cubic(2*t) / 2
	}
	return 1 - cubic(2-2*t)/2
}

// InQuart speeds up along t⁴.
func InQuart(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return quart(t)
}

// OutQuart slows down along t⁴.
func OutQuart(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - quart(1-t)
}

// InOutQuart speeds up and then slows down, each along t⁴.
func InOutQuart(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return quart(2*t) / 2
	}
	return 1 - quart(2-2*t)/2
}

// InQuint speeds up along t⁵.
func InQuint(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return quint(t)
}

// OutQuint slows down along t⁵.
func OutQuint(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - quint(1-t)
}

// InOutQuint speeds up and then slows down, each along t⁵.
func InOutQuint(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return quint(2*t) / 2
	}
	return 1 - quint(2-2*t)/2
}

// InSine speeds up along a quarter of a sine wave.
func InSine(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return sine(t)
}

// OutSine slows down along a quarter of a sine wave.
func OutSine(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - sine(1-t)
}

// InOutSine speeds up and then slows down, each along a quarter of a sine wave.
func InOutSine(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return sine(2*t) / 2
	}
	return 1 - sine(2-2*t)/2
}

// InExpo speeds up along an exponential that doubles ten times.
func InExpo(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return expo(t)
}

// OutExpo slows down along an exponential that doubles ten times.
func OutExpo(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - expo(1-t)
}

// InOutExpo speeds up and then slows down, each along an exponential that doubles ten times.
func InOutExpo(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return expo(2*t) / 2
	}
	return 1 - expo(2-2*t)/2
}

// InCirc speeds up along a quarter of a circle.
func InCirc(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return circ(t)
}

// OutCirc slows down along a quarter of a circle.
func OutCirc(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - circ(1-t)
}

// InOutCirc speeds up and then slows down, each along a quarter of a circle.
func InOutCirc(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return circ(2*t) / 2
	}
	return 1 - circ(2-2*t)/2
}

// InBack backs up by a tenth of the way before it sets off.
func InBack(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return back(t)
}

// OutBack overshoots by a tenth of the way, and comes back.
func OutBack(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - back(1-t)
}

// InOutBack backs up at the start, and overshoots at the end.
func InOutBack(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return wideBack(2*t) / 2
	}
	return 1 - wideBack(2-2*t)/2
}

// InElastic swings ever wider about the start, and then lets go.
func InElastic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return elastic(t)
}

// OutElastic overshoots, and swings about the end like a spring.
func OutElastic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - elastic(1-t)
}

// InOutElastic swings about the start, and then about the end.
func InOutElastic(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return elastic(2*t) / 2
	}
	return 1 - elastic(2-2*t)/2
}

// InBounce bounces ever higher off the start.
func InBounce(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return bounce(t)
}

// OutBounce lands like a dropped ball.
func OutBounce(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	return 1 - bounce(1-t)
}

// InOutBounce bounces off the start, and then on the end.
func InOutBounce(t float64) float64 {
	if !between(t) {
		return nearestEnd(t)
	}
	if t < 0.5 {
		return bounce(2*t) / 2
	}
	return 1 - bounce(2-2*t)/2
}
