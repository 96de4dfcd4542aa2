package rewind

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/anim"
	"github.com/toki/toki/internal/memory"
)

// addTokiRules says how those of toki's types are saved and summed that have no tags to say it.
func addTokiRules(r *memory.Rules) {
	memory.Keep[components.State](r)
	memory.Follow[anim.Hook](r)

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
}
