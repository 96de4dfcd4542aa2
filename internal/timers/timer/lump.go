package timer

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// A timer that has reached its limit of firings in a frame makes the rest in lumps, each of which
// stands for several periods. A lump ends before the next other deadline, so that whatever runs then
// finds what it would have found in short frames. That alone would not bound a frame in which several
// timers take turns, so a lump also has a least span.
const (
	shortestLump = time.Millisecond
	lumpsInFrame = 1_000_000 // of all timers together
)

// Crowd is the timers of a world that are lumping in one frame. It is transient.
type Crowd struct {
	frame uint32
	size  int64

	clock  uint64        // of the last timer that asked
	length time.Duration // of the frame on that clock, with the time away that its timers make up
}

// Join counts one more timer in a frame.
func (c *Crowd) Join(frame uint32) {
	if c.frame != frame {
		*c = Crowd{frame: frame}
	}
	c.size++
}

// LeastSpan returns the shortest lump for a timer that has joined, and has a length of time to cover
// on a clock.
func (c *Crowd) LeastSpan(clock uint64, length time.Duration) time.Duration {
	if c.clock != clock {
		c.clock = clock
		c.length = 0
	}
	c.length = max(c.length, length)
	return max(c.length/lumpsInFrame*time.Duration(min(c.size, lumpsInFrame)), shortestLump)
}

// ReachesLimit reports whether the next firing is the timer's first in this frame to be AtLimit.
func (s *State) ReachesLimit(frame uint32) bool { return s.Firings.In(frame) == ticks.PerFrame-1 }
