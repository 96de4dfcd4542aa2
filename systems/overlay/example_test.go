package overlay_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

type Game struct{ world donburi.World }

func (g *Game) Update() error {
	systems.Advance(g.world)
	return nil
}

func (g *Game) Draw(*ebiten.Image) {}

func (g *Game) Layout(int, int) (int, int) { return 320, 180 }

// Press F1 in the window to see the timer.
func ExampleWrap() {
	game := &Game{world: donburi.NewWorld()}
	systems.Setup(game.world, systems.Config{TPS: ebiten.TPS()})
	systems.StartTimer(game.world, components.TimerData{Tag: "spawn", Interval: 2 * time.Second})

	inspected := overlay.Wrap(game, func() donburi.World { return game.world })
	err := ebiten.RunGame(inspected)
	if err != nil {
		log.Fatal(err)
	}
}

// The overlay draws a snapshot, which a test or a server can read without it.
func Example_snapshot() {
	w := donburi.NewWorld()
	systems.StartTimer(w, components.TimerData{Tag: "fuse", Delay: 4 * time.Second})
	systems.StartTimer(w, components.TimerData{Tag: "fuse", Delay: 2 * time.Second})
	systems.AdvanceBy(w, time.Second)

	s := systems.InspectSome(w, "fuse", 1)
	fmt.Println(s.Totals.Timers, "fuses; the next has", s.Timers[0].Remaining, "left")
	// Output: 2 fuses; the next has 1s left
}
