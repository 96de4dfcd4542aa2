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
	painted       *page // the one on the canvas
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

func (p *painter) paint(screen ebiten.FinalScreen, pg *page) {
	g := pg.grid
	if p.glyphs == nil || p.glyphs.cell != g.cell {
		p.glyphs = newGlyphs(pg.alphabet, g.cell)
	}
	if p.canvas == nil || p.canvas.Bounds().Size() != g.pixels {
		if p.canvas != nil {
			p.canvas.Deallocate()
		}
		p.canvas = ebiten.NewImage(g.pixels.X, g.pixels.Y)
	}
	if p.painted != pg {
		p.painted = pg
		p.draw(pg)
	}
	screen.DrawImage(p.canvas, nil)
}

func (p *painter) draw(pg *page) {
	g := pg.grid
	p.canvas.Clear()
	ground := ground
	if pg.sheer {
		ground.A = 0xb8
	}
	for _, panel := range pg.panels {
		p.fill(g.inPixels(panel), ground)
	}
	for _, b := range pg.buttons {
		if b.raised {
			gap := image.Pt(g.cell.X/3, g.cell.X/7*(b.area.Dy()-1))
			r := g.inPixels(b.area)
			p.fill(image.Rectangle{r.Min.Add(gap), r.Max.Sub(gap)}, plate)
		}
	}
	for _, b := range pg.boxes {
		width := max(g.x(b.to)-g.x(b.from), float64(g.cell.X/3))
		height := max(2*math.Round(b.height*float64(g.cell.Y)/2), 1)
		p.put(p.white(), g.x(b.from), g.y(b.row)+math.Floor((float64(g.cell.Y)-height)/2), width, height, b.colour)
	}
	for _, t := range pg.texts {
		for i, r := range t.letters {
			if r != ' ' && r != continued {
				p.put(p.glyphs.image(r), g.x(float64(t.column+i)), g.y(t.row), 1, 1, t.colour)
			}
		}
	}
}

func (p *painter) fill(r image.Rectangle, c color.NRGBA) {
	p.put(p.white(), float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), c)
}

func (p *painter) put(img *ebiten.Image, x, y, scaleX, scaleY float64, c color.NRGBA) {
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(scaleX, scaleY)
	op.GeoM.Translate(x, y)
	op.ColorScale.Scale(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	op.ColorScale.ScaleAlpha(float32(c.A) / 255)
	p.canvas.DrawImage(img, &op)
}
