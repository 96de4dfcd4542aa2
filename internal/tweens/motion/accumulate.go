package motion

import (
	"errors"
	"math"
	"math/bits"

	"github.com/toki/toki/internal/ticks"
)

// Accumulate returns a Repeat in which each lap goes on from the end of the last.
func (s Step) Accumulate() (Step, error) {
	if s.root.size().tracks == 0 {
		return s, nil
	}
	g := s.root.group()
	switch {
	case g != nil && g.laps > 1 && !g.yoyo && g.sums:
		return Step{}, errors.New("it has another Accumulate inside it; write the inner laps out with Seq")
	case g != nil && g.laps > 1 && !g.yoyo:
		n, sum := *s.root, *g
		n.mover, sum.accumulates = &sum, true
		return Step{&n}, nil
	case s.Length() == ticks.Never, g != nil && len(g.children) == 1 && g.children[0].node.length == g.length && !g.yoyo:
		return s, nil // as Repeat leaves a step that has only one lap
	}
	return Step{}, errors.New("it is not a Repeat; call Accumulate right after Repeat")
}

// gain says what a track's variable gains in each lap of the loop that accumulates it: the value that
// last leaves, less the one that first finds. No track is in two such loops.
type gain struct {
	exists      bool
	endsAtStart bool // last is on its way back in a Yoyo
	loop        int32
	first, last Track
}

// adder is a mover whose values can be added up.
type adder interface {
	mover
	// value returns the start value or the target, in the form that add takes.
	value(k *kept, target bool) kept
	// add adds to the variable the way between two values, a number of times.
	add(from, to kept, times int64)
}

func (p *plan) findGains() {
	for i := range int32(p.loop(0).loops + 1) {
		l := p.loop(i)
		if !l.accumulates {
			continue
		}
		if p.gains == nil {
			p.gains = make([]gain, p.tracks)
		}
		p.survey(l, false, func(id, first Track) { p.gains[id] = gain{exists: true, loop: i, first: first} })
		p.survey(l, true, func(id, last Track) { p.gains[id].last, p.gains[id].endsAtStart = last, p.track(last).flipped })
	}
}

// addGain adds the earlier laps to the value that a track has just written.
func (p *plan) addGain(id Track) {
	g := p.gains[id]
	l, first, last := p.loop(g.loop), p.track(g.first), p.track(g.last)
	laps := l.lap
	if l.flipped {
		laps = l.laps - 1 - l.lap
	}
	own, adds := plain(p.track(id).node.mover).(adder)
	from, hasFrom := plain(first.node.mover).(adder)
	to, hasTo := plain(last.node.mover).(adder)
	if g.exists && laps > 0 && adds && hasFrom && hasTo && first.known && last.known {
		own.add(from.value(&first.kept, false), to.value(&last.kept, !g.endsAtStart), laps)
	}
}

// gained returns x plus the way between two floats, a number of times. The conversion is as in mix.
func gained(x float64, from, to uint64, times int64) float64 {
	return x + float64((math.Float64frombits(to)-math.Float64frombits(from))*float64(times))
}

// number returns the start value or the target of a step that keeps both.
func (k *kept) number(target bool) kept {
	if target {
		return kept{a: k.b}
	}
	return kept{a: k.a}
}

func (m *fractional[T]) value(k *kept, target bool) kept { return k.number(target) }

func (m *fractional[T]) add(from, to kept, times int64) {
	*m.p = T(gained(float64(*m.p), from.a, to.a, times))
}

func (m *whole[T]) value(k *kept, target bool) kept { return k.number(target) }

// add holds at the limits of the type.
func (m *whole[T]) add(from, to kept, times int64) {
	zero := m.rankOfZero()
	rank, a, b := uint64(*m.p)+zero, from.a+zero, to.a+zero
	over, way := bits.Mul64(max(a, b)-min(a, b), uint64(times))
	if over > 0 {
		way = math.MaxUint64
	}
	if b < a {
		rank -= min(way, rank)
	} else {
		rank += min(way, m.lastRank()-rank)
	}
	*m.p = T(rank - zero)
}

func (m *vector) value(k *kept, target bool) kept {
	if target {
		return keepFloats(m.to.X, m.to.Y)
	}
	return *k
}

func (m *vector) add(from, to kept, times int64) {
	m.p.X = gained(m.p.X, from.a, to.a, times)
	m.p.Y = gained(m.p.Y, from.b, to.b, times)
}
