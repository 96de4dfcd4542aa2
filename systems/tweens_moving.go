package systems

import (
	"slices"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/motion"
)

// movingTweens is the tweens of one phase that have values to write in each run, in the order in which
// they began to move. One that only waits is not here, and so costs nothing.
type movingTweens struct {
	list    []movingTween
	gaps    int // zero entries, left by tweens that have stopped moving
	writing int // transient: how many of the list take part in the run under way
}

// movingTween has all that a run needs for the commonest tween, so that the tween is never loaded.
type movingTween struct {
	glide motion.Glide
	clock *clock.State // nil unless the glide may be written with no look at the tween
	tween *tweenDriver
}

// relist brings the tween's entry in line with its state.
func (t *tweenDriver) relist() {
	if !t.State.Moving() {
		t.unlist()
		return
	}
	entry := movingTween{glide: t.State.Glide(), tween: t}
	if entry.glide.Exists() && t.Spawned { // on its own entities, the game may replace it at any time
		entry.clock = t.Clock.Time
	}
	m := &t.all.moving[t.Phase]
	if t.listed == 0 {
		m.list = append(m.list, movingTween{})
		t.listed = int32(len(m.list))
	}
	m.list[t.listed-1] = entry
}

// unlist leaves a gap, because the list may be in the middle of being written.
func (t *tweenDriver) unlist() {
	if t.listed != 0 {
		m := &t.all.moving[t.Phase]
		m.list[t.listed-1] = movingTween{}
		m.gaps++
		t.listed = 0
	}
}

// closeGaps waits until they are a good part of the list, since it has to visit every tween.
func (m *movingTweens) closeGaps() {
	if m.gaps <= len(m.list)/4 {
		return
	}
	m.list = slices.DeleteFunc(m.list, func(entry movingTween) bool { return entry.tween == nil })
	m.gaps = 0
	for i := range m.list {
		m.list[i].tween.listed = int32(i + 1)
	}
}

// waitFor reports whether a tween, on a clock that passes a test, has values to write in a run of p.
func (ts *tweens) waitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(ts.moving[p].list, func(m movingTween) bool { return m.tween != nil && on(m.tween.Clock.Time) })
}

// writeTweens gives the variables of the moving tweens their values at the end of the run.
func (rt *runtime) writeTweens() {
	r, p := &rt.run, rt.Run.Phase
	m := &rt.tweens().moving[p]
	if len(m.list) == 0 {
		return
	}
	if r.index == 0 {
		m.closeGaps()
		m.writing = len(m.list)
	}
	for r.index < m.writing && rt.Run.Active {
		if m.list[r.index].clock != nil {
			r.index += writeGlides(m.list[r.index:m.writing], p)
			continue
		}
		t := m.list[r.index].tween
		r.index++
		if t != nil {
			t.write(p)
			rt.Calls.Settle()
		}
	}
}

// writeGlides writes the entries at the head of a list that share the first one's clock, and returns
// how many there are.
func writeGlides(list []movingTween, p clock.Phase) (n int) {
	c := list[0].clock
	now, takesPart := c.Now(), c.TakesPart(p)
	for ; n < len(list) && list[n].clock == c; n++ {
		if takesPart {
			list[n].glide.Write(now)
		}
	}
	return n
}

func (t *tweenDriver) write(p clock.Phase) {
	if !t.Clock.Time.TakesPart(p) || !t.Spawned && !t.current() || t.listed == 0 {
		return
	}
	now := t.Now()
	if glide := &t.all.moving[t.Phase].list[t.listed-1].glide; glide.Exists() {
		glide.Write(now)
	} else {
		t.State.Write(now)
	}
}
