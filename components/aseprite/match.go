package aseprite

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const wholeSprite = "export all frames of one sprite, with Ignore Empty, Split Tags and Split Grid off"

var (
	// stockEnd is the end of Aseprite's default name for frame 0, or for frame 1 if that was dropped.
	// A sprite that was never saved has an empty extension.
	stockEnd = regexp.MustCompile(` [01]\.(aseprite|ase|)$`)
	zero     = regexp.MustCompile(`(^|\D)0+(\D|$)`)
)

// isAtlas reports whether the frames are of several sprites, with no tag or user data to be misplaced.
// They are if their sizes differ, or if each has a name of its own and one of those has no number.
func (e *export) isAtlas() bool {
	hasData := func(l layer) bool { return slices.ContainsFunc(l.Cels, func(c celData) bool { return c.Data != "" }) }
	if len(e.Tags) > 0 || slices.ContainsFunc(e.Layers, hasData) {
		return false
	}
	return slices.ContainsFunc(e.frames, func(f frame) bool { return f.Sprite != e.frames[0].Sprite }) ||
		len(e.frames) > 1 && !repeatsName(e.frames) && slices.ContainsFunc(ownParts(e.frames), lacksNumber)
}

// match checks that each run is the sprite's frames, in order. Tags, cels and slices count in the
// sprite, and several export options drop or repeat frames without changing those numbers.
func (e *export) match(runs []run) error {
	for i, f := range e.frames {
		if f.isGridCell(e.frames[max(i-1, 0)]) {
			return fmt.Errorf("%v is a cell of a grid, not a whole frame; export with Split Grid off", f)
		}
		if first := e.frames[0].Sprite; f.Sprite != first {
			return fmt.Errorf("%v is from a %dx%d sprite, and frame 0 from a %dx%d one; %s", f, f.Sprite.W, f.Sprite.H, first.W, first.H, wholeSprite)
		}
	}
	inner := make([]*tag, len(e.frames)) // the shortest tag on each frame, which is the one in its name
	shortest := slices.MinFunc(runs, func(a, b run) int { return len(a.frames) - len(b.frames) }).frames
	for _, t := range e.Tags {
		if t.to >= len(shortest) {
			return fmt.Errorf("%v: the sprite ends at %v; %s", t, shortest[len(shortest)-1], wholeSprite)
		}
		for i := t.from; i <= t.to; i++ {
			if inner[i] == nil || t.to-t.from < inner[i].to-inner[i].from {
				inner[i] = &t
			}
		}
	}
	start := ownParts(runs[0].frames)[0]
	stock := len(start) == 1 && stockEnd.MatchString(e.frames[0].Filename)
	ways := []numbering{{}, {inTag: true}, {first: 1}, {first: 1, inTag: true}}
	if stock || zero.MatchString(start) {
		ways = ways[:2]
	}
	furthest := 0 // the way that fits longest is the one to blame a frame by
	for _, way := range ways {
		i := way.misfit(runs, inner, stock)
		if i < 0 {
			return nil
		}
		furthest = max(furthest, i)
	}
	return fmt.Errorf("%v cannot be matched to that frame of the sprite by its name; %s, Tags and Layers ticked under Meta, "+
		"and the default Item Filename; with Split Layers, name each layer differently; and do not sort the keys", e.frames[furthest], wholeSprite)
}

// numbering is a way in which Item Filename can count the frames.
type numbering struct {
	first int
	inTag bool // it starts again in each tag
}

// misfit returns the first frame of the sheet whose name does not hold its number, or -1. It looks for
// the digits anywhere, so that it need not guess which others are a title, a tag or a duration.
//
// Custom names that repeat or have no digits are not numbered. They must only keep to their tag.
func (n numbering) misfit(runs []run, inner []*tag, stock bool) int {
	for _, r := range runs {
		repeats := !stock && repeatsName(r.frames)
		for i, own := range ownParts(r.frames) {
			name, t, place := r.frames[i].Filename, inner[i], i
			if n.inTag && t != nil {
				place -= t.from
			}
			fits := strings.Contains(own, strconv.Itoa(n.first+place))
			switch {
			case t != nil && strings.Contains(name, t.Name) && (repeats || t.from == t.to || lacksNumber(own)):
				fits = true // Aseprite does not number a split tag of one frame
			case repeats || own == "" || lacksNumber(own) && !strings.Contains(name, ".ase"):
				fits = t == nil || i == t.from || !strings.Contains(r.frames[i-1].Filename, t.Name)
			}
			if !fits {
				return r.frames[i].index
			}
		}
	}
	return -1
}

// ownParts returns the frames' names without the start and the end that all of them share.
func ownParts(frames []frame) []string {
	first := frames[0].Filename
	start, end := len(first), len(first)
	for _, f := range frames {
		for !strings.HasPrefix(f.Filename, first[:start]) {
			start--
		}
		for !strings.HasSuffix(f.Filename, first[len(first)-end:]) {
			end--
		}
	}
	parts := make([]string, len(frames))
	for i, f := range frames {
		parts[i] = f.Filename[start:max(start, len(f.Filename)-end)]
	}
	return parts
}

func lacksNumber(name string) bool { return !strings.ContainsAny(name, "0123456789") }

// repeatsName reports whether two neighbours have the same name.
func repeatsName(frames []frame) bool {
	for i := 1; i < len(frames); i++ {
		if frames[i].Filename == frames[i-1].Filename {
			return true
		}
	}
	return false
}
