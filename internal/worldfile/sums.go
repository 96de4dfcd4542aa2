package worldfile

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/tweens/motion"
)

// AddSums has toki's states count in a sum as what a save has of them. Much else in them depends on how they
// came to be so, and a loaded world must have the sum of the one that was saved.
func AddSums(r *memory.Rules) {
	memory.SumWith(r, func(h *memory.Hash, t *time.Time) {
		h.Word(uint64(t.Unix()))
		h.Word(uint64(t.Nanosecond()))
	})
	memory.SumWith(r, func(h *memory.Hash, saved *clock.State) {
		speed, _ := memory.Thaw(h, saved).Progress()
		frame := saved.SaveTime()
		h.Word(saved.ID)
		memory.Sum(h, &frame)
		memory.SumPlain(h, &speed)
	})
	memory.SumWith(r, func(*memory.Hash, *clock.Scaling) {}) // its clock says whether it is in force
	memory.SumWith(r, func(h *memory.Hash, saved *anim.Playhead) {
		memory.Thaw(h, saved).Sum(h, lifecycle.NowInSum(h))
	})
	memory.SumWith(r, func(h *memory.Hash, saved *motion.State) {
		progress := memory.Thaw(h, saved).Save(lifecycle.NowInSum(h))
		memory.SumPlain(h, &progress)
	})
	memory.SumWith(r, func(h *memory.Hash, saved *coro.State) {
		state := coroutines.Describe(saved)
		memory.Sum(h, &state)
	})
	memory.SumWith(r, func(h *memory.Hash, saved *listener.State) {
		state := listener.State{Done: saved.Done || saved.Stopped}
		if saved.Event != "" && !state.Done { // a lifecycle listener's Order is in its value
			state = *saved
		}
		memory.SumFields(h, &state)
	})
}
