package overlay

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// painter draws pages. It keeps the last as a picture, since a screen may refresh far more often
// than there is a new one.
type painter struct {
	glyphs        *glyphs
	pixel, canvas *ebiten.Image
	reading       int // the one on the canvas
}

func (p *painter) white() *ebiten.Image {
	if p.pixel == nil {
		p.pixel = ebiten.NewImage(1, 1)
		p.pixel.Fill(color.White)
	}
	return p.pixel
}

// touch draws one clear pixel. Ebitengine stops showing frames in which the game draws nothing.
func (p *painter) touch(screen *ebiten.Image) {
	var op ebiten.DrawImageOptions
	op.ColorScale.ScaleAlpha(0)
	screen.DrawImage(p.white(), &op)
}

func (p *painter) paint(screen ebiten.FinalScreen, outsideWidth float64, in *inspector) {
	size := screen.Bounds().Size()
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	density := 1.0
	if outsideWidth >= 1 {
		density = float64(size.X) / outsideWidth
	}
	cell := cellFor(size, density)
	if p.glyphs == nil || p.glyphs.cell != cell {
		p.glyphs, p.reading = newGlyphs(cell), -1
	}
	if p.canvas == nil || p.canvas.Bounds().Size() != size {
		if p.canvas != nil {
			p.canvas.Deallocate()
		}
		p.canvas, p.reading = ebiten.NewImage(size.X, size.Y), -1
	}
	if p.reading != in.readings {
		p.reading = in.readings
		p.draw(in.layOut(image.Pt(size.X/cell.X, size.Y/cell.Y)))
	}
	screen.DrawImage(p.canvas, nil)
}

func (p *painter) draw(pg *page) {
	cell, size := p.glyphs.cell, p.canvas.Bounds().Size()
	// The grid is a little smaller than the screen. Rows share what is left, and so do the margins.
	spare := size.X - pg.size.X*cell.X
	x := func(column float64) float64 { return math.Round(float64(spare/2) + column*float64(cell.X)) }
	y := func(row int) float64 { return float64(row * size.Y / max(pg.size.Y, 1)) }

	p.canvas.Clear()
	ground := ground
	if pg.sheer {
		ground.A = 0xb8
	}
	for _, r := range pg.panels {
		from, to := x(float64(r.Min.X)), x(float64(r.Max.X))
		if r.Min.X == 0 {
			from = 0
		}
		if r.Max.X == pg.size.X {
			to = float64(size.X)
		}
		p.put(p.white(), from, y(r.Min.Y), to-from, y(r.Max.Y)-y(r.Min.Y), ground)
	}
	for _, b := range pg.boxes {
		width := max(x(b.to)-x(b.from), float64(cell.X/3))
		height := max(2*math.Round(b.height*float64(cell.Y)/2), 1)
		p.put(p.white(), x(b.from), y(b.row)+math.Floor((float64(cell.Y)-height)/2), width, height, b.colour)
	}
	for _, t := range pg.texts {
		for i, r := range t.letters {
			if r != ' ' {
				p.put(p.glyphs.image(r), x(float64(t.at.X+i)), y(t.at.Y), 1, 1, t.colour)
			}
		}
	}
}

func (p *painter) put(img *ebiten.Image, x, y, scaleX, scaleY float64, c color.NRGBA) {
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(scaleX, scaleY)
	op.GeoM.Translate(x, y)
	op.ColorScale.Scale(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	op.ColorScale.ScaleAlpha(float32(c.A) / 255)
	p.canvas.DrawImage(img, &op)
}
