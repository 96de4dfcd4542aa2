package motion_test

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/tweens/motion"
	"pgregory.net/rapid"
)

// The model writes out every lap of a step as one sorted list of edges, and walks along it.

// modelStep is a move or a call.
type modelStep struct {
	order    int
	name     string // of a call
	cell     *cell
	kind     string
	curve    ease.Func
	known    bool
	from, to float64
	lap      []span // if it is the edge between two laps of a Repeat
}

// cell is one variable, as the state and as the model have it.
type cell struct {
	got, want float64
	lost      bool
}

// span is one playing of a modelStep.
type span struct {
	step       *modelStep
	start, end time.Duration
	flipped    bool
}

// script is a step, and the model's form of it.
type script struct {
	step   tween.Step
	spans  []span
	length time.Duration
}

func (s *script) add(other script, offset time.Duration) {
	for _, each := range other.spans {
		each.start += offset
		each.end += offset
		s.spans = append(s.spans, each)
	}
	s.length = max(s.length, offset+other.length)
}

// addEdge adds the edge before a further lap, if that moves anything.
func (s *script) addEdge(lap script) {
	moves := slices.DeleteFunc(slices.Clone(lap.spans), func(each span) bool { return each.step.cell == nil })
	if len(moves) > 0 {
		s.spans = append(s.spans, span{step: &modelStep{lap: moves}, start: s.length, end: s.length})
	}
}

// firstOn returns the span of a variable that play meets first.
func firstOn(c *cell, spans []span, back bool) span {
	spans = slices.DeleteFunc(slices.Clone(spans), func(each span) bool { return each.step.cell != c })
	return slices.MinFunc(spans, func(a, b span) int {
		byLength := cmp.Compare(min(a.end-a.start, 1), min(b.end-b.start, 1))
		if back {
			return cmp.Or(cmp.Compare(b.end, a.end), byLength, b.step.order-a.step.order)
		}
		return cmp.Or(cmp.Compare(a.start, b.start), byLength, a.step.order-b.step.order)
	})
}

func (s script) mirrored() script {
	mirror := script{length: s.length}
	for _, each := range slices.Backward(s.spans) {
		mirror.spans = append(mirror.spans, span{each.step, s.length - each.end, s.length - each.start, !each.flipped})
	}
	return mirror
}

type edge struct {
	at    time.Duration
	rank  int
	span  *span
	isEnd bool
}

type model struct {
	player player
	cells  []*cell
	steps  int

	edges    []edge
	behind   int // how many edges are at lower positions
	under    map[*modelStep]*span
	length   time.Duration
	position time.Duration
	reached  time.Duration // of the last edge, stop, turn or jump
	reversed bool
	paused   bool
	done     bool
	onCall   bool
	speed    time.Duration
	log      []string
}

func (m *model) newCells() []*cell {
	cells := []*cell{{got: 1, want: 1}, {got: 2, want: 2}}
	m.cells = append(m.cells, cells...)
	return cells
}

func (m *model) draw(t *rapid.T, depth int, cells []*cell) script {
	kinds := []string{"To", "By", "FromTo", "Wait", "Call"}
	if depth > 0 {
		kinds = append([]string{"Seq", "All", "Repeat", "Yoyo", "Stagger", "Seq", "Ease"}, kinds...)
	}
	var s script
	switch kind := rig.OneOf(t, "step", kinds...); kind {
	case "Seq", "All", "Stagger":
		var steps []tween.Step
		for i := range time.Duration(rig.OneOf(t, "steps", 2, 3, 4, 1, 0)) {
			part := m.draw(t, depth-1, cells)
			steps = append(steps, part.step)
			s.add(part, map[string]time.Duration{"Seq": s.length, "Stagger": i * 6}[kind])
		}
		s.step = map[string]tween.Step{"Seq": tween.Seq(steps...), "All": tween.All(steps...), "Stagger": tween.Stagger(6, steps...)}[kind]
	case "Repeat":
		// Its own variables, because Seek makes no promise for one that is moved beside a Repeat.
		lap := m.draw(t, depth-1, m.newCells())
		times := rig.OneOf(t, "times", 2, 5, 3, 1, 0)
		for i := range times {
			if i > 0 {
				s.addEdge(lap)
			}
			s.add(lap, s.length)
		}
		s.step = lap.step.Repeat(times)
	case "Yoyo":
		s = m.draw(t, depth-1, cells)
		s.add(s.mirrored(), s.length)
		s.step = s.step.Yoyo()
	case "Ease":
		s = m.draw(t, depth-1, cells)
		curve := rig.OneOf[ease.Func](t, "curve", ease.InQuad, ease.OutBack)
		for _, each := range s.spans {
			if each.step.curve == nil {
				each.step.curve = curve
			}
		}
		s.step = tween.Seq(s.step).Ease(curve)
	case "Wait":
		s.length = rig.OneOf[time.Duration](t, "length", 6, 12, 0)
		s.step = tween.Wait(s.length)
	case "Call":
		m.steps++
		name := fmt.Sprint("call", m.steps)
		s.spans = []span{{step: &modelStep{name: name}}}
		s.step = tween.Call(func() { m.player.log = append(m.player.log, name) })
	default:
		m.steps++
		step := &modelStep{order: m.steps, kind: kind, cell: rig.OneOf(t, "variable", cells...), from: -5, to: float64(10 * m.steps)}
		s.length = rig.OneOf[time.Duration](t, "length", 6, 12, 18, 0)
		s.spans = []span{{step: step, end: s.length}}
		p := &step.cell.got
		s.step = map[string]tween.Step{
			"To": tween.To(p, step.to, s.length), "By": tween.By(p, step.to, s.length), "FromTo": tween.FromTo(p, step.from, step.to, s.length),
		}[kind]
	}
	return s
}

