package rewind

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/tables/anim"
)

// addTokiRules says how those of toki's types are saved and summed that have no tags to say it.
func addTokiRules(r *memory.Rules) {
	memory.Keep[components.State](r)
	memory.Keep[components.Transition](r)

	memory.SumWith(r, func(h *memory.Hash, clip **anim.Clip) {
		if *clip != nil {
			h.Text((*clip).Name)
		}
	})
	memory.SumWith(r, func(h *memory.Hash, c **components.Clock) {
		if *c == nil {
			h.Word(0)
			return
		}
		h.Word(uint64((*c).ID()) + 1)
	})
	memory.SumWith(r, func(h *memory.Hash, step *tween.Step) { h.Word(uint64(step.Length())) })
	memory.SumWith(r, sumOffWall[clock.Cooldown])
	memory.SumWith(r, sumOffWall[clock.Stopwatch])
}

// sumOffWall sums a value that counts on a clock: which clock that is, and its times unless they are on Wall.
func sumOffWall[T clock.Cooldown | clock.Stopwatch](h *memory.Hash, saved *T) {
	if c := storage.First[clock.Mark](saved).Clock(); c != nil {
		h.Word(c.ID + 1)
		if c.ID == clock.Wall {
			return
		}
	}
	memory.SumFields(h, saved)
}
