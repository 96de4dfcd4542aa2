package motion

import (
	"math"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	joltLength = time.Second / 30
	leastJolts = 4 // so that a very short shake still moves
)

// Shake returns a step that jolts an offset by up to amount on each axis, and dies away to zero.
func Shake(offset *dmath.Vec2, amount float64, d time.Duration) Step {
	jolts := float64(max(d/joltLength, leastJolts))
	seed := scramble(math.Float64bits(amount)) + uint64(d)
	return moving(&shake{p: offset, amount: amount, jolts: jolts, seed: seed}, d)
}

// shake glides between points that are worked out from their number alone, so that it follows the
// same path however often it is written.
type shake struct {
	p      *dmath.Vec2
	amount float64
	jolts  float64
	seed   uint64
}

func (m *shake) variable() Variable { return m.p }

func (m *shake) read() kept { return kept{} }

func (m *shake) start(*kept) any { return dmath.Vec2{} }

func (m *shake) from(start any) (kept, bool) {
	_, ok := start.(dmath.Vec2)
	return kept{}, ok
}

func (m *shake) write(_ *kept, passed, covered float64) {
	if passed == 0 || passed == 1 {
		*m.p = dmath.Vec2{}
		return
	}
	reach := m.amount * min(max(1-covered, 0), 1)
	along := float64(passed * m.jolts)
	jolt := math.Floor(along)
	from := m.point(uint64(jolt))
	to := m.point(uint64(jolt) + 1)
	m.p.X = reach * mix(from.X, to.X, along-jolt)
	m.p.Y = reach * mix(from.Y, to.Y, along-jolt)
}

// point returns where a jolt starts, from -1 to 1 on each axis. The first starts at rest.
func (m *shake) point(jolt uint64) dmath.Vec2 {
	if jolt == 0 {
		return dmath.Vec2{}
	}
	noise := scramble(m.seed + jolt)
	return dmath.Vec2{X: float64(int32(noise)) / (1 << 31), Y: float64(int32(noise>>32)) / (1 << 31)}
}

// scramble gives unrelated results for neighbouring numbers.
func scramble(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	for range 3 {
		x = (x ^ x>>32) * odd
	}
	return x ^ x>>32
}
