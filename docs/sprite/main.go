// Command sprite animates a knight from a plain grid of pictures. Hold Space to make it walk.
package main

import (
	"bytes"
	_ "embed"
	"image"
	_ "image/png"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

//go:embed knight.png
var knightPNG []byte

const size, columns = 32, 6

type game struct {
	world donburi.World
	sheet *ebiten.Image
	anim  *components.StateEventsData
}

func newGame() (*game, error) {
	sheet, _, err := ebitenutil.NewImageFromReader(bytes.NewReader(knightPNG))
	if err != nil {
		return nil, err
	}
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: ebiten.TPS()})
	anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	anim.States = []components.State{
		components.Clip("idle", 0, 4, 250*time.Millisecond, components.PlayLoop),
		components.Clip("walk", 6, 6, 80*time.Millisecond, components.PlayLoop), // pictures 6 to 11
	}
	return &game{w, sheet, anim}, nil
}

func (g *game) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeySpace) {
		g.anim.Play("walk")
	} else {
		g.anim.Play("idle")
	}
	systems.Advance(g.world)
	return nil
}

func (g *game) picture() *ebiten.Image {
	x, y := g.anim.Cel()%columns*size, g.anim.Cel()/columns*size
	return g.sheet.SubImage(image.Rect(x, y, x+size, y+size)).(*ebiten.Image)
}

func (g *game) Draw(screen *ebiten.Image) { screen.DrawImage(g.picture(), nil) }

func (g *game) Layout(int, int) (int, int) { return size, size }

func main() {
	g, err := newGame()
	if err == nil {
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
