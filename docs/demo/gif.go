package main

import (
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// animate makes a looping GIF, in which each frame holds only the pixels that have changed. The delay
// is in hundredths of a second.
func animate(shots []*image.RGBA, delay int) *gif.GIF {
	opaque := choosePalette(shots)
	palette := append(opaque, color.RGBA{})
	transparent := uint8(len(opaque))
	nearest := map[color.RGBA]uint8{}

	bounds := shots[0].Bounds()
	shown := slices.Repeat([]uint8{transparent}, bounds.Dx()*bounds.Dy())
	movie := &gif.GIF{Config: image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	for _, shot := range shots {
		frame := image.NewPaletted(bounds, palette)
		for i := range frame.Pix {
			c := shot.RGBAAt(i%bounds.Dx(), i/bounds.Dx())
			index, known := nearest[c]
			if !known {
				index = uint8(opaque.Index(c))
				nearest[c] = index
			}
			frame.Pix[i] = index
			if index == shown[i] {
				frame.Pix[i] = transparent
			}
			shown[i] = index
		}
		movie.Image = append(movie.Image, frame)
		movie.Delay = append(movie.Delay, delay)
		movie.Disposal = append(movie.Disposal, gif.DisposalNone)
	}
	return movie
}
