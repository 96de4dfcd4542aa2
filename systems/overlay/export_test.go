package overlay

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Without a display Ebitengine can neither take a key nor give back a pixel, so these stand in.

// SetKeyboard replaces the keyboard of a wrapped game.
func SetKeyboard(wrapped ebiten.Game, pressed func(ebiten.Key) bool) {
	wrapped.(*overlay).pressed = pressed
}

// Readings counts the snapshots taken since the inspector was shown.
func Readings(wrapped ebiten.Game) int { return wrapped.(*overlay).inspector.readings }

// LayOut does all that drawing does before it needs the graphics card.
func LayOut(wrapped ebiten.Game, width, height int) *page {
	cell := cellFor(image.Pt(width, height), 1)
	return wrapped.(*overlay).inspector.layOut(image.Pt(width/cell.X, height/cell.Y))
}

// Screen returns what a wrapped game shows on a screen of so many pixels, as text. A bar is _ where
// it is empty, = where it is filled, ~ in a window, ' at a frame and | at the playhead. It fails the
// test if anything is outside the panels, or if a letter is on another or on a bar.
func Screen(t testing.TB, wrapped ebiten.Game, width, height int) string {
	t.Helper()
	p := LayOut(wrapped, width, height)
	grid := make([][]rune, p.size.Y)
	for y := range grid {
		grid[y] = []rune(strings.Repeat(" ", p.size.X))
	}
	at := func(x, y int) *rune {
		panels := 0
		for _, panel := range p.panels {
			if image.Pt(x, y).In(panel.Intersect(image.Rectangle{Max: p.size})) {
				panels++
			}
		}
		if panels != 1 {
			t.Fatalf("at %dx%d, column %d of row %d is in %d panels", width, height, x, y, panels)
		}
		return &grid[y][x]
	}
	signs := map[color.NRGBA]rune{track: '_', green: '=', pink: '~', amber: '\'', plain: '|'}
	for _, b := range p.boxes {
		for x := int(b.from); x < max(int(b.to), int(b.from)+1); x++ {
			*at(x, b.row) = signs[b.colour]
		}
	}
	for _, text := range p.texts {
		for i, r := range text.letters {
			old := at(text.at.X+i, text.at.Y)
			if *old != ' ' || !drawable(r) {
				t.Fatalf("at %dx%d, %q of %q is over %q, or is not in the font", width, height, r, string(text.letters), *old)
			}
			*old = r
		}
	}
	var out strings.Builder
	for _, row := range grid {
		out.WriteString(string(row) + "\n")
	}
	return out.String()
}
