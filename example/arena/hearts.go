package arena

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

// MaxHearts is how many wounds the hero can take.
const MaxHearts = 5

// Alive reports whether the hero has a heart left.
func (h *Hero) Alive() bool { return h.Hearts > 0 }

func (h *Hero) wound(from Vec) {
	if !h.Alive() || h.Anim.State() == "dash" || h.Grace.Active() {
		return
	}
	h.Grace.Start(h.clock)
	h.Hearts--
	h.Body.shove = h.Body.toward(from).MulScalar(-190)
	flash(h.world.Entry(h.Entity))
	if h.Alive() {
		h.Anim.Play("hurt")
		systems.StartTween(h.world, components.TweenData{
			Tag: "grace", Owner: h.Entity, Clock: h.clock.ID(), Step: h.Body.blink(h.Grace.Length),
		})
	} else {
		h.Anim.Play("die")
	}
	events.Emit(h.world, HeroHurt, h.Hearts)
}

func (h *Hero) heal(hearts int) {
	if h.Alive() {
		h.Hearts = min(h.Hearts+hearts, MaxHearts)
	}
}
