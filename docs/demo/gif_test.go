package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"testing"
)

func TestAMovingSpotLeavesNoTrail(t *testing.T) {
	floor, spot := color.RGBA{40, 40, 60, 255}, color.RGBA{250, 220, 120, 255}
	var shots []*image.RGBA
	for x := range 3 {
		shot := image.NewRGBA(image.Rect(0, 0, 3, 2))
		draw.Draw(shot, shot.Rect, image.NewUniform(floor), image.Point{}, draw.Src)
		shot.SetRGBA(x, 1, spot)
		shots = append(shots, shot)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animate(shots, 5)); err != nil {
		t.Fatal(err)
	}
	movie, err := gif.DecodeAll(&file)
	if err != nil || len(movie.Image) != len(shots) {
		t.Fatalf("decoding gave %v, %v", movie, err)
	}
	shown := image.NewRGBA(shots[0].Rect)
	for i, frame := range movie.Image {
		draw.Draw(shown, shown.Rect, frame, image.Point{}, draw.Over)
		if !bytes.Equal(shown.Pix, shots[i].Pix) {
			t.Errorf("frame %d shows %v, want %v", i, shown.Pix, shots[i].Pix)
		}
	}
}

func TestTheCommittedFilmIsSmall(t *testing.T) {
	info, err := os.Stat("../demo.gif")
	if err != nil {
		t.Fatal(err)
	}
	if info.Size() > 1<<20 {
		t.Errorf("it is %d bytes; film less with -length", info.Size())
	}
}
