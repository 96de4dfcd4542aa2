package ease

import (
	"fmt"
	"math"
	"time"
)

// Damp follows a moving target, as a camera follows a hero. It returns from, moved toward to over
// the time dt. Half of the gap closes in each halfLife, however the time is cut into frames.
//
// Nothing moves if dt is 0 or less. Otherwise a halfLife of 0 closes the gap at once. A negative
// halfLife panics.
func Damp(from, to float64, halfLife, dt time.Duration) float64 {
	if halfLife < 0 {
		panic(fmt.Errorf("toki: ease.Damp has a half-life of %v; use 0 or more", halfLife))
	}
	if dt <= 0 {
		return from
	}
	if halfLife == 0 {
		return to
	}
	left := math.Exp2(-float64(dt) / float64(halfLife))
	return to + float64((from-to)*left)
}
