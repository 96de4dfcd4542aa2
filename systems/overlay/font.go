package overlay

import (
	"image"
	"image/draw"
	"math"
	"sync"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Go Mono has Latin, Greek and Cyrillic letters, and needs no module that Ebitengine does not.
var typeface = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gomono.TTF)) })

func drawable(r rune) bool {
	if r >= ' ' && r <= '~' {
		return true
	}
	index, err := typeface().GlyphIndex(nil, r)
	return err == nil && index != 0 && unicode.IsPrint(r)
}

// glyphs is the font at one size.
type glyphs struct {
	cell   image.Point
	face   font.Face
	images map[rune]*ebiten.Image
}

// cellFor returns the size of a letter on a screen of so many pixels, each of which is 1/density of a
// device-independent one. Letters grow with a large window, and never shrink below a size that reads.
func cellFor(screen image.Point, density float64) image.Point {
	scale := max(1, density, min(float64(screen.X)/1200, float64(screen.Y)/675))
	width := int(math.Round(7 * scale))
	return image.Pt(width, 2*width)
}

func newGlyphs(cell image.Point) *glyphs {
	const advance = 0.6 // of Go Mono's letters, in ems
	options := &opentype.FaceOptions{Size: float64(cell.X) / advance, DPI: 72, Hinting: font.HintingFull}
	return &glyphs{cell: cell, face: must(opentype.NewFace(typeface(), options)), images: map[rune]*ebiten.Image{}}
}

func (g *glyphs) image(r rune) *ebiten.Image {
	if g.images[r] == nil {
		img := image.NewRGBA(image.Rectangle{Max: g.cell})
		if bounds, mask, at, _, ok := g.face.Glyph(fixed.P(0, g.cell.Y*11/14), r); ok {
			draw.DrawMask(img, bounds, image.White, image.Point{}, mask, at, draw.Over)
		}
		g.images[r] = ebiten.NewImageFromImage(img)
	}
	return g.images[r]
}

// must is for calls whose only input is the embedded font.
func must[T any](value T, err error) T {
	if err != nil {
		panic("toki: the overlay's font cannot be read: " + err.Error())
	}
	return value
}
