package main

import (
	"image/png"
	"os"
	"testing"

	"github.com/toki/toki/internal/rig"
)

func TestThePictureIsUpToDate(t *testing.T) {
	file, err := os.Open("../curves.png")
	rig.Must(t, err)
	saved, err := png.Decode(file)
	rig.Must(t, err)
	rig.Must(t, file.Close())
	drawn, err := drawAll()
	rig.Must(t, err)
	rig.Equal(t, "its bounds", saved.Bounds(), drawn.Rect)
	const shade = 0x1000 // processors differ a little in the soft edges
	for y := range drawn.Rect.Dy() {
		for x := range drawn.Rect.Dx() {
			got, _, _, _ := saved.At(x, y).RGBA()
			want, _, _, _ := drawn.At(x, y).RGBA()
			if max(got, want)-min(got, want) > shade {
				t.Fatalf("docs/curves.png differs at %d, %d; run go run ./docs/curves", x, y)
			}
		}
	}
}
