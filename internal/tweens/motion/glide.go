package motion

import "time"

// Glide is all that a frame needs to write the commonest kind of moving tween: one float64 or
// float32, at speed 1. It is much smaller than a State and its step, so a dense list of them is quicker
// to go through. It is derived, and holds no state of its own.
type Glide struct {
	wide     *float64 `checkpoint:"keep"` // the variable is this, or else narrow
	narrow   *float32 `checkpoint:"keep"`
	curve    func(float64) float64
	from, to float64
	zero     time.Duration // the clock time at which the track is at its own start
	length   float64       // negative if that time is ahead, as on the way back
}

// Glide returns a short cut for Write, or the zero Glide if the tween has none. It writes the same
// bits, and holds until the next call that changes the state, such as Pass, GiveUp or any command.
func (s *State) Glide() (g Glide) {
	if !s.Moving() || s.writers() > 1 || s.speed != normalSpeed || s.Jumping() {
		return Glide{}
	}
	t := &s.whole
	if p := s.plan; p != nil {
		p.tidyUp()
		if p.moving > 1 || p.gains != nil {
			return Glide{}
		}
		t = p.movingTrack(0)
	}
	g = Glide{curve: t.node.curve, length: float64(t.node.length)}
	switch m := t.node.mover.(type) {
	case numeric[float64]:
		g.wide = m.variable().(*float64)
	case numeric[float32]:
		g.narrow = m.variable().(*float32)
	}
	if !g.Exists() || !t.known || t.node.length == 0 {
		return Glide{}
	}
	g.from, g.to = t.kept.floats()
	ownStart := t.origin
	if t.flipped {
		ownStart += t.node.length
	}
	g.zero = s.since + (ownStart - s.anchor)
	if s.reversed {
		g.zero = s.since + (s.anchor - ownStart)
	}
	if t.flipped != s.reversed {
		g.length = -g.length
	}
	return g
}

// Exists reports whether g is not the zero Glide.
func (g *Glide) Exists() bool { return g.wide != nil || g.narrow != nil }

// Entry is a glide in a list, with the clock that it follows and the tween that it is of.
type Entry[C, T any] struct {
	Glide   Glide
	Clock   *C // nil if the glide does not exist
	Tween   *T
	OnGames bool // the tween is on one of the game's own entities
}

// WriteGlides does what their states' Write would for the entries at the head of a list that have the
// first one's clock, and returns how many there are. Taking a whole list saves a call for each.
func WriteGlides[C, T any](list []Entry[C, T], now time.Duration) int {
	clock := list[0].Clock
	for i := range list {
		if list[i].Clock != clock {
			return i
		}
		g := &list[i].Glide
		share := float64(now-g.zero) / g.length
		switch {
		case share <= 0:
			share = 0
		case share >= 1:
			share = 1
		case g.curve != nil:
			share = g.curve(share)
		}
		if value := mix(g.from, g.to, share); g.wide != nil {
			*g.wide = value
		} else {
			*g.narrow = float32(value)
		}
	}
	return len(list)
}
