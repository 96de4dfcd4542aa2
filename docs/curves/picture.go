package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Sizes are in pixels. A plot is the box from 0 to 1, and its cell leaves room to overshoot.
const (
	columns    = 6
	cellWidth  = 160
	cellHeight = 160
	plotWidth  = 128
	plotHeight = 76
	plotTop    = 52
	footer     = 30
	penRadius  = 1.1
)

var (
	boxColor  = image.NewUniform(color.Gray{Y: 0xec})
	textColor = image.NewUniform(color.Gray{Y: 0x20})
	penColor  = image.NewUniform(color.RGBA{R: 0x12, G: 0x5c, B: 0xc4, A: 0xff})
)

func drawAll() (*image.RGBA, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14, DPI: 72})
	if err != nil {
		return nil, err
	}
	rows := (len(curves) + columns - 1) / columns
	picture := image.NewRGBA(image.Rect(0, 0, columns*cellWidth, rows*cellHeight+footer))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	writer := font.Drawer{Dst: picture, Src: textColor, Face: face}
	for i, c := range curves {
		cell := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(i%columns*cellWidth, i/columns*cellHeight))
		plot := image.Rect(0, 0, plotWidth, plotHeight).Add(cell.Min).Add(image.Pt((cellWidth-plotWidth)/2, plotTop))
		draw.Draw(picture, plot, boxColor, image.Point{}, draw.Src)
		draw.DrawMask(picture, cell, penColor, image.Point{}, trace(c, cell, plot), cell.Min, draw.Over)
		writeCentered(&writer, c.name, cell.Min.X+cellWidth/2, cell.Min.Y+20)
	}
	caption := "Time runs from left to right. The bottom of each box is the start value, and the top is the target."
	writeCentered(&writer, caption, picture.Rect.Dx()/2, picture.Rect.Dy()-footer/2)
	return picture, nil
}

func writeCentered(writer *font.Drawer, text string, x, baseline int) {
	writer.Dot = fixed.P(x-writer.MeasureString(text).Round()/2, baseline)
	writer.DrawString(text)
}

// trace returns a mask of a curve's line. It joins each sample to the last, so a jump shows too.
func trace(c curve, cell, plot image.Rectangle) *image.Alpha {
	const samples = 8 * plotWidth
	mask := image.NewAlpha(cell)
	lastY := float64(plot.Max.Y)
	for i := range samples + 1 {
		t := float64(i) / samples
		x := float64(plot.Min.X) + t*plotWidth
		y := float64(plot.Max.Y) - c.at(t)*plotHeight
		for between := min(y, lastY); between <= max(y, lastY); between += 0.25 {
			dot(mask, x, between)
		}
		lastY = y
	}
	return mask
}

// dot presses a round pen with a soft edge onto a mask.
func dot(mask *image.Alpha, x, y float64) {
	for row := int(y) - 2; row <= int(y)+2; row++ {
		for column := int(x) - 2; column <= int(x)+2; column++ {
			distance := math.Hypot(float64(column)+0.5-x, float64(row)+0.5-y)
			ink := uint8(255 * min(max(penRadius+0.5-distance, 0), 1))
			mask.SetAlpha(column, row, color.Alpha{A: max(ink, mask.AlphaAt(column, row).A)})
		}
	}
}
