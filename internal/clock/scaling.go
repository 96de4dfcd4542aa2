package clock

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Scaling stands for one call of ScaleFor, and only Load changes it after that. Whether it is still in force
// is the clock's to say, so that restoring the clock restores that too.
type Scaling struct {
	clock *State
	key   scalingKey
}

// scalings is the scalings that are in force on a clock. ScaleFor only appends and Stop only marks, so
// neither costs more among many. The next frame puts the list in order.
type scalings struct {
	_       struct{} `checkpoint:"follow"`
	list    []scalingEntry
	sorted  int // so many at the start of the list are in the order of their keys, and the rest as they were made
	stopped int // how many of the list are
	// Since the list was last empty: the time that the clock would have had without them, and how many were made.
	plain ticks.Exact
	count uint64
}

// scalingKey orders scalings by their end, then by their scale, and then as they were made. So the order in
// which scales are multiplied, and with it the rounding, does not depend on which was made first.
type scalingKey struct {
	end    ticks.Exact // in plain time
	scale  float64
	number uint64
}

func (k scalingKey) compare(other scalingKey) int {
	switch {
	case k.end.Less(other.end):
		return -1
	case other.end.Less(k.end):
		return 1
	}
	return cmp.Or(cmp.Compare(k.scale, other.scale), cmp.Compare(k.number, other.number))
}

type scalingEntry struct {
	scalingKey
	slot    string
	rate    ticks.Ratio // scale, as a fraction
	made    *Scaling    `checkpoint:"keep"`
	stopped bool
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
	s.clock = c
	if d > 0 && !c.Over() {
		c.addScaling(s, scale, ticks.Exact{Whole: d}, "")
	}
}

func (c *State) addScaling(s *Scaling, scale float64, left ticks.Exact, slot string) {
	if c.scalings == nil {
		c.scalings = new(scalings)
	}
	all := c.scalings
	all.count++
	*s = Scaling{clock: c, key: scalingKey{all.plain.Plus(left), scale, all.count}}
	all.list = append(all.list, scalingEntry{scalingKey: s.key, slot: slot, rate: ticks.RatioOf(scale), made: s})
}

// inOrder sorts a list in place, and drops the entries that were stopped.
func inOrder(list []scalingEntry) []scalingEntry {
	list = slices.DeleteFunc(list, func(e scalingEntry) bool { return e.stopped })
	slices.SortFunc(list, func(a, b scalingEntry) int { return a.compare(b.scalingKey) })
	return list
}

func (all *scalings) untidy() bool { return all.stopped > 0 || all.sorted < len(all.list) }

func (all *scalings) tidy() {
	all.list = inOrder(all.list)
	all.sorted, all.stopped = len(all.list), 0
}

// Scalings returns how many scalings are in force, the product of their scales, and the time until
// the last one ends. With none, all are 0.
func (c *State) Scalings() (count int, product float64, left time.Duration) {
	if c.scalings == nil || c.Over() {
		return 0, 0, 0
	}
	list := c.scalings.list
	if c.scalings.untidy() {
		list = inOrder(slices.Clone(list))
	}
	product = 1
	for _, e := range list {
		if e.scale == 0 { // the product may have overflowed, and infinity times 0 is NaN
			product = 0
			break
		}
		product *= e.scale
	}
	return len(list), product, c.scalings.until(list[len(list)-1].end)
}

// endedBy returns how many of the list end at or before a plain time.
func (all *scalings) endedBy(t ticks.Exact) int {
	return sort.Search(len(all.list), func(i int) bool { return t.Less(all.list[i].end) })
}

// pass runs the scalings through a frame that would be span long without them. It returns how long
// that is with them, and whether a hit-stop covers it.
func (all *scalings) pass(span ticks.Exact) (scaled ticks.Exact, covered bool) {
	if all.untidy() {
		all.tidy()
	}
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
	all.sorted = len(all.list)
	if covered {
		return ticks.Exact{}, true
	}
	return scaled.Plus(to.Minus(from)), false
}

// place returns the index of s in its clock's list, or -1.
func (s *Scaling) place() int {
	if s.clock == nil || s.clock.scalings == nil || s.clock.Over() {
		return -1
	}
	all := s.clock.scalings
	sorted, rest := all.list[:all.sorted], all.list[all.sorted:]
	i := sort.Search(len(sorted), func(i int) bool { return sorted[i].compare(s.key) >= 0 })
	if len(rest) > 0 && s.key.number >= rest[0].number {
		i = len(sorted) + sort.Search(len(rest), func(i int) bool { return rest[i].number >= s.key.number })
	}
	if i == len(all.list) || all.list[i].made != s || all.list[i].stopped {
		return -1
	}
	return i
}

// Remaining returns the plain time until s ends, which is 0 only once it has.
func (s *Scaling) Remaining() time.Duration {
	if s.place() < 0 {
		return 0
	}
	return s.clock.scalings.until(s.key.end)
}

func (all *scalings) until(end ticks.Exact) time.Duration { return max(end.Minus(all.plain).Ceil(), 1) }

// InSlot stops the other scaling in a slot, and puts s there unless it is done. The empty name is no slot.
func (s *Scaling) InSlot(name string) {
	if s.clock == nil || s.clock.scalings == nil || s.clock.Over() {
		return
	}
	list, i := s.clock.scalings.list, s.place()
	other := slices.IndexFunc(list, func(e scalingEntry) bool { return e.slot == name && !e.stopped })
	if i >= 0 {
		list[i].slot = name
	}
	if name != "" && other >= 0 && other != i {
		s.clock.stopScaling(other)
	}
}

// Stop ends s with the current frame.
func (s *Scaling) Stop() {
	if i := s.place(); i >= 0 {
		s.clock.stopScaling(i)
	}
}

func (c *State) stopScaling(i int) {
	all := c.scalings
	all.list[i].stopped = true
	all.stopped++
	if all.stopped > len(all.list)/2 { // no frame tidies the list of a paused clock
		all.tidy()
	}
	c.dropEmptyScalings()
}

func (c *State) dropEmptyScalings() {
	if c.scalings.stopped == len(c.scalings.list) {
		c.scalings = nil
	}
}
