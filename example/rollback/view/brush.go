package view

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/basicfont"
)

var (
	ink    = color.RGBA{0x17, 0x12, 0x1f, 0xff}
	ground = color.RGBA{0x2b, 0x26, 0x44, 0xff}
	stone  = color.RGBA{0x41, 0x3c, 0x58, 0xff}
	steel  = color.RGBA{0xa4, 0xae, 0xc8, 0xff}
	white  = color.RGBA{0xfb, 0xf7, 0xea, 0xff}
	gold   = color.RGBA{0xff, 0xe5, 0x80, 0xff}
	flame  = color.RGBA{0xed, 0x94, 0x3a, 0xff}
	green  = color.RGBA{0xbc, 0xee, 0x7c, 0xff}
	violet = color.RGBA{0xd2, 0xa0, 0xea, 0xff}
	ice    = color.RGBA{0x9b, 0xe4, 0xf2, 0xff}
	teal   = color.RGBA{0x12, 0x4a, 0x52, 0xff}
	wine   = color.RGBA{0x7a, 0x1c, 0x30, 0xff}
	blue   = color.RGBA{0x5c, 0xa4, 0xff, 0xff}
	red    = color.RGBA{0xff, 0x62, 0x6e, 0xff}
)

// Where a text's x is along it, in halves of its width.
const left, centre, right = 0, 1, 2

const letterWidth, lineHeight = 7, 13

// brush draws on the screen, from an origin.
type brush struct {
	screen *ebiten.Image
	font   *ebiten.Image // the letters from the space on, one below the other
	origin image.Point
}

func newFont() *ebiten.Image { return ebiten.NewImageFromImage(basicfont.Face7x13.Mask) }

// at returns a brush whose origin is at p.
func (b brush) at(p image.Point) brush {
	b.origin = b.origin.Add(p)
	return b
}

func (b brush) rect(r image.Rectangle, c color.Color) {
	r = r.Add(b.origin)
	vector.FillRect(b.screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

// disc is drawn in rows of whole pixels, to suit the letters.
func (b brush) disc(centre image.Point, radius float64, c color.Color) {
	for y := 0.5; y < radius; y++ {
		half := int(math.Round(math.Sqrt(radius*radius - y*y)))
		b.rect(box(centre.Add(image.Pt(-half, int(y))), 2*half, 1), c)
		b.rect(box(centre.Add(image.Pt(-half, -1-int(y))), 2*half, 1), c)
	}
}

// text draws a line of ASCII with its top at y.
func (b brush) text(s string, x, y, align int, c color.Color) {
	x -= align * letterWidth * len(s) / 2
	for i, letter := range s {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(float64(b.origin.X+x+i*letterWidth), float64(b.origin.Y+y))
		op.ColorScale.ScaleWithColor(c)
		place := box(image.Pt(0, int(letter-' ')*lineHeight), letterWidth, lineHeight)
		b.screen.DrawImage(b.font.SubImage(place).(*ebiten.Image), &op)
	}
}
