//go:build js

// Inspected is the least game that shows the inspector at work. It emits 15 events in every frame,
// and tells the page what input reaches it.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

// target is in the corner that is furthest from the origin, where a wrong scale would show most.
var target = image.Rect(300, 160, 320, 180)

type game struct {
	world   donburi.World
	painted bool

	ticks, frames, hits, presses int
	keys                         string
}

func (g *game) Update() error {
	g.frames++
	for _, key := range inpututil.AppendPressedKeys(nil) {
		if key < ebiten.KeyF1 || key > ebiten.KeyF12 {
			g.keys += key.String() + " "
			if inpututil.IsKeyJustPressed(key) {
				g.presses++
			}
		}
	}
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		if image.Pt(ebiten.TouchPosition(id)).In(target) {
			g.hits++
		}
	}
	events.Emit(g.world, "Dashed", 0)
	for i := range 14 {
		events.Emit(g.world, fmt.Sprint("Other", i), 0)
	}
	systems.Advance(g.world)
	return nil
}

// Draw paints only once, so the inspector has to keep the picture when it makes room for itself.
func (g *game) Draw(screen *ebiten.Image) {
	if !g.painted {
		g.painted = true
		screen.Fill(color.RGBA{0x40, 0x40, 0x80, 0xff})
		screen.SubImage(target).(*ebiten.Image).Fill(color.RGBA{0xff, 0, 0, 0xff})
	}
}

func (*game) Layout(int, int) (int, int) { return 320, 180 }

// toggle is called in every tick, even one that the game is kept out of, so it also does the telling.
func (g *game) toggle() bool {
	g.ticks++
	js.Global().Set("game", map[string]any{"ticks": g.ticks, "frames": g.frames, "hits": g.hits, "presses": g.presses, "keys": g.keys})
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		if image.Pt(ebiten.TouchPosition(id)).In(target) && g.hits == 0 {
			return true
		}
	}
	return false
}

func main() {
	g := &game{world: donburi.NewWorld()}
	systems.Setup(g.world, systems.Config{TPS: ebiten.TPS()})
	ebiten.SetScreenClearedEveryFrame(false)
	err := ebiten.RunGame(overlay.WrapWith(g, func() donburi.World { return g.world }, overlay.Options{Toggle: g.toggle}))
	if err != nil {
		log.Fatal(err)
	}
}
