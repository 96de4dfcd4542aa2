package main

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// choosePalette returns up to 255 colours, the commonest first. It leaves out those that are close to
// one already chosen, or the shades of the floor would leave no room for the sprites.
func choosePalette(shots []*image.RGBA) color.Palette {
	const tooClose = 120 // a squared distance
	counts := map[color.RGBA]int{}
	for _, shot := range shots {
		for p := range slices.Chunk(shot.Pix, 4) {
			counts[color.RGBA{p[0], p[1], p[2], 0xff}]++
		}
	}
	byCount := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	var palette color.Palette
	for _, c := range byCount {
		near := func(chosen color.Color) bool { return distance(c, chosen.(color.RGBA)) < tooClose }
		if len(palette) < 255 && !slices.ContainsFunc(palette, near) {
			palette = append(palette, c)
		}
	}
	return palette
}

func distance(a, b color.RGBA) int {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return r*r + g*g + bl*bl
}
