package arena

import (
	"math"

	"github.com/toki/toki/events"
)

// The sword's reach from the hero's feet to a monster's, a little wider than the arc that is drawn.
const reachAhead, reachBehind, reachAcross = 33, 5, 21

// aim turns to the nearest monster, since the sword cuts only left and right. It returns the way to
// that monster, or nothing if none is within a distance.
func (h *Hero) aim(within float64) Vec {
	pos, ok := NearestMonster(h.world, h.Body.Pos)
	if !ok || pos.Distance(h.Body.Pos) > within {
		return Vec{}
	}
	way := pos.Sub(h.Body.Pos)
	h.Body.face(way)
	return way
}

// lunge carries the second swing after a monster that the first has thrown back.
func (h *Hero) lunge() {
	h.Body.shove = h.aim(2 * reachAhead).MulScalar(4.5) // about half way there
	events.Emit(h.world, Combo, h.Body.Pos)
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
