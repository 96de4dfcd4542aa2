package motion

import "time"

// Glide is all that a frame needs to write the commonest kind of moving tween: one float64, at
// speed 1. It is much smaller than a State and its step, so a dense list of them is quicker to go
// through. It is derived, and holds no state of its own.
type Glide struct {
	variable *float64
	curve    func(float64) float64
	from, to float64
	zero     time.Duration // the clock time at which the track is at its own start
	length   float64       // negative if that time is ahead, as on the way back
}

// Glide returns a short cut for Write, if the tween is Moving and has one, and else the zero Glide. It
// writes the same bits,
// and holds until the next call that changes the state, such as Pass, GiveUp or any command.
func (s *State) Glide() (g Glide) {
	if !s.Moving() || s.writers() > 1 || s.speed != normalSpeed || s.Jumping() {
		return Glide{}
	}
	t := &s.whole
	if p := s.plan; p != nil {
		p.tidyUp()
		if len(p.moving) > 1 {
			return Glide{}
		}
		t = &p.tracks[p.moving[0]]
	}
	m, isFloat := t.node.mover.(*fractional[float64])
	if !isFloat || !t.known || t.node.length == 0 {
		return Glide{}
	}
	g = Glide{variable: m.p, curve: t.curve, length: float64(t.node.length)}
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
func (g *Glide) Exists() bool { return g.variable != nil }

// Write does what the state's Write would.
func (g *Glide) Write(now time.Duration) {
	share := float64(now-g.zero) / g.length
	if share > 0 && share < 1 && g.curve != nil {
		share = g.curve(share)
	} else if share <= 0 {
		share = 0
	} else if share > 1 {
		share = 1
	}
	*g.variable = mix(g.from, g.to, share)
}
