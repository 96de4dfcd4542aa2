package components

import (
	"math"
	"time"

	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
)

// Rate is a number of ticks a second, for a game that gives its times in frames:
//
//	const tps = components.Rate(60)
//
// Its methods panic unless it is from 1 to 1,000,000,000.
type Rate int

// Ticks returns the length of n ticks. A timer, cooldown, wait, state, tween or ScaleFor of that length
// lasts exactly n frames at this rate, whichever frame it starts in.
//
// It is rounded towards 0, so write Ticks(10), and not 10*Ticks(1), which is a little shorter.
func (r Rate) Ticks(n int) time.Duration {
	if n < 0 {
		return -r.grid().End(-max(int64(n), -math.MaxInt64))
	}
	return r.grid().End(int64(n))
}

// InTicks returns d as the nearest whole number of ticks. Compare times in frames with it: ten frames
// at 60 TPS are 166,666,666 or 166,666,667 ns, depending on the first, and both give 10.
func (r Rate) InTicks(d time.Duration) int {
	n := ticks.Count(0, r.grid().Nearest(d.Abs()))
	if d < 0 {
		return -n
	}
	return n
}

func (r Rate) grid() ticks.Grid {
	if r < 1 || r > Rate(time.Second) {
		misuse.Panicf("a Rate cannot be %d; use 1 to 1000000000 ticks a second", r)
	}
	return ticks.Grid(r)
}
