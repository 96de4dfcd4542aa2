package motion

import (
	"math"
	"time"
)

const fullDegrees = 360

// Degrees returns a step that turns an angle the short way round.
func Degrees(p *float64, to float64, d time.Duration) Step {
	return moving(&angle{&fractional[float64]{p, to}, p, fullDegrees}, d)
}

// Radians is Degrees in radians.
func Radians(p *float64, to float64, d time.Duration) Step {
	return moving(&angle{&fractional[float64]{p, to}, p, 2 * math.Pi}, d)
}

// angle is a To that takes another way to its target.
type angle struct {
	adder
	p        *float64
	fullTurn float64
}

func (m *angle) describe() Part {
	p := m.adder.describe()
	p.Verb = "radians"
	if m.fullTurn == fullDegrees {
		p.Verb = "degrees"
	}
	return p
}

func (m *angle) write(k *kept, passed, covered float64) {
	from, to := k.floats()
	if passed != 1 {
		to = from + math.Remainder(to-from, m.fullTurn)
	}
	*m.p = mix(from, to, covered)
}