func (m *model) start(s script) {
	m.length = s.length
	m.speed = 1
	m.under = map[*modelStep]*span{}
	for i := range s.spans {
		each := &s.spans[i]
		switch {
		case each.step.cell == nil:
			m.edges = append(m.edges, edge{each.start, 1, each, true})
		case each.start == each.end:
			m.edges = append(m.edges, edge{each.start, 1, each, false}, edge{each.end, 1, each, true})
		default:
			m.edges = append(m.edges, edge{each.start, 2, each, false}, edge{each.end, 0, each, true})
		}
		if step := each.step; step.kind == "FromTo" && !step.known && (each.start == 0 || firstOn(step.cell, s.spans, false) == *each) {
			step.known = true
			each.writeEdge(each.end == 0)
		}
	}
	slices.SortStableFunc(m.edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.at, b.at), a.rank-b.rank) })
}

func (s *span) writeEdge(isEnd bool) {
	if !s.step.known || s.step.cell.lost {
		return
	}
	s.step.cell.want = s.step.from
	if isEnd != s.flipped {
		s.step.cell.want = s.step.to
	}
}

func (s *span) write(position time.Duration) {
	switch {
	case s.start == s.end || !s.step.known || s.step.cell.lost:
	case position == s.start || position == s.end:
		s.writeEdge(position == s.end)
	default:
		elapsed := position - s.start
		if s.flipped {
			elapsed = s.end - position
		}
		share := float64(elapsed) / float64(s.end-s.start)
		if s.step.curve != nil {
			share = s.step.curve(share)
		}
		s.step.cell.want = s.step.from + float64((s.step.to-s.step.from)*share)
	}
}

// write writes one variable, or all if only is nil.
func (m *model) write(only *cell) {
	var spans []*span
	for _, each := range m.under {
		if only == nil || each.step.cell == only {
			spans = append(spans, each)
		}
	}
	slices.SortFunc(spans, func(a, b *span) int { return a.step.order - b.step.order })
	if only != nil && len(spans) > 0 {
		spans = spans[len(spans)-1:]
	}
	for _, each := range spans {
		each.write(m.position)
	}
}

func (m *model) pass(e edge, back, calls bool) {
	m.position = e.at
	m.reached = e.at
	step := e.span.step
	for _, each := range step.lap {
		ownBack := back != e.span.flipped
		first := firstOn(each.step.cell, step.lap, ownBack)
		first.writeEdge(ownBack)
	}
	if step.lap != nil {
		m.onCall = false
		return
	}
	m.onCall = step.cell == nil && calls
	if step.cell == nil {
		if calls {
			m.log = append(m.log, step.name)
		}
		return
	}
	if e.isEnd != back {
		delete(m.under, step)
		e.span.writeEdge(e.isEnd)
		return
	}
	if !step.known && !step.cell.lost && !back && !e.span.flipped {
		m.write(step.cell)
		step.known = true
		if step.kind != "FromTo" {
			step.from = step.cell.want
		}
		if step.kind == "By" {
			step.to += step.from
		}
	}
	m.under[step] = e.span
	if e.span.start < e.span.end {
		e.span.writeEdge(e.isEnd)
	}
}

