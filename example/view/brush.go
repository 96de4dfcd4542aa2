package view

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

// The colours of the sprites.
var (
	ink    = color.NRGBA{0x17, 0x12, 0x1f, 0xff}
	white  = color.NRGBA{0xfb, 0xf7, 0xea, 0xff}
	steel  = color.NRGBA{0x8c, 0x98, 0xb8, 0xff}
	stone  = color.NRGBA{0x41, 0x3c, 0x58, 0xff}
	gold   = color.NRGBA{0xff, 0xe5, 0x80, 0xff}
	flame  = color.NRGBA{0xed, 0x94, 0x3a, 0xff}
	red    = color.NRGBA{0xde, 0x44, 0x50, 0xff}
	ice    = color.NRGBA{0x9b, 0xe4, 0xf2, 0xff}
	blue   = color.NRGBA{0x45, 0x83, 0xd8, 0xff}
	green  = color.NRGBA{0xbc, 0xee, 0x7c, 0xff}
	violet = color.NRGBA{0xd2, 0xa0, 0xea, 0xff}
)

// plain leaves a picture as it is.
var plain ebiten.ColorScale

func fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * min(max(opacity, 0), 1))
	return c
}

// stretch draws a picture scaled and tinted, on whole pixels.
func (v *View) stretch(img *ebiten.Image, x, y, scaleX, scaleY float64, c color.Color) {
	var tint ebiten.ColorScale
	tint.ScaleWithColor(c)
	v.draw(img, x, y, scaleX, scaleY, tint)
}

func (v *View) draw(img *ebiten.Image, x, y, scaleX, scaleY float64, tint ebiten.ColorScale) {
	op := ebiten.DrawImageOptions{ColorScale: tint}
	op.GeoM.Scale(scaleX, scaleY)
	op.GeoM.Translate(math.Round(x), math.Round(y))
	v.target.DrawImage(img, &op)
}

func (v *View) rect(x, y, w, h float64, c color.Color) {
	v.stretch(v.pixel, x, y, math.Round(w), math.Round(h), c)
}

func (v *View) panel(x, y, w, h float64) {
	v.rect(x-2, y-2, w+4, h+4, ink)
	v.rect(x-1, y-1, w+2, h+2, steel)
	v.rect(x, y, w, h, color.NRGBA{0x2b, 0x26, 0x44, 0xff})
}

func (v *View) meter(x, y, w, full float64, c color.Color) {
	v.rect(x-1, y-1, w+2, 4, ink)
	v.rect(x, y, w, 2, stone)
	v.rect(x, y, w*full, 2, c)
}

// cel draws a picture of a sprite with its anchor at a place on the screen.
func (v *View) cel(s *art.Sprite, index int, at arena.Vec, mirror bool, tint ebiten.ColorScale) {
	if v.sheets[s] == nil {
		v.sheets[s] = ebiten.NewImageFromImage(s.Image)
	}
	cel := s.Sheet.Cels[index]
	corner, scaleX := cel.Offset.Sub(s.Anchor), 1.0
	if mirror {
		scaleX = -1
	}
	img := v.sheets[s].SubImage(cel.Bounds).(*ebiten.Image)
	v.draw(img, at.X+scaleX*float64(corner.X), at.Y+float64(corner.Y), scaleX, 1, tint)
}

// radial makes a white picture whose opacity depends on the distance from its middle: 0 there, and 1
// at the nearest edge and beyond. The opacity comes in bands, to suit the pixel art.
func radial(w, h int, opacity func(r float64) float64) *ebiten.Image {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			r := min(math.Hypot(float64(2*x+1-w)/float64(w), float64(2*y+1-h)/float64(h)), 1)
			img.SetNRGBA(x, y, fade(color.NRGBA{0xff, 0xff, 0xff, 0xff}, math.Round(12*opacity(r))/12))
		}
	}
	return ebiten.NewImageFromImage(img)
}
