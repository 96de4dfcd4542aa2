package aseprite

import "slices"

// misplaced returns a frame whose name puts it elsewhere, or -1.
//
// The number that a name ends in is taken for the frame's. Where that does not fit, it is set aside
// only if it is known to be something else, and the rest of the names then has to fit.
func (e *export) misplaced(names []frameName) int {
	line := e.timeline()
	byEnd := e.misplacedByEnd(names, line)
	if byEnd < 0 && !slices.ContainsFunc(names, frameName.endsInWords) {
		return -1
	}
	if i := e.misplacedByTag(names); i >= 0 {
		return i
	}
	if byEnd < 0 {
		return e.misplacedByCounter(names, line)
	}
	if fitWithoutEnds(names, line) {
		return -1
	}
	if i := e.misplacedByCounter(names, line); i >= 0 {
		return i // it points nearer to the gap than an ending that is no frame number
	}
	return byEnd
}

// misplacedByEnd goes by the number that a name ends in. Aseprite leaves it off a sprite or split
// tag of one frame, so a default name with none is frame 0.
func (e *export) misplacedByEnd(names []frameName, line timeline) int {
	if len(names) == 1 {
		return -1 // a lone frame is not numbered, so any digits belong to the sprite's title
	}
	// Custom names may count from 1. Aseprite's own never do, so there a 1 means that frame 0 is gone.
	base := 0
	if first, _ := lastNumber(names[0].stem); first == 1 && !names[0].stock {
		base = 1
	}
	for i, n := range names {
		number, numbered := lastNumber(n.stem)
		if !numbered && !n.stock || e.repeatsCustomName(names, i) || n.endsInLoneTag() {
			if i == line.lastUsed {
				line.lastUsed = len(names) // nothing shows that a later gap is after this frame
			}
			continue
		}
		if !line.fits(i, number-base) {
			return i
		}
	}
	return -1
}

// misplacedByTag goes by names that hold their tag. A lost frame moves the later names forward, so a
// tag's name stops before its last frame, and may start before its first.
func (e *export) misplacedByTag(names []frameName) int {
	// A frame with many tags is the last of many, so what it shows is worked out once.
	showsOwn := make([]bool, len(names))
	for i, n := range names {
		showsOwn[i] = slices.ContainsFunc(n.tags, n.shows)
	}
	for i := range e.tags {
		t := &e.tags[i]
		if showsOwn[t.to] || t.word() == "" {
			continue
		}
		if slices.ContainsFunc(names[max(t.from-1, 0):t.to], func(n frameName) bool { return n.shows(t) }) {
			return t.to
		}
	}
	return -1
}

// misplacedByCounter goes by a number elsewhere in the names. One counter that fits is enough, since
// another may be a mix of the frames' numbers and others. One that starts above 1 proves nothing:
// Item Filename can start the count anywhere, and a title's last digit can run into it. So can
// a tag such as "2".
func (e *export) misplacedByCounter(names []frameName, line timeline) int {
	misfit := -1
	for _, c := range e.counters(names, line) {
		if c[0] > 1 {
			continue
		}
		misfit = c.misfit(line)
		if misfit < 0 || names[0].hasNumberTag() || names[misfit].hasNumberTag() {
			return -1
		}
	}
	return misfit
}

// fitWithoutEnds reports whether the names end in something other than the frame's number, and
// either hold no such number or hold one that fits.
func fitWithoutEnds(names []frameName, line timeline) bool {
	cut := slices.ContainsFunc(names, func(n frameName) bool { return n.bare != n.stem })
	numbered := slices.ContainsFunc(names, frameName.endsInNumber)
	if numbered && !cut || !changeWithTags(names, line) || lackATag(names) {
		return false
	}
	if slices.ContainsFunc(names, func(n frameName) bool { return n.other }) && holdNoCount(names, line) {
		return true
	}
	return slices.ContainsFunc(places(names), func(c counter) bool {
		// From 1, the first frame may be lost, or these may be sprites called "1 imp" and "2 orc".
		// That is risked only for names that are known by their tag or duration.
		starts := c[0] == 0 || c[0] == 1 && cut
		changes := slices.Min(c) < slices.Max(c) || c[0] == 0 && cut // each frame may be a tag's first
		return starts && changes && c.misfit(line) < 0
	})
}

// changeWithTags reports whether the names change, other than in their numbers, only where the tags do.
func changeWithTags(names []frameName, line timeline) bool {
	for i := 1; i < len(names); i++ {
		if !line.edges[i] && names[i].shape() != names[i-1].shape() {
			return false
		}
	}
	return true
}

// lackATag reports whether one name holds its frame's tag and another does not. A tag that the last
// name holds too may be a part of the title.
func lackATag(names []frameName) bool {
	last := names[len(names)-1]
	holds, lacks := false, false
	for _, n := range names {
		holds = holds || slices.ContainsFunc(n.tags, func(t *tag) bool { return n.shows(t) && !last.shows(t) })
		lacks = lacks || len(n.tags) > 0 && !slices.ContainsFunc(n.tags, n.shows)
	}
	return holds && lacks
}

// holdNoCount reports whether the bare names differ in their tags at most.
func holdNoCount(names []frameName, line timeline) bool {
	repeats, alike := false, true
	for i := 1; i < len(names); i++ {
		same := names[i].bare == names[i-1].bare
		if !same && !line.edges[i] {
			return false
		}
		repeats = repeats || !line.edges[i]
		alike = alike && (same || names[i].withoutTag() == names[i-1].withoutTag())
	}
	return repeats || alike
}
