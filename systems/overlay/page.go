package overlay

import (
	"image"
	"image/color"
	"slices"

	"github.com/yohamta/donburi"
)

// page is what the overlay shows, on a grid of letters. The painter turns it into pixels.
type page struct {
	grid     grid
	alphabet *alphabet
	world    donburi.World // for the names of entities; may be nil

	stage   image.Rectangle // left for the game; empty if the panels lie over it
	sheer   bool            // the game has to show through the panels
	panels  []image.Rectangle
	buttons []button
	boxes   []box
	texts   []text
}

// button is an area that can be clicked or tapped.
type button struct {
	area   image.Rectangle
	raised bool // is drawn as a button
	do     func()
}

// box is a part of a bar. Its ends are in columns, and may fall within one.
type box struct {
	row      float64
	from, to float64
	height   float64 // as a share of the row's
	colour   color.NRGBA
}

type text struct {
	column  int
	row     float64 // between two on a line that is two rows high
	letters []rune  // one for each cell
	colour  color.NRGBA
}

var (
	ground = color.NRGBA{0x0c, 0x0e, 0x16, 0xff}
	plate  = color.NRGBA{0x22, 0x27, 0x39, 0xff}
	track  = color.NRGBA{0x33, 0x3a, 0x50, 0xff}
	dim    = color.NRGBA{0x9a, 0xa4, 0xbe, 0xff}
	plain  = color.NRGBA{0xf0, 0xf2, 0xf8, 0xff}
	blue   = color.NRGBA{0x6c, 0xc4, 0xff, 0xff}
	green  = color.NRGBA{0x74, 0xdc, 0x8c, 0xff}
	amber  = color.NRGBA{0xff, 0xc8, 0x5c, 0xff}
	pink   = color.NRGBA{0xff, 0x7c, 0x9c, 0xff}
)

// hit reports whether a pixel of the window is on a panel, and returns what the button there does, if
// there is one.
func (p *page) hit(pixel image.Point) (do func(), onPanel bool) {
	covers := func(cells image.Rectangle) bool { return pixel.In(p.grid.inPixels(cells)) }
	for _, b := range p.buttons {
		if covers(b.area) {
			return b.do, true
		}
	}
	return nil, slices.ContainsFunc(p.panels, covers)
}
