package lifecycle

import (
	"cmp"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
)

// imageSet is what an Image needs of a Set.
type imageSet interface {
	addRules(*memory.Rules)

	valueOf(*Record) any
	stopPending()
	sumState(h *memory.Hash, saved *Record)
	compareStates(c *memory.Comparer, first, second *Record) *memory.Difference
}

// addRules leaves the times of a draft on Wall out of sums.
func (s *Set[T, S]) addRules(r *memory.Rules) {

	if !memory.HasSum[Draft[S]](r) {
		memory.SumWith(r, func(h *memory.Hash, d *Draft[S]) {
			if d.Clock == nil || d.Clock.ID != clock.Wall {
				h.Context = d.Clock
				memory.SumFields(h, d)
			}
		})
	}

}

func (s *Set[T, S]) valueOf(r *Record) any { return s.itemOf(r).Data }

// stopPending stops the values that wait for pickup, and so have no record to end.
func (s *Set[T, S]) stopPending() {
	if s.Blank == nil {
		return
	}
	s.Pending(func(value *T, _ *Item[T, S]) {
		if handle, ok := any(value).(interface{ Stop() }); ok && s.Live(value) == nil {
			handle.Stop()
		}
	})
}

func (s *Set[T, S]) sumState(h *memory.Hash, saved *Record) {
	if h.Context = nil; saved.Clock != nil {
		h.Context = saved.Clock.Time
	}
	memory.Sum(h, &s.itemOf(saved).State)
}

// NowInSum returns what the clock showed of the state that is being summed.
func NowInSum(h *memory.Hash) time.Duration {
	c, _ := h.Context.(*clock.State)
	if c == nil {
		return 0
	}
	return cmp.Or(memory.Saved(h, c), c).Latest()
}

func (s *Set[T, S]) compareStates(c *memory.Comparer, first, second *Record) *memory.Difference {
	return memory.Differ(c, &s.itemOf(first).State, &s.itemOf(second).State)
}
