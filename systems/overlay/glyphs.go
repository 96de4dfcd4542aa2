package overlay

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// glyphs is a picture of each letter that has been drawn, at one size.
type glyphs struct {
	alphabet *alphabet
	cell     image.Point
	images   map[rune]*ebiten.Image
}

func newGlyphs(a *alphabet, cell image.Point) *glyphs {
	return &glyphs{alphabet: a, cell: cell, images: map[rune]*ebiten.Image{}}
}

func (g *glyphs) image(r rune) *ebiten.Image {
	if g.images[r] == nil {
		g.images[r] = ebiten.NewImageFromImage(g.render(r))
	}
	return g.images[r]
}

// render leaves a letter blank if its outline is damaged, which is no reason to stop a game.
func (g *glyphs) render(r rune) image.Image {
	s := g.alphabet.shapeOf(r)
	img := image.NewRGBA(image.Rect(0, 0, s.cells*g.cell.X, g.cell.Y))
	face, err := opentype.NewFace(s.font, &opentype.FaceOptions{Size: s.em * float64(g.cell.X), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return img
	}
	baseline := fixed.P(0, g.cell.Y*11/14)
	if bounds, mask, at, _, ok := face.Glyph(baseline, r); ok {
		draw.DrawMask(img, bounds, image.White, image.Point{}, mask, at, draw.Over)
	}
	return img
}
