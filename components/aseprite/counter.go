package aseprite

import (
	"slices"
	"strings"
)

// maxPlaces is how many numbers from each end of a name can be the frame's.
const maxPlaces = 4

// leap is the least that a number rises by when a digit before its last counts up.
const leap = 10

// counter holds the number at one place in every frame's name, such as the first or the last but one.
type counter []int

// places returns the numbers at each place where every name has one.
func places(names []frameName) []counter {
	all := make([]counter, 2*maxPlaces)
	for _, n := range names {
		numbers := n.numbers()
		for i := range min(len(numbers), maxPlaces) {
			all[2*i] = append(all[2*i], numbers[i])
			all[2*i+1] = append(all[2*i+1], numbers[len(numbers)-1-i])
		}
	}
	return slices.DeleteFunc(all, func(c counter) bool { return len(c) < len(names) })
}

// counters finds the places in the names where a number counts frames, as in "0_walk", "1_walk".
func (e *export) counters(names []frameName, line timeline) []counter {
	return slices.DeleteFunc(places(names), func(c counter) bool { return !c.counts(line) || e.areDurations(c) })
}

// counts reports whether the number rises somewhere, and never stands still. Where the tags change,
// it may stand still, and a rise may come from a digit in a tag's name. A leap is a sign of two
// numbers that run together, as in "00", "11", "22".
func (c counter) counts(line timeline) bool {
	rises := false
	for i := 1; i < len(c); i++ {
		step := c[i] - c[i-1]
		if step >= leap || step == 0 && !line.edges[i] {
			return false
		}
		rises = rises || step > 0 && (!line.edges[i] || !line.digitsInTags)
	}
	return rises
}

func (e *export) areDurations(c counter) bool {
	for i, number := range c {
		if number != *e.frames[i].Duration {
			return false
		}
	}
	return true
}

// misfit returns the first frame that is not where its number says, counting on from the first, or -1.
func (c counter) misfit(line timeline) int {
	for i, number := range c {
		if !line.fits(i, number-c[0]) {
			return i
		}
	}
	return -1
}

// timeline knows which numbers a frame may have at each place in the list.
type timeline struct {
	reach        map[int]int  // from a frame to the furthest end of a tag that starts there
	edges        map[int]bool // the frames whose tags differ from those of the frame before
	digitsInTags bool
	lastUsed     int // the last frame that has a tag or user data
}

func (e *export) timeline() timeline {
	line := timeline{reach: map[int]int{}, edges: map[int]bool{}}
	for _, t := range e.tags {
		line.reach[t.from] = max(line.reach[t.from], t.to)
		line.edges[t.from] = true
		line.edges[t.to+1] = true
		line.digitsInTags = line.digitsInTags || strings.ContainsAny(t.name, digits)
		line.lastUsed = max(line.lastUsed, t.to)
	}
	for _, m := range e.marks {
		line.lastUsed = max(line.lastUsed, m.frame)
	}
	return line
}

// fits reports whether the i-th frame can have that number, counted from 0 in the sprite or in a tag.
// A gap after the last frame in use shifts nothing.
func (line timeline) fits(i, number int) bool {
	start := i - number
	end, ok := line.reach[start]
	return start == 0 || ok && start <= i && i <= end || start < 0 && i > line.lastUsed
}
