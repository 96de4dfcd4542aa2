package aseprite

// maxPlaces is how many numbers from each end of a name can be the frame's.
const maxPlaces = 4

// counter holds the number at one place in every frame's name, such as the first or the last but one.
type counter []int

// counters finds the places in the names where a number counts frames, as in "0_walk", "1_walk".
func (e *export) counters(names []frameName) []counter {
	places := make([]counter, 2*maxPlaces)
	for _, n := range names {
		numbers := n.numbers()
		for i := range min(len(numbers), maxPlaces) {
			places[2*i] = append(places[2*i], numbers[i])
			places[2*i+1] = append(places[2*i+1], numbers[len(numbers)-1-i])
		}
	}
	edges := map[int]bool{} // the frames whose tags differ from those of the frame before
	for _, t := range e.tags {
		edges[t.from] = true
		edges[t.to+1] = true
	}
	var counters []counter
	for _, c := range places {
		if len(c) == len(names) && c.counts(edges) && !e.areDurations(c) {
			counters = append(counters, c)
		}
	}
	return counters
}

// counts reports whether the number rises somewhere, and never stands still. Where the tags change,
// any number in a name may, so those steps prove nothing.
func (c counter) counts(edges map[int]bool) bool {
	rises := false
	for i := 1; i < len(c); i++ {
		if edges[i] {
			continue
		}
		if c[i] == c[i-1] {
			return false
		}
		rises = rises || c[i] > c[i-1]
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
	reach    map[int]int // from a frame to the furthest end of a tag that starts there
	lastUsed int         // the last frame that has a tag or user data
}

func (e *export) timeline() timeline {
	line := timeline{reach: map[int]int{}}
	for _, t := range e.tags {
		line.reach[t.from] = max(line.reach[t.from], t.to)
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
