package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	dashSpeed  = 340
	dashLength = 180 * time.Millisecond
)

// tryDash starts a dash if its Cooldown is ready. Nothing can wound the hero during one.
func (h *Hero) tryDash(direction Vec) bool {
	if !h.Dash.Try(h.clock) {
		return false
	}
	switch {
	case !direction.IsZero():
		h.heading = direction
	case h.Body.FacesLeft:
		h.heading = Vec{X: -1}
	default:
		h.heading = Vec{X: 1}
	}
	h.Body.face(h.heading)
	h.Anim.Play("dash")
	systems.StartTimer(h.world, components.TimerData{
		Tag: "dash", Delay: dashLength, Owner: h.entity, Clock: h.clock.ID(), Phase: components.FixedUpdate,
		OnFire: func(donburi.World, components.Firing) { h.Anim.Play("idle") },
	})
	events.Emit(h.world, Dashed, h.Body.Pos)
	return true
}
