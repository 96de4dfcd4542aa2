// Command window is the smallest Ebitengine game with toki: it counts down, and closes.
package main

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	tokic "github.com/toki/toki/components"
	tokie "github.com/toki/toki/events"
	tokis "github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

type game struct {
	ecs   *ecs.ECS
	label string
	over  bool
}

func (g *game) Update() error {
	g.ecs.Update()
	if g.over {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) { ebitenutil.DebugPrint(screen, g.label) }

func (g *game) Layout(int, int) (int, int) { return 160, 120 }

func main() {
	w := donburi.NewWorld()
	g := &game{ecs: ecs.NewECS(w)}
	tokis.Install(g.ecs, tokis.Config{TPS: ebiten.TPS()})

	tokie.On(w, "Count", func(n int) { g.label = fmt.Sprint(n) })
	tokis.Go(w, func(co *tokic.Co) {
		for n := 3; n > 0; n-- {
			tokie.Emit(w, "Count", n)
			co.Wait(time.Second)
		}
		fmt.Println("lift-off at", tokis.Clock(w, tokic.Scaled).Now())
		g.over = true
	})

	err := ebiten.RunGame(overlay.Wrap(g, func() donburi.World { return w }))
	if err := errors.Join(err, tokis.Shutdown(w)); err != nil {
		log.Fatal(err)
	}
}
