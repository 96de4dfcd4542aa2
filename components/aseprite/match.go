package aseprite

import (
	"fmt"
	"image"
	"slices"
)

const wholeSprite = "export all frames of one sprite, with Ignore Empty, Split Tags and Split Layers off"

// match checks that the exported frames are the sprite's frames, in order. Tags and cels count in
// the sprite, and several export options drop or repeat frames without changing those numbers.
//
// It reports an atlas: the pictures of several sprites, with no tag or user data to be misplaced.
func (e *export) match() (atlas bool, err error) {
	for _, check := range []func() error{e.matchRanges, e.checkSpans, e.matchGrid} {
		if err := check(); err != nil {
			return false, err
		}
	}
	names := e.frameNames()
	if len(e.tags) > 0 || len(e.marks) > 0 {
		if err := e.matchNames(names); err != nil {
			return false, err
		}
		return false, e.matchSizes()
	}
	if _, other := e.twoSizes(); other >= 0 {
		return true, nil
	}
	if err := e.matchOrder(names); err != nil {
		return false, err
	}
	return e.hasStill(names), nil
}

func (e *export) matchRanges() error {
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
	return nil
}

// matchGrid catches Split Grid, which writes each cell under its frame's name. It gives the cell's
// size as the sprite's, and yet places the cell where it was in the whole.
func (e *export) matchGrid() error {
	for i, f := range e.frames {
		if f.Sprite == (size{}) || f.Sprite != (size{W: f.InSprite.W, H: f.InSprite.H}) {
			continue
		}
		outside := !f.InSprite.bounds().Overlaps(image.Rect(0, 0, f.Sprite.W, f.Sprite.H))
		moved := i > 0 && f.Filename != "" && f.Filename == e.frames[i-1].Filename &&
			f.InSprite != e.frames[i-1].InSprite && f.InSprite.bounds().Size() == e.frames[i-1].InSprite.bounds().Size()
		if outside || moved {
			return fmt.Errorf("%s is a cell of a grid, not a whole frame; export with Split Grid off", label("frame", i, f.Filename))
		}
	}
	return nil
}

// matchNames catches the shifts that leave every tag in range. A frame's name usually holds its
// number, counted in the sprite or in its tag, and that has to agree with its place in the list.
func (e *export) matchNames(names []frameName) error {
	i := e.misplaced(names)
	if i < 0 {
		return nil
	}
	return fmt.Errorf("%s cannot be matched to its pictures: by its name, %s is not frame %d of the sprite; "+
		"%s and the default Item Filename, and do not sort the keys or split by grid",
		e.affected(i), label("frame", i, e.frames[i].Filename), i, wholeSprite)
}

// matchOrder is all that a sheet without tags or user data needs: gaps shift nothing there.
func (e *export) matchOrder(names []frameName) error {
	last := -1
	for i, n := range names {
		if !n.stock || !n.endsInNumber() || e.repeatsCustomName(names, i) {
			continue
		}
		number, _ := lastNumber(n.stem)
		if number <= last {
			return fmt.Errorf("%s comes after number %d, so the frames are not one animation; %s and Tags ticked under Meta, "+
				"and do not sort the keys or split by grid", label("frame", i, e.frames[i].Filename), last, wholeSprite)
		}
		last = number
	}
	return nil
}

// hasStill reports whether one of several frames is a sprite by itself, as its default name shows
// by having no number. Names that repeat, or are counted elsewhere, are not the default ones.
func (e *export) hasStill(names []frameName) bool {
	still := false
	for i, n := range names {
		if e.repeatsCustomName(names, i) {
			return false
		}
		still = still || n.stock && !n.other && !n.endsInNumber()
	}
	return still && len(names) > 1 && len(e.counters(names, e.timeline())) == 0
}

// matchSizes catches a sheet of several sprites whose names give nothing away.
func (e *export) matchSizes() error {
	first, other := e.twoSizes()
	if other < 0 {
		return nil
	}
	a, b := e.frames[first], e.frames[other]
	return fmt.Errorf("%s cannot be matched to its pictures: %s is from a %dx%d sprite and frame %d from a %dx%d one; %s",
		e.affected(other), label("frame", other, b.Filename), b.Sprite.W, b.Sprite.H, first, a.Sprite.W, a.Sprite.H, wholeSprite)
}

// twoSizes returns the first frame that gives its sprite's size, and the first that gives another or -1.
func (e *export) twoSizes() (first, other int) {
	first = slices.IndexFunc(e.frames, func(f frame) bool { return f.Sprite != size{} })
	other = slices.IndexFunc(e.frames, func(f frame) bool { return f.Sprite != size{} && f.Sprite != e.frames[first].Sprite })
	return first, other
}

// repeatsCustomName reports whether a neighbour has the same name, which then holds no frame number.
// A default name does hold one, so there it is the frame that is repeated.
func (e *export) repeatsCustomName(names []frameName, i int) bool {
	name := e.frames[i].Filename
	repeats := i > 0 && e.frames[i-1].Filename == name || i+1 < len(e.frames) && e.frames[i+1].Filename == name
	return repeats && !names[i].follows(names[0])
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
