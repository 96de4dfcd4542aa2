package motion

import (
	"image/color"
	"math"
	"reflect"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

// Variable is what a step moves: a pointer, with its type. It can be a map's key.
type Variable any

// mover is the part of a step that knows the type of its variable. It never changes.
type mover interface {
	// variable is nil for a Func.
	variable() Variable
	describe() Part
	// read takes the start value, when the step first begins.
	read() kept
	// start returns the start value that read took, as the variable's type.
	start(k *kept) any
	// from is read for a variable that holds start. It reports false if start has another type.
	from(start any) (kept, bool)
	// write sets the variable. passed is the share of the time, and covered the share of the way.
	// Where passed is 0 or 1, so is covered, and the value must be exactly the start or the target.
	write(k *kept, passed, covered float64)
}

// kept is what a mover remembers from its first beginning. Only With needs the box, which
// is allocated once and never changes.
type kept struct {
	a, b  uint64
	boxed *any `checkpoint:"keep"`
}

func keepFloats(a, b float64) kept {
	return kept{a: math.Float64bits(a), b: math.Float64bits(b)}
}

func (k *kept) floats() (a, b float64) {
	return math.Float64frombits(k.a), math.Float64frombits(k.b)
}

func moving(m mover, d time.Duration) Step { return Step{&node{length: d, mover: m}} }

// mix returns the value a share t of the way from a to b. The conversion stops Go from fusing the
// product with the sum, which only some processors do, and which changes the last bit.
func mix(a, b, t float64) float64 {
	switch t {
	case 0:
		return a
	case 1:
		return b
	}
	return a + float64((b-a)*t)
}

// Vec returns a step that moves a vector to a target.
func Vec(p *dmath.Vec2, to dmath.Vec2, d time.Duration) Step { return moving(&vector{p, to}, d) }

type vector struct {
	p  *dmath.Vec2
	to dmath.Vec2
}

func (m *vector) variable() Variable { return m.p }

func (m *vector) read() kept { return keepFloats(m.p.X, m.p.Y) }

func (m *vector) start(k *kept) any {
	x, y := k.floats()
	return dmath.Vec2{X: x, Y: y}
}

func (m *vector) from(start any) (kept, bool) {
	v, ok := start.(dmath.Vec2)
	return keepFloats(v.X, v.Y), ok
}

func (m *vector) write(k *kept, _, covered float64) {
	x, y := k.floats()
	m.p.X = mix(x, m.to.X, covered)
	m.p.Y = mix(y, m.to.Y, covered)
}

// Color returns a step that moves each channel of a color to a target.
func Color(p *color.RGBA, to color.RGBA, d time.Duration) Step { return moving(&tint{p, to}, d) }

type tint struct {
	p  *color.RGBA
	to color.RGBA
}

func (m *tint) variable() Variable { return m.p }

func (m *tint) read() kept { return keepColor(*m.p) }

func keepColor(c color.RGBA) kept {
	return kept{a: uint64(c.R) | uint64(c.G)<<8 | uint64(c.B)<<16 | uint64(c.A)<<24}
}

func (k *kept) color() color.RGBA {
	return color.RGBA{R: uint8(k.a), G: uint8(k.a >> 8), B: uint8(k.a >> 16), A: uint8(k.a >> 24)}
}

func (m *tint) start(k *kept) any { return k.color() }

func (m *tint) from(start any) (kept, bool) {
	c, ok := start.(color.RGBA)
	return keepColor(c), ok
}

func (m *tint) write(k *kept, _, covered float64) {
	from := k.color()
	channel := func(a, b, most uint8) uint8 {
		return min(uint8(mixWhole(uint64(a), uint64(b), math.MaxUint8, covered)), most)
	}
	alpha := channel(from.A, m.to.A, math.MaxUint8)
	// A curve that overshoots could lift a channel above the alpha, which is no valid color.
	most := uint8(math.MaxUint8)
	if premultiplied(from) && premultiplied(m.to) {
		most = alpha
	}
	*m.p = color.RGBA{
		R: channel(from.R, m.to.R, most),
		G: channel(from.G, m.to.G, most),
		B: channel(from.B, m.to.B, most),
		A: alpha,
	}
}

func premultiplied(c color.RGBA) bool { return max(c.R, c.G, c.B) <= c.A }

// With returns a step that moves a variable of any type, through the game's own mix.
func With[T any](p *T, to T, d time.Duration, mix func(a, b T, t float64) T) Step {
	return moving(&custom[T]{p, to, mix}, d)
}

type custom[T any] struct {
	p   *T
	to  T
	mix func(a, b T, t float64) T
}

func keepBoxed(start any) kept { return kept{boxed: &start} }

func (m *custom[T]) variable() Variable { return m.p }

func (m *custom[T]) read() kept { return keepBoxed(*m.p) }

func (m *custom[T]) start(k *kept) any { return *k.boxed }

func (m *custom[T]) from(start any) (kept, bool) {
	_, ok := valueOf(start, reflect.TypeFor[T]())
	return keepBoxed(start), ok
}

func (m *custom[T]) write(k *kept, passed, covered float64) {
	from, _ := (*k.boxed).(T) // it fails only for a nil interface
	switch passed {
	case 0:
		*m.p = from
	case 1:
		*m.p = m.to
	default:
		*m.p = m.mix(from, m.to, covered)
	}
}

// Func returns a step that gives apply the share of the way that is covered.
func Func(d time.Duration, apply func(t float64)) Step { return moving(setter(apply), d) }

type setter func(t float64)

func (setter) variable() Variable { return nil }

func (setter) read() kept { return kept{} }

func (setter) start(*kept) any { return nil }

func (setter) from(start any) (kept, bool) { return kept{}, start == nil }

func (m setter) write(_ *kept, _, covered float64) { m(covered) }
