package overlay

import (
	"image"
	"math"
)

// grid divides the window into cells of one letter each.
type grid struct {
	pixels, cell image.Point
	size         image.Point // in cells
	game         extent      // the game's screen, for its shape
	phone        bool        // what can be tapped has to fit a finger
}

// newGrid takes the window's size both in pixels and in device-independent ones. Letters grow with a
// large window, and never shrink below a size that reads.
func newGrid(pixels image.Point, window, game extent) grid {
	density := 1.0
	if window.width >= 1 {
		density = float64(pixels.X) / window.width
	}
	scale := max(1, density, min(float64(pixels.X)/1200, float64(pixels.Y)/675))
	width := int(math.Round(7 * scale))
	cell := image.Pt(width, 2*width)
	return grid{
		pixels: pixels,
		cell:   cell,
		size:   image.Pt(pixels.X/cell.X, pixels.Y/cell.Y),
		game:   game,
		phone:  density > 1.1 && min(window.width, window.height) < 500,
	}
}

// buttonRows is the height of a thing that can be clicked or tapped.
func (g grid) buttonRows() int {
	if g.phone {
		return 2
	}
	return 1
}

// x returns the pixel at which a column starts. The margins share what the columns leave over.
func (g grid) x(column float64) float64 {
	spare := g.pixels.X - g.size.X*g.cell.X
	return math.Round(float64(spare/2) + column*float64(g.cell.X))
}

// y returns the pixel at which a row starts. The rows share what they leave over.
func (g grid) y(row float64) float64 {
	return math.Floor(row * float64(g.pixels.Y) / float64(max(g.size.Y, 1)))
}

// inPixels converts an area of cells. One at the side of the grid takes in the margin there.
func (g grid) inPixels(cells image.Rectangle) image.Rectangle {
	r := image.Rect(
		int(g.x(float64(cells.Min.X))), int(g.y(float64(cells.Min.Y))),
		int(g.x(float64(cells.Max.X))), int(g.y(float64(cells.Max.Y))),
	)
	if cells.Min.X == 0 {
		r.Min.X = 0
	}
	if cells.Max.X == g.size.X {
		r.Max.X = g.pixels.X
	}
	return r
}

// shareOf returns how much of the window's width and height an area takes.
func (g grid) shareOf(cells image.Rectangle) extent {
	r := g.inPixels(cells)
	return extent{float64(r.Dx()) / float64(g.pixels.X), float64(r.Dy()) / float64(g.pixels.Y)}
}

// gameRows returns how many rows the game's picture takes when it is so many columns wide.
func (g grid) gameRows(columns int) int {
	if g.game.empty() || g.size.Y == 0 {
		return g.size.Y
	}
	height := float64(g.inPixels(image.Rect(0, 0, columns, 1)).Dx()) * g.game.height / g.game.width
	return int(math.Ceil(height * float64(g.size.Y) / float64(g.pixels.Y)))
}

// narrowed takes off the columns that a game of so many rows cannot fill, down to the least.
func (g grid) narrowed(columns, least, rows int) int {
	for columns > least && g.gameRows(columns-1) > rows {
		columns--
	}
	return columns
}