func (m *model) travel(to time.Duration, back, calls bool) {
	for back && m.behind > 0 && m.edges[m.behind-1].at >= to {
		m.behind--
		m.pass(m.edges[m.behind], back, calls)
	}
	for !back && m.behind < len(m.edges) && m.edges[m.behind].at <= to {
		m.behind++
		m.pass(m.edges[m.behind-1], back, calls)
	}
	m.onCall = m.onCall && m.position == to
	m.position = to
}

func (m *model) play(distance time.Duration) {
	if m.reversed {
		m.travel(max(m.position-distance, 0), true, true)
		m.done = m.position == 0
	} else {
		m.travel(min(m.position+distance, m.length), false, true)
		m.done = m.position == m.length
	}
	if m.done {
		m.onCall = false
		m.reached = m.position
	}
	m.write(nil)
}

// move makes one random move on both the state and the model.
func (m *model) move(t *rapid.T, s *motion.State) {
	p := &m.player
	running := !m.done && !m.paused
	switch rig.OneOf(t, "move", "frame", "frame", "frame", "frame", "reverse", "seek", "pause", "speed", "restart", "complete", "give up", "stop", "what if") {
	case "frame":
		// Every time is a multiple of every speed, so the model need not round.
		dt := rig.OneOf[time.Duration](t, "dt", 3, 6, 0, 15, 60)
		p.frame(p.now + dt)
		if running {
			m.play(dt * m.speed)
		}
	case "reverse":
		s.Reverse(p.now)
		m.reached = m.position
		m.reversed = !m.reversed
		m.done = false
		if m.onCall && m.reversed {
			m.behind--
		} else if m.onCall {
			m.behind++
		}
	case "seek":
		to := time.Duration(rapid.Int64Range(0, int64(m.length)/3).Draw(t, "to") * 3)
		s.Seek(p.now, to)
		p.land(s)
		if m.reversed || to < m.reached {
			m.travel(0, true, false)
		}
		m.travel(to, false, false)
		if m.reversed {
			m.travel(to, true, false)
		}
		m.reached = to
		m.done = false
		m.onCall = false
		m.write(nil)
	case "pause":
		if running {
			m.write(nil)
		}
		if m.paused {
			s.Resume(p.now)
		} else {
			p.hold(s, func() { s.Pause(p.now) })
		}
		m.paused = !m.paused
	case "speed":
		m.speed = rig.OneOf[time.Duration](t, "speed", 1, 3)
		p.hold(s, func() { s.SetSpeed(p.now, float64(m.speed)) })
	case "restart":
		s.Restart(p.now)
		p.land(s)
		for _, c := range m.cells {
			c.lost = false
		}
		m.travel(0, true, false)
		m.reached = 0
		m.reversed = false
		m.paused = false
		m.done = false
		m.onCall = false
	case "complete":
		s.Complete(p.now)
		p.land(s)
		if !m.done {
			m.play(m.length)
		}
	case "give up":
		for v, track := range s.Held() {
			s.GiveUp(track, p.now)
			c := m.cells[slices.IndexFunc(m.cells, func(c *cell) bool { return v == &c.got })]
			if running {
				m.write(c)
			}
			c.lost = true
			break
		}
	case "stop":
		s.Stop(p.now)
		m.reached = m.position
		m.done = true
	case "what if":
		m.whatIf(s)
	}
}

// whatIf plays on from a checkpoint, and goes back to it.
func (m *model) whatIf(s *motion.State) {
	restore := checkpoint(reflect.ValueOf(s).Elem())
	other := player{now: m.player.now, tweens: []*motion.State{s}}
	for _, c := range m.cells {
		c.got = -1000
	}
	other.frame(other.now + 25)
	s.Restart(other.now)
	other.land(s)
	restore()
	m.player.log = nil
	for _, c := range m.cells {
		c.got = c.want
	}
}

func TestAStatePlaysAsItsStepWrittenOutInFull(t *testing.T) {
	rig.Property(t, "400", func(t *rapid.T) {
		m := new(model)
		script := m.draw(t, 4, m.newCells())
		rig.Equal(t, "the length", script.step.Length(), script.length)
		s := m.player.start(script.step)
		m.start(script)
		for range rapid.IntRange(10, 40).Draw(t, "moves") {
			m.move(t, s)
			rig.Equal(t, "the calls", fmt.Sprint(m.player.log), fmt.Sprint(m.log))
			rig.Equal(t, "the position", s.Position(m.player.now), m.position)
			rig.Equal(t, "done", s.Done(), m.done)
			for i, c := range m.cells {
				rig.Equal(t, fmt.Sprint("variable ", i), c.got, c.want)
			}
			m.player.log = nil
			m.log = nil
			if t.Failed() {
				t.FailNow()
			}
		}
	})
}
