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
	return moving(numberMover(p, to), d)
}

// By returns a step that moves a number by an amount.
func By[T Number](p *T, by T, d time.Duration) Step {
	return moving(&relative[T]{numberMover(p, by), p}, d)
}

// FromTo returns a step that moves a number between two values.
func FromTo[T Number](p *T, from, to T, d time.Duration) Step {
	return moving(&givenStart[T]{numberMover(p, to), from}, d)
}

// numeric is the mover of a To. Those of By and FromTo wrap one, so that To stays small.
type numeric[T Number] interface {
	adder
	// keep is read, from a given start value. With by, the target is counted from there.
	keep(from T, by bool) kept
}

func numberMover[T Number](p *T, to T) numeric[T] {
	if one := T(1); one/2 != 0 {
		return &fractional[T]{p, to}
	}
	return &whole[T]{p, to, uint8(reflect.TypeFor[T]().Bits())}
}

type relative[T Number] struct {
	numeric[T]
	p *T
}

func (m *relative[T]) read() kept { return m.keep(*m.p, true) }

func (m *relative[T]) from(start any) (kept, bool) {
	v, ok := start.(T)
	return m.keep(v, true), ok
}

type givenStart[T Number] struct {
	numeric[T]
	first T
}

func (m *givenStart[T]) read() kept { return m.keep(m.first, false) }

func (m *givenStart[T]) presets() {}

// fractional moves a float. It keeps the start value and the target.
type fractional[T Number] struct {
	p  *T
	to T
}

func (m *fractional[T]) variable() Variable { return m.p }

func (m *fractional[T]) read() kept { return m.keep(*m.p, false) }

func (m *fractional[T]) start(k *kept) any { return T(math.Float64frombits(k.a)) }

func (m *fractional[T]) from(start any) (kept, bool) {
	v, ok := start.(T)
	return m.keep(v, false), ok
}

func (m *fractional[T]) keep(from T, by bool) kept {
	to := m.to
	if by {
		to += from
	}
	return keepFloats(float64(from), float64(to))
}

func (m *fractional[T]) write(k *kept, _, covered float64) {
	from, to := k.floats()
	*m.p = T(mix(from, to, covered))
}

// whole moves an integer. It mixes the start value and the target as ranks: a value's distance from
// the least of its type. That serves every width and sign, and unlike a float64 it loses no digit.
type whole[T Number] struct {
	p    *T
	to   T
	bits uint8
}

func (m *whole[T]) variable() Variable { return m.p }

func (m *whole[T]) lastRank() uint64 { return math.MaxUint64 >> (64 - m.bits) }

func (m *whole[T]) rankOfZero() uint64 {
	if zero := T(0); zero-1 > 0 {
		return 0
	}
	return 1 << (m.bits - 1)
}

func (m *whole[T]) read() kept { return m.keep(*m.p, false) }

func (m *whole[T]) start(k *kept) any { return T(k.a) }

func (m *whole[T]) from(start any) (kept, bool) {
	v, ok := start.(T)
	return m.keep(v, false), ok
}

// keep keeps values and not ranks, because the rank of an int, and so a checkpoint's sum, would differ
// between 32 and 64 bits.
func (m *whole[T]) keep(start T, by bool) kept {
	from := uint64(start)
	rank := from + m.rankOfZero()
	switch {
	case !by:
		return kept{a: from, b: uint64(m.to)}
	case m.to < 0:
		return kept{a: from, b: from - min(-uint64(m.to), rank)}
	}
	return kept{a: from, b: from + min(uint64(m.to), m.lastRank()-rank)}
}

func (m *whole[T]) write(k *kept, _, covered float64) {
	zero := m.rankOfZero()
	*m.p = T(mixWhole(k.a+zero, k.b+zero, m.lastRank(), covered) - zero)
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
