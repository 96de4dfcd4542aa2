package motion

import (
	"math"
	"reflect"
	"time"
)

// Number is every integer and float type.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// To returns a step that moves a number to a target.
func To[T Number](p *T, to T, d time.Duration) Step {
	return number[T]{p: p, to: to}.step(d)
}

// By returns a step that moves a number by an amount.
func By[T Number](p *T, by T, d time.Duration) Step {
	return number[T]{p: p, to: by, relative: true}.step(d)
}

// FromTo returns a step that moves a number between two values.
func FromTo[T Number](p *T, from, to T, d time.Duration) Step {
	return number[T]{p: p, from: from, to: to, givenStart: true}.step(d)
}

// number is what the movers of floats and of integers share.
type number[T Number] struct {
	p          *T
	from, to   T
	givenStart bool  // from is the start value
	relative   bool  // to is counted from the start value
	bits       uint8 // an integer's width
}

func (n number[T]) step(d time.Duration) Step {
	if one := T(1); one/2 != 0 {
		return moving(&fractional[T]{n}, d)
	}
	n.bits = uint8(reflect.TypeFor[T]().Bits())
	return moving(&whole[T]{n}, d)
}

func (n *number[T]) variable() Variable { return n.p }

func (n *number[T]) hasStart() bool { return n.givenStart }

func (n *number[T]) start() T {
	if n.givenStart {
		return n.from
	}
	return *n.p
}

// fractional moves a float. It keeps the start value and the target.
type fractional[T Number] struct{ number[T] }

func (m *fractional[T]) read() kept {
	from := m.start()
	to := m.to
	if m.relative {
		to += from
	}
	return keepFloats(float64(from), float64(to))
}

func (m *fractional[T]) write(k *kept, _, covered float64) {
	from, to := k.floats()
	*m.p = T(mix(from, to, covered))
}

// whole moves an integer. It keeps the start value and the target as ranks: a value's distance from
// the least of its type. That serves every width and sign, and unlike a float64 it loses no digit.
type whole[T Number] struct{ number[T] }

func (m *whole[T]) lastRank() uint64 { return math.MaxUint64 >> (64 - m.bits) }

func (m *whole[T]) rankOfZero() uint64 {
	if zero := T(0); zero-1 > 0 {
		return 0
	}
	return 1 << (m.bits - 1)
}

func (m *whole[T]) read() kept {
	from := uint64(m.start()) + m.rankOfZero()
	switch {
	case !m.relative:
		return kept{a: from, b: uint64(m.to) + m.rankOfZero()}
	case m.to < 0:
		return kept{a: from, b: from - min(-uint64(m.to), from)}
	}
	return kept{a: from, b: from + min(uint64(m.to), m.lastRank()-from)}
}

func (m *whole[T]) write(k *kept, _, covered float64) {
	*m.p = T(mixWhole(k.a, k.b, m.lastRank(), covered) - m.rankOfZero())
}

// mixWhole returns the whole number nearest to a share t of the way from a to b, held within 0 to
// most. A half rounds up.
func mixWhole(a, b, most uint64, t float64) uint64 {
	if t == 1 {
		return b
	}
	gap := float64(b - a)
	if b < a {
		gap = -float64(a - b)
	}
	change := math.Floor(float64(gap*t) + 0.5)
	switch {
	case change > 0:
		return a + atMost(change, most-a)
	case change < 0:
		return a - atMost(-change, a)
	}
	return a
}

// atMost compares before it converts, because processors differ on a float that does not fit.
func atMost(x float64, most uint64) uint64 {
	if x >= float64(most) {
		return most
	}
	return uint64(x)
}
