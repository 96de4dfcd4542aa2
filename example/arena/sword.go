package arena

import "math"

// The sword's reach from the hero's feet to a monster's, a little wider than the arc that is drawn.
const reachAhead, reachBehind, reachAcross = 33, 5, 21

// swing turns to a monster in reach, since the sword cuts only left and right.
func (h *Hero) swing() {
	if pos, ok := NearestMonster(h.world, h.Body.Pos); ok && pos.Distance(h.Body.Pos) < 1.4*reachAhead {
		h.Body.face(h.Body.toward(pos))
	}
	h.Anim.Play("swing")
}

// cut strikes each monster once a swing. When the blade is out is set in the sheet, not here, and
// whatever interrupts the swing closes the window.
func (h *Hero) cut() {
	if !h.Anim.InWindow("hit") {
		return
	}
	for e := range Monster.Iter(h.world) {
		to := Body.Get(e).Pos.Sub(h.Body.Pos)
		if h.Body.FacesLeft {
			to.X = -to.X
		}
		if to.X > -reachBehind && to.X < reachAhead && math.Abs(to.Y) < reachAcross && !h.struck[e.Entity()] {
			h.struck[e.Entity()] = true
			strike(e, h.Body.Pos)
		}
	}
}
