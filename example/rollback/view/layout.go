package view

import "image"

// The sizes of a button of the pad, of the meter between two buttons, and of a button in the row of saves.
const cell, meterWidth, saveWidth = 36, 108, 86

// Layout says where things are, so that drawing and touching agree.
type Layout struct {
	Size image.Point

	goal        image.Point
	peers       [2]image.Point
	verdict     image.Point // the middle of its top
	lag, jitter image.Point // each a meter between two buttons
	buttons     []button
}

type button struct {
	controls   Controls
	label, key string // a button with no label is not drawn
	area       image.Rectangle
}

var wide, upright = wideLayout(), uprightLayout()

// Fit returns the layout for a window: the peers side by side, or on an upright phone one above the other.
func Fit(width, height int) Layout {
	if height > width {
		return upright
	}
	return wide
}

func wideLayout() Layout {
	l := Layout{
		Size:    image.Pt(560, 353),
		goal:    image.Pt(16, 7),
		peers:   [2]image.Point{{16, 42}, {288, 42}},
		verdict: image.Pt(280, 238),
		lag:     image.Pt(190, 272),
		jitter:  image.Pt(190, 310),
	}
	l.addButtons(image.Pt(16, 238), image.Pt(436, 238), image.Pt(287, 2))
	return l
}

func uprightLayout() Layout {
	l := Layout{
		Size:    image.Pt(280, 674),
		goal:    image.Pt(12, 4),
		peers:   [2]image.Point{{12, 72}, {12, 262}},
		verdict: image.Pt(140, 452),
		lag:     image.Pt(50, 484),
		jitter:  image.Pt(50, 522),
	}
	l.addButtons(image.Pt(12, 562), image.Pt(160, 562), image.Pt(11, 33))
	return l
}

func (l *Layout) addButtons(pad, actions, saves image.Point) {
	square := func(corner image.Point, x, y int) image.Rectangle { return box(corner.Add(image.Pt(x, y)), cell, cell) }
	l.buttons = []button{
		{Up, "^", "W", square(pad, cell, 0)},
		{Left, "<", "A", square(pad, 0, cell)},
		{Right, ">", "D", square(pad, 2*cell, cell)},
		{Down, "v", "S", square(pad, cell, 2*cell)},
		{Up | Left, "", "", square(pad, 0, 0)},
		{Up | Right, "", "", square(pad, 2*cell, 0)},
		{Down | Left, "", "", square(pad, 0, 2*cell)},
		{Down | Right, "", "", square(pad, 2*cell, 2*cell)},
		{Rewind, "Hold to rewind", "R", box(actions, 3*cell, 44)},
		{Dash, "Dash", "Space", box(actions.Add(image.Pt(0, 48)), 3*cell, 60)},
		{Save, "Quick-save", "K", box(saves, saveWidth, cell)},
		{Load, "Quick-load", "L", box(saves.Add(image.Pt(saveWidth, 0)), saveWidth, cell)},
		{Drop, "Drop red", "X", box(saves.Add(image.Pt(2*saveWidth, 0)), saveWidth, cell)},
		{LessLag, "-", "1", square(l.lag, 0, 0)},
		{MoreLag, "+", "2", square(l.lag, cell+meterWidth, 0)},
		{LessJitter, "-", "3", square(l.jitter, 0, 0)},
		{MoreJitter, "+", "4", square(l.jitter, cell+meterWidth, 0)},
	}
}

// ControlsAt returns the controls that a finger at p works.
func (l Layout) ControlsAt(p image.Point) Controls {
	for _, b := range l.buttons {
		if p.In(b.area) {
			return b.controls
		}
	}
	return 0
}

func box(corner image.Point, width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height).Add(corner)
}
