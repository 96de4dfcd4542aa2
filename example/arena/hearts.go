package arena

import "github.com/toki/toki/events"

// MaxHearts is how many wounds the hero can take.
const MaxHearts = 5

// Alive reports whether the hero has a heart left.
func (h *Hero) Alive() bool { return h.Hearts > 0 }

func (h *Hero) wound(from Vec) {
	if !h.Alive() || h.Anim.State() == "dash" || !h.Grace.Try(h.clock) {
		return
	}
	h.Hearts--
	h.Body.shove = h.Body.toward(from).MulScalar(-190)
	if h.Alive() {
		h.Anim.Play("hurt")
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
