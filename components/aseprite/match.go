package aseprite

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

const wholeSprite = "export all frames of one sprite, with Ignore Empty, Split Tags and Split Layers off"

// match checks that the exported frames are the sprite's frames, in order. Tags and cels count in
// the sprite, and several export options drop or repeat frames without changing those numbers.
func (e *export) match() error {
	for _, t := range e.tags {
		if t.to >= len(e.frames) {
			return fmt.Errorf("%v: the sheet ends at frame %d; %s", t, len(e.frames)-1, wholeSprite)
		}
	}
	for _, m := range e.marks {
		if m.frame < 0 || m.frame >= len(e.frames) {
			return fmt.Errorf("layer %.80q: the user data %.80q is on frame %d, but the sheet has frames 0 to %d; %s",
				m.layer, m.name, m.frame, len(e.frames)-1, wholeSprite)
		}
	}
	if len(e.tags) == 0 && len(e.marks) == 0 {
		return e.matchOrder()
	}
	if err := e.matchNames(); err != nil {
		return err
	}
	return e.matchSizes()
}

// matchNames catches the shifts that leave every tag in range. A frame's name usually ends in its
// number, counted in the sprite or in its tag, and that has to agree with its place in the list.
func (e *export) matchNames() error {
	if len(e.frames) == 1 {
		return nil // a lone frame is not numbered, so any digits belong to the sprite's title
	}
	reach := map[int]int{}     // from a frame to the furthest end of a tag that starts there
	lone := map[int][]string{} // the tags that hold only that frame
	for _, t := range e.tags {
		reach[t.from] = max(reach[t.from], t.to)
		if t.from == t.to {
			lone[t.from] = append(lone[t.from], t.name)
		}
	}
	// Custom names may count from 1. Aseprite's own never do, so there a 1 means that frame 0 is gone.
	base := 0
	if first := parseName(e.frames[0].Filename); first.numbered && first.number == 1 && !first.stock {
		base = 1
	}
	for i, f := range e.frames {
		name := parseName(f.Filename)
		// Aseprite leaves the number off a sprite or split tag of one frame, which is then frame 0.
		if !name.numbered && !name.stock || e.sharesName(i) || name.endsInAny(lone[i]) {
			continue
		}
		start := i - (name.number - base)
		if end, ok := reach[start]; start == 0 || ok && start <= i && i <= end {
			continue
		}
		return fmt.Errorf("%s cannot be matched to its pictures: by its name, %s is not frame %d of the sprite; "+
			"%s and the default Item Filename, and do not sort the keys", e.affected(i), label("frame", i, f.Filename), i, wholeSprite)
	}
	return nil
}

// matchOrder is all that a sheet without tags or user data needs: gaps shift nothing there.
func (e *export) matchOrder() error {
	last := -1
	for i, f := range e.frames {
		name := parseName(f.Filename)
		if !name.stock || !name.numbered || e.sharesName(i) {
			continue
		}
		if name.number <= last {
			return fmt.Errorf("%s comes after number %d, so the frames are not one animation; %s and Tags ticked under Meta, "+
				"and do not sort the keys", label("frame", i, f.Filename), last, wholeSprite)
		}
		last = name.number
	}
	return nil
}

// matchSizes catches a sheet of several sprites whose names give nothing away.
func (e *export) matchSizes() error {
	first := e.frames[0].Sprite
	for i, f := range e.frames {
		if f.Sprite != first && f.Sprite != (size{}) && first != (size{}) {
			return fmt.Errorf("%s cannot be matched to its pictures: %s is from a %dx%d sprite and frame 0 from a %dx%d one; %s",
				e.affected(i), label("frame", i, f.Filename), f.Sprite.W, f.Sprite.H, first.W, first.H, wholeSprite)
		}
	}
	return nil
}

// sharesName reports whether a neighbour has the same name, in which case it holds no frame number.
func (e *export) sharesName(i int) bool {
	name := e.frames[i].Filename
	return i > 0 && e.frames[i-1].Filename == name || i+1 < len(e.frames) && e.frames[i+1].Filename == name
}

// affected names something that a misplaced i-th frame puts in doubt.
func (e *export) affected(i int) string {
	for _, t := range e.tags {
		if t.to >= i {
			return t.String()
		}
	}
	if len(e.tags) > 0 {
		return e.tags[len(e.tags)-1].String()
	}
	return fmt.Sprintf("the user data of layer %.80q", e.marks[0].layer)
}

// frameName is a frame's name, taken apart.
type frameName struct {
	stem     string // without the extension
	stock    bool   // it has the extension of a sprite file, as Aseprite's default names do
	numbered bool
	number   int // that the stem ends in
}

func parseName(name string) frameName {
	n := frameName{stem: name}
	// In "walk.3" the digits are the number, not an extension.
	if ext := strings.ToLower(path.Ext(name)); strings.ContainsAny(ext, "abcdefghijklmnopqrstuvwxyz") {
		n.stem = strings.TrimSuffix(name, path.Ext(name))
		n.stock = ext == ".aseprite" || ext == ".ase"
	}
	digits := n.stem[len(strings.TrimRight(n.stem, "0123456789")):]
	if number, err := strconv.Atoi(digits); err == nil {
		n.numbered, n.number = true, number
	}
	return n
}

// endsInAny tells the 2 of a tag named "floor2" from a frame number.
func (n frameName) endsInAny(tags []string) bool {
	for _, t := range tags {
		if rest, ok := strings.CutSuffix(n.stem, t); ok && (!n.stock || strings.HasSuffix(rest, "#")) {
			return true
		}
	}
	return false
}
