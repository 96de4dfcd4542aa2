package motion

import "time"

// Glide is all that a frame needs to write the commonest kind of moving tween: one float64, at
// speed 1. It is a quarter the size of a State, so a dense list of them is much quicker to go
// through. It is derived, and holds no state of its own.
type Glide struct {
	variable *float64
	curve    func(float64) float64
	from, to float64
	zero     time.Duration // the clock time at which the track is at its own start
	length   float64       // negative if that time is ahead, as on the way back
}

// Glide returns a short cut for Write, if the tween is Moving and has one. It writes the same bits,
// and holds until the next call that changes the state, such as Pass, GiveUp or any command.
func (s *State) Glide() (g Glide, ok bool) {
	if !s.Moving() || s.writers > 1 || s.speed != normalSpeed || s.Jumping() {
		return Glide{}, false
	}
	t := &s.only
	if p := s.plan(); p != nil {
		p.tidyUp()
		if len(p.moving) > 1 {
			return Glide{}, false
		}
		t = &p.tracks[p.moving[0]]
	}
	if t.float == nil || !t.known || t.length == 0 {
		return Glide{}, false
	}
	g = Glide{variable: t.float, curve: t.curve, length: float64(t.length)}
	g.from, g.to = t.kept.floats()
	ownStart := t.origin
	if t.flipped {
		ownStart += t.length
	}
	g.zero = s.since + (ownStart - s.anchor)
	if s.reversed {
		g.zero = s.since + (s.anchor - ownStart)
	}
	if t.flipped != s.reversed {
		g.length = -g.length
	}
	return g, true
}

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
