package view

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

const tile = 16

// paintRoom lays the tiles once.
func (v *View) paintRoom() *ebiten.Image {
	const columns, rows = arena.Width / tile, arena.Height / tile
	room := ebiten.NewImage(arena.Width, arena.Height)
	v.target = room
	floors := append(slices.Repeat([]string{"floor", "floor", "floor-split"}, 8), "floor-cracked", "floor-cracked", "floor-mossy")
	random := rand.New(rand.NewPCG(3, 4))
	for row := range rows {
		for column := range columns {
			name := floors[random.IntN(len(floors))]
			switch {
			case column == 0, column == columns-1, row < 2, row >= rows-2:
				name = "wall-top"
			case row < 4:
				name = "wall-face"
			}
			v.cel(art.Tiles, art.Tiles.Still(name), arena.Vec{X: float64(column * tile), Y: float64(row * tile)}, false, plain)
		}
	}
	v.rect(0, 0, arena.Width, 2*tile, fade(ink, 0.45))
	v.rect(tile, 4*tile, arena.Width-2*tile, 5, fade(ink, 0.35))
	v.rect(tile, 4*tile+5, 3, arena.Height-6*tile-5, fade(ink, 0.35))
	return room
}

func (v *View) drawRoom(a *arena.Arena) {
	v.target.Fill(ink) // a shake, or a tall screen, shows what is past the walls
	v.stretch(v.room, -v.camera.X, -v.camera.Y, 1, 1, color.White)
	for _, torch := range a.Stage.Torches {
		v.light(torch.Pos.Sub(arena.Vec{Y: 6}), flame, 0.33*torch.Glow)
	}
	v.light(a.Hero.Body.Drawn(), steel, 0.1)
}

func (v *View) light(pos arena.Vec, c color.NRGBA, strength float64) {
	op := ebiten.DrawImageOptions{Blend: ebiten.BlendLighter}
	radius := float64(v.glow.Bounds().Dx()) / 2
	op.GeoM.Translate(math.Round(pos.X-v.camera.X)-radius, math.Round(pos.Y-v.camera.Y)-radius)
	op.ColorScale.ScaleWithColor(fade(c, strength))
	v.target.DrawImage(v.glow, &op)
}

// drawMood tints the edges of the screen: blue in bullet time, red after a wound.
func (v *View) drawMood(a *arena.Arena) {
	edges := func(c color.NRGBA, opacity float64) {
		if opacity > 0 {
			v.stretch(v.vignette, 0, 0, v.screen.Width/LongSide, v.screen.Height/ShortSide, fade(c, opacity))
		}
	}
	edges(ink, 0.25)
	edges(blue, 0.35*a.BulletTime.Tint)
	edges(red, 0.3*a.Hero.Body.Flash)
}
