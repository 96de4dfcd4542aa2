package tweens

import (
	"slices"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/tweens/motion"
)

// movingTweens is the tweens of one phase that have values to write in each run, in the order in which
// they began to move. One that only waits is not here, and so costs nothing.
type movingTweens struct {
	list    []movingTween
	gaps    int // zero entries, left by tweens that have stopped moving
	onGames int // of the list, those on the game's own entities

	writing int // transient: how many of the list take part in the run under way
}

// movingTween has all that a run needs for the commonest tween, so that the tween is never loaded.
type movingTween = motion.Entry[clock.State, driver]

// relist brings the tween's entry in line with its state.
func (t *driver) relist() {
	if !t.State.Moving() {
		t.unlist()
		return
	}
	entry := movingTween{Glide: t.State.Glide(), Tween: t, OnGames: !t.Spawned}
	if entry.Glide.Exists() {
		entry.Clock = t.Clock.Time
	}
	m := &t.all.moving[t.Phase]
	if t.listed == 0 {
		m.list = append(m.list, movingTween{})
		t.listed = int32(len(m.list))
		if !t.Spawned {
			m.onGames++
		}
	}
	m.list[t.listed-1] = entry
}

// unlist leaves a gap, because the list may be in the middle of being written.
func (t *driver) unlist() {
	if t.listed == 0 {
		return
	}
	m := &t.all.moving[t.Phase]
	m.list[t.listed-1] = movingTween{}
	m.gaps++
	t.listed = 0
	if !t.Spawned {
		m.onGames--
	}
}

// closeGaps waits until they are a good part of the list, since it has to visit every tween.
func (m *movingTweens) closeGaps() {
	if m.gaps <= len(m.list)/4 {
		return
	}
	m.list = slices.DeleteFunc(m.list, func(entry movingTween) bool { return entry.Tween == nil })
	m.gaps = 0
	for i := range m.list {
		m.list[i].Tween.listed = int32(i + 1)
	}
}

// WaitFor reports whether a tween, on a clock that passes a test, has values to write in a run of p.
func (all *Tweens) WaitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(all.moving[p].list, func(m movingTween) bool { return m.Tween != nil && on(m.Tween.Clock.Time) })
}

// Write gives the variables of the moving tweens their values at the end of the run.
func (all *Tweens) Write() {
	r, p := &all.Run, all.Run.Phase
	m := &all.moving[p]
	if len(m.list) == 0 {
		return
	}
	if r.Index == 0 {
		m.closeGaps()
		m.writing = len(m.list)
		m.confirmAll()
	}
	for r.Index < m.writing && all.Run.Active {
		if m.list[r.Index].Clock != nil {
			r.Index += writeGlides(m.list[r.Index:m.writing], p)
			continue
		}
		t := m.list[r.Index].Tween
		r.Index++
		if t != nil {
			t.write(p)
			all.Calls.Settle()
		}
	}
}

// writeGlides writes the entries at the head of a list that share the first one's clock, and returns
// how many there are.
func writeGlides(list []movingTween, p clock.Phase) (n int) {
	c := list[0].Clock
	if c.TakesPart(p) {
		return motion.WriteGlides(list, c.Now())
	}
	for n < len(list) && list[n].Clock == c {
		n++
	}
	return n
}

// confirmAll ends the tweens whose components the game has replaced or removed, before any is written.
func (m *movingTweens) confirmAll() {
	for i := 0; m.onGames > 0 && i < len(m.list); i++ {
		if entry := m.list[i]; entry.OnGames {
			entry.Tween.confirm()
		}
	}
}

// write is the slow way, for a tween that is more than one plain move.
func (t *driver) write(p clock.Phase) {
	if t.Clock.Time.TakesPart(p) && (!t.State.HasFuncs() || t.confirm()) && t.listed != 0 {
		t.State.Write(t.Now())
	}
}
