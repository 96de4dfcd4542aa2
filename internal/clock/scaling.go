package clock

import (
	"slices"
	"sort"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Scaling stands for one call of ScaleFor, and never changes after it. Whether it is still in force
// is the clock's to say, so that restoring the clock restores that too.
type Scaling struct {
	clock *State
	end   ticks.Exact // as in its entry
}

// scalings is the scalings that are in force on a clock.
type scalings struct {
	list []scalingEntry // by end, and then in the order they were made
	// plain is the time that the clock would have had without them, since the list was last empty.
	plain ticks.Exact
}

type scalingEntry struct {
	end   ticks.Exact // in plain time
	scale float64
	rate  ticks.Ratio // scale, as a fraction
	made  *Scaling    `checkpoint:"keep"`
}

// A length in frames has been rounded down to whole nanoseconds, so it ends just short of its last
// frame. Without some slack, that sliver would knock the clock off the grid of its fixed steps, and a
// hit-stop would not hold its last frame.
var (
	anySlack     = ticks.Exact{Whole: 1} // exclusive, so frames of whole nanoseconds are never affected
	hitStopSlack = ticks.Exact{Whole: 2} // inclusive
)

// ScaleFor makes s multiply the clock's speed for d, from the next frame. scale must be finite and
// not negative.
func (c *State) ScaleFor(s *Scaling, scale float64, d time.Duration) {
	if d <= 0 || c.Over() {
		return
	}
	all := &c.scalings
	if len(all.list) == 0 {
		all.plain = ticks.Exact{}
	}
	*s = Scaling{clock: c, end: all.plain.Plus(ticks.Exact{Whole: d})}
	entry := scalingEntry{end: s.end, scale: scale, rate: ticks.RatioOf(scale), made: s}
	all.list = slices.Insert(all.list, all.endedBy(s.end), entry)
}

// Scalings returns how many scalings are in force, the product of their scales, and the time until
// the last one ends. With none, all are 0.
func (c *State) Scalings() (count int, product float64, left time.Duration) {
	list := c.scalings.list
	if len(list) == 0 || c.Over() {
		return 0, 0, 0
	}
	product = 1
	for _, e := range list {
		if e.scale == 0 { // the product may have overflowed, and infinity times 0 is NaN
			product = 0
			break
		}
		product *= e.scale
	}
	return len(list), product, list[len(list)-1].made.Remaining()
}

// endedBy returns how many of the list end at or before a plain time.
func (all *scalings) endedBy(t ticks.Exact) int {
	return sort.Search(len(all.list), func(i int) bool { return t.Less(all.list[i].end) })
}

// pass runs the scalings through a frame that would be span long without them. It returns how long
// that is with them, and whether a hit-stop covers it.
func (all *scalings) pass(span ticks.Exact) (scaled ticks.Exact, covered bool) {
	from, to := all.plain, all.plain.Plus(span)
	// Each scaling applies to all that comes before its end, so the frame is gathered from its start,
	// and multiplied at each end.
	for _, e := range all.list {
		if e.scale == 0 && !e.end.Plus(hitStopSlack).Less(to) {
			covered = true
		}
		end := e.end
		if to.Less(end.Plus(anySlack)) {
			end = to
		}
		scaled = scaled.Plus(end.Minus(from)).Times(e.rate)
		from = end
	}
	all.plain = to
	all.list = slices.Delete(all.list, 0, all.endedBy(to))
	if covered {
		return ticks.Exact{}, true
	}
	return scaled.Plus(to.Minus(from)), false
}

// place returns the index of s in its clock's list, or -1.
func (s *Scaling) place() int {
	if s.clock == nil || s.clock.Over() {
		return -1
	}
	all := &s.clock.scalings
	for i := all.endedBy(s.end) - 1; i >= 0 && all.list[i].end == s.end; i-- {
		if all.list[i].made == s {
			return i
		}
	}
	return -1
}

// Remaining returns the plain time until s ends, which is 0 only once it has.
func (s *Scaling) Remaining() time.Duration {
	if s.place() < 0 {
		return 0
	}
	return max(s.end.Minus(s.clock.scalings.plain).Ceil(), 1)
}

// Stop ends s with the current frame.
func (s *Scaling) Stop() {
	if i := s.place(); i >= 0 {
		all := &s.clock.scalings
		all.list = slices.Delete(all.list, i, i+1)
	}
}
