package view

import (
	"image"

	"github.com/toki/toki/example/arena"
)

// The sides of the smallest screen, in the game's pixels.
const ShortSide, LongSide = 270, 480

// Screen says where things are, so that drawing and touching agree.
type Screen struct {
	Width, Height float64
	Touch         bool // the player uses fingers, not keys
}

// Fit gives the screen the shape of a window. The short side is always the same, so that letters are
// as large on an upright phone as on one that is turned.
func (s *Screen) Fit(width, height int) {
	long := ShortSide * max(width, height) / max(min(width, height), 1)
	s.Width = float64(min(max(long, LongSide), arena.Width))
	s.Height = ShortSide
	if height > width {
		s.Width, s.Height = s.Height, s.Width
	}
}

func (s Screen) upright() bool { return s.Height > s.Width }

// Button is a round touch control.
type Button struct {
	Centre arena.Vec
	Radius float64
}

// Covers reports whether a finger is on b. It is generous, since the player is looking at the hero.
func (b Button) Covers(p arena.Vec) bool { return p.Distance(b.Centre) <= b.Radius+6 }

// Pad is the touch controls.
type Pad struct{ Stick, Sword, Dash, Slow, Pause, Inspect Button }

// Pad puts the stick under the left thumb, and the actions under the right.
func (s Screen) Pad() Pad {
	return Pad{
		Stick: Button{arena.Vec{X: 62, Y: s.Height - 62}, 44},
		Sword: Button{arena.Vec{X: s.Width - 42, Y: s.Height - 48}, 28},
		Dash:  Button{arena.Vec{X: s.Width - 104, Y: s.Height - 38}, 21},
		Slow:  Button{arena.Vec{X: s.Width - 38, Y: s.Height - 110}, 21},
		Pause: Button{arena.Vec{X: 24, Y: 44}, 18},

		Inspect: Button{arena.Vec{X: 32, Y: 100}, 24}, // only beside a menu
	}
}

// The parts of a menu's panel: its width, and the room above and below the choices.
const panelWidth, panelHead, panelFoot = 190, 69, 22

func (s Screen) rowHeight() int {
	if s.Touch {
		return 30
	}
	return 16
}

// panel returns where a menu comes to rest.
func (s Screen) panel(m *arena.Menu) image.Rectangle {
	height := panelHead + s.rowHeight()*len(m.Choices) + panelFoot
	corner := image.Pt(int(s.Width)-panelWidth, int(s.Height)-height-keyRow).Div(2)
	return image.Rect(0, 0, panelWidth, height).Add(corner)
}

func (s Screen) row(m *arena.Menu, i int) image.Rectangle {
	corner := s.panel(m).Min.Add(image.Pt(20, panelHead+i*s.rowHeight()))
	return image.Rect(0, 0, panelWidth-40, s.rowHeight()).Add(corner)
}

// ChoiceAt returns the line of a menu that is at p, or "" if there is none.
func (s Screen) ChoiceAt(m *arena.Menu, p arena.Vec) arena.Choice {
	for i, choice := range m.Choices {
		if image.Pt(int(p.X), int(p.Y)).In(s.row(m, i)) {
			return choice
		}
	}
	return ""
}
