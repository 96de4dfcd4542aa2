package arena

import "github.com/toki/toki/events"

const (
	dashSpeed = 310
	dashLaps  = 2 // of its animation
)

// beginDash sets the hero's course. Nothing can wound him during a dash.
func (h *Hero) beginDash() {
	h.Dash.Start(h.clock)
	switch {
	case !h.want.Move.IsZero():
		h.heading = h.want.Move
	case h.Body.FacesLeft:
		h.heading = Vec{X: -1}
	default:
		h.heading = Vec{X: 1}
	}
	h.Body.face(h.heading)
	events.Emit(h.world, Dashed, h.Body.Pos)
}

// leaveTrail is called in each step of a dash. Repeat keeps the rate, though steps do not divide it.
func (h *Hero) leaveTrail() {
	for range h.trail.Repeat(h.clock) {
		raiseDust(h.world, h.Body.Pos)
	}
}
