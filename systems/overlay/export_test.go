package overlay

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Without a display Ebitengine can neither take a key nor give back a pixel, so these stand in.

// SetKeyboard replaces the keyboard of a wrapped game.
func SetKeyboard(wrapped ebiten.Game, pressed func(ebiten.Key) bool) {
	wrapped.(*overlay).devices.pressed = pressed
}

// SetInputChanged replaces the test for any press or release.
func SetInputChanged(wrapped ebiten.Game, changed func() bool) {
	wrapped.(*overlay).devices.changed = changed
}

// SetTyping replaces the keys that are held and the letters that are typed.
func SetTyping(wrapped ebiten.Game, held *[]ebiten.Key, typed *string) {
	d := &wrapped.(*overlay).devices
	d.held = func(keys []ebiten.Key) []ebiten.Key { return append(keys, *held...) }
	d.typed = func(letters []rune) []rune { return append(letters, []rune(*typed)...) }
}

// Press begins a click or touch in the next tick, at a position on the game's screen.
func Press(wrapped ebiten.Game, x, y float64, down func() bool) {
	pending := true
	wrapped.(*overlay).devices.press = func() (press, bool) {
		began := pending
		pending = false
		return press{x, y, down}, began
	}
}

// Find returns the window's pixel at which a text was last shown.
func Find(t testing.TB, wrapped ebiten.Game, label string) (x, y float64) {
	t.Helper()
	p := wrapped.(*overlay).inspector.currentPage()
	for _, text := range p.texts {
		if string(text.letters) == label {
			return p.grid.x(float64(text.column) + 0.5), p.grid.y(text.row + 0.5)
		}
	}
	t.Fatalf("%q is not shown", label)
	return 0, 0
}

// Panels returns the window's pixels that the inspector covers.
func Panels(wrapped ebiten.Game) (panels []image.Rectangle) {
	p := wrapped.(*overlay).inspector.currentPage()
	for _, panel := range p.panels {
		panels = append(panels, p.grid.inPixels(panel))
	}
	return panels
}

// Readings counts the snapshots taken since the inspector was shown.
func Readings(wrapped ebiten.Game) int { return wrapped.(*overlay).inspector.readings }

// LayOut does all that drawing does before it needs the graphics card.
func LayOut(wrapped ebiten.Game, width, height int) *page {
	in := wrapped.(*overlay).inspector
	window := extent{float64(width), float64(height)}
	in.setGrid(newGrid(image.Pt(width, height), window, window))
	return in.currentPage()
}

// Screen returns what a wrapped game shows on a screen of so many pixels, as text. A bar is _ where
// it is empty, = where it is filled, ~ in a window, ' at a frame and | at the playhead. It fails the
// test if anything is outside the panels, or if a letter is on another or on a bar.
func Screen(t testing.TB, wrapped ebiten.Game, width, height int) string {
	t.Helper()
	return asText(t, LayOut(wrapped, width, height))
}

// PhoneScreen is Screen with three pixels to each device-independent one, and a game of the phone's shape.
func PhoneScreen(t testing.TB, wrapped ebiten.Game, width, height int) string {
	t.Helper()
	in := wrapped.(*overlay).inspector
	window := extent{float64(width), float64(height)}
	in.setGrid(newGrid(image.Pt(3*width, 3*height), window, window))
	return asText(t, in.currentPage())
}

func asText(t testing.TB, p *page) string {
	t.Helper()
	width, height := p.grid.pixels.X, p.grid.pixels.Y
	grid := make([][]rune, p.grid.size.Y)
	for y := range grid {
		grid[y] = []rune(strings.Repeat(" ", p.grid.size.X))
	}
	at := func(x, y int) *rune {
		panels := 0
		for _, panel := range p.panels {
			if image.Pt(x, y).In(panel.Intersect(image.Rectangle{Max: p.grid.size})) {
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
			*at(x, int(b.row)) = signs[b.colour]
		}
	}
	for _, text := range p.texts {
		for i, r := range text.letters {
			old := at(text.column+i, int(text.row))
			if *old != ' ' || r != continued && p.alphabet.shapeOf(r).cells == 0 {
				t.Fatalf("at %dx%d, %q of %q is over %q, or is not in the font", width, height, r, string(text.letters), *old)
			}
			*old = r
		}
	}
	var out strings.Builder
	for _, row := range grid {
		row = slices.DeleteFunc(row, func(r rune) bool { return r == continued })
		out.WriteString(string(row) + "\n")
	}
	return out.String()
}
