package motion

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// loop is the state of a Repeat, a Yoyo or the whole step. Only its present lap is laid out.
type loop struct {
	*group     `checkpoint:"keep"`
	first, end int32 // the rows of its members
	firstTrack Track // its tracks are side by side
	resets     bool  // it is a Repeat that moves variables, so the edge between two laps is a happening

	origin   time.Duration // the lowest position of its first lap
	lap      int64         // counted from the lowest position, whatever the direction
	flipped  bool          // as for a track
	unbroken bool          // the present lap was entered at its edge, and not turned round in
	arriving bool          // that edge has yet to be passed
}

// member is a track or a loop within a loop.
type member struct {
	next   mark
	offset time.Duration // from the start of a lap that is not flipped
	index  int32
	isLoop bool
}

// queue returns the rows of a loop's members. They are a heap, with the member whose happening is next on top.
func (p *plan) queue(l *loop) []row { return p.rows[l.first:l.end] }

// top returns the member of a loop whose happening is next.
func (p *plan) top(l *loop) *member { return &p.rows[l.first].member }

// lapFlipped reports whether the present lap runs against the position. There and back reads the
// same either way, so a Yoyo does not care whether it is flipped itself.
func (l *loop) lapFlipped() bool {
	if l.yoyo {
		return l.lap == 1
	}
	return l.flipped
}

func (l *loop) lapOrigin(lap int64) time.Duration {
	return ticks.Add(l.origin, lapsLength(l.lapLength, lap))
}

// enter puts a loop at the edge where play comes in, or, if it is passed, where play leaves.
func (p *plan) enter(l *loop, back, passed bool) {
	l.lap = 0
	if back != passed {
		l.lap = l.laps - 1
	}
	p.layOut(l, back, passed)
}

// layOut places the members of a loop in its present lap, all still to come or all passed.
func (p *plan) layOut(l *loop, back, passed bool) {
	for i := l.first; i < l.end; i++ {
		m := &p.rows[i].member
		p.place(l, m)
		if m.isLoop {
			p.enter(p.loop(m.index), back, passed)
		} else {
			p.track(Track(m.index)).stage = farSide(back == passed)
		}
		p.refresh(m, back)
	}
	l.unbroken, l.arriving = true, false
	p.sort(l, back)
}

// place gives a member its origin and direction in a loop's present lap.
func (p *plan) place(l *loop, m *member) {
	flipped := l.lapFlipped()
	originOf := func(length time.Duration) time.Duration {
		if flipped {
			return ticks.Add(l.lapOrigin(l.lap), l.lapLength-m.offset-length)
		}
		return ticks.Add(l.lapOrigin(l.lap), m.offset)
	}
	if m.isLoop {
		inner := p.loop(m.index)
		inner.origin, inner.flipped = originOf(inner.length), flipped
	} else {
		t := p.track(Track(m.index))
		t.origin, t.flipped = originOf(t.node.length), flipped
	}
}

// next returns a loop's next happening.
func (p *plan) next(l *loop, back bool) mark {
	m := p.top(l).next
	if !l.arriving {
		return m
	}
	// The edge comes as late as it can, so that a call beside the loop finds the last lap's end values.
	edge := l.lapOrigin(l.lap)
	if back {
		edge = -ticks.Add(edge, l.lapLength)
	}
	if m.key != edge {
		m.key, m.rank = edge, entering
	}
	m.isEdge = true
	return m
}

func (p *plan) refresh(m *member, back bool) {
	if m.isLoop {
		m.next = p.next(p.loop(m.index), back)
	} else {
		m.next = p.track(Track(m.index)).next(Track(m.index), back)
	}
}

// advance finds a loop's next happening, after the track of the last one has changed its stage.
func (p *plan) advance(l *loop, back bool) {
	if l.arriving {
		l.arriving = false
		return
	}
	m := p.top(l)
	if m.isLoop {
		p.advance(p.loop(m.index), back)
	}
	p.refresh(m, back)
	p.sink(l, 0, back)
	p.changeLap(l, back)
}

// turn finds a loop's next happening, after the direction has changed.
func (p *plan) turn(l *loop, back bool) {
	for i := l.first; i < l.end; i++ {
		m := &p.rows[i].member
		if m.isLoop {
			p.turn(p.loop(m.index), back)
		}
		p.refresh(m, back)
	}
	l.unbroken = l.laps == 1 // which keeps it out of a save
	p.sort(l, back)
	crossed := !l.arriving
	l.arriving = false
	p.changeLap(l, back)
	l.arriving = l.arriving && crossed
}

// changeLap goes on to another lap, if there is one and the present one has nothing left.
func (p *plan) changeLap(l *loop, back bool) {
	if p.top(l).next.exists() {
		return
	}
	lap := l.lap + 1
	if back {
		lap = l.lap - 1
	}
	if lap < 0 || lap >= l.laps || l.lapOrigin(lap) == ticks.Never {
		return
	}
	if !l.yoyo && !p.skipping {
		p.lapsInFrame = min(p.lapsInFrame+1, ticks.PerFrame)
	}
	// Every lap of a Repeat leaves the same values, so once one has been played from edge to edge,
	// leaving others out changes no variable. The last lap of one that accumulates is always played.
	if p.skipping && l.unbroken && !l.yoyo {
		lap = l.skip(lap, p.skipTo, back)
		if l.accumulates {
			lap = min(max(lap, 0), l.laps-1)
		}
	}
	if lap < 0 || lap >= l.laps {
		p.enter(l, back, true)
		return
	}
	l.lap = lap
	p.layOut(l, back, false)
	l.arriving = l.resets
}

// skip returns the first lap, from a given one on, that is not over at a position. It is out of
// range if all are over.
func (l *loop) skip(lap int64, position time.Duration, back bool) int64 {
	into := position - l.origin
	switch {
	case back && into <= 0:
		return -1
	case !back && into >= l.length:
		return l.laps
	case l.lapLength == 0:
		return lap
	case back:
		return min(lap, int64((into-1)/l.lapLength))
	}
	return max(lap, int64(into/l.lapLength))
}

func (p *plan) sort(l *loop, back bool) {
	for i := len(p.queue(l))/2 - 1; i >= 0; i-- {
		p.sink(l, i, back)
	}
}

// sink moves a member down the heap to its place.
func (p *plan) sink(l *loop, i int, back bool) {
	queue := p.queue(l)
	mirrored := back != l.lapFlipped()
	for {
		first := i
		for below := 2*i + 1; below <= 2*i+2 && below < len(queue); below++ {
			if queue[below].member.next.precedes(queue[first].member.next, mirrored) {
				first = below
			}
		}
		if first == i {
			return
		}
		queue[i].member, queue[first].member = queue[first].member, queue[i].member
		i = first
	}
}

// precedes orders two happenings. mirrored says that the arguments are being played last to first.
func (m mark) precedes(other mark, mirrored bool) bool {
	switch {
	case m.key != other.key:
		return m.key < other.key
	case m.rank != other.rank:
		return m.rank < other.rank
	case mirrored:
		return m.track > other.track
	}
	return m.track < other.track
}
