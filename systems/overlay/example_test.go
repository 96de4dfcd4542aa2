package overlay_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
	"golang.org/x/image/font/opentype"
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

// autosave is kept outside the world.
var autosave = components.Cooldown{Length: time.Minute}

func watchAutosave(_ donburi.World, list *overlay.WatchList) {
	list.Cooldown("autosave", donburi.Null, autosave)
}

// Press the backquote, or touch the screen with three fingers, to see the cooldown and a Japanese tag.
func ExampleWrapWith() {
	game := &Game{world: donburi.NewWorld()}
	systems.Setup(game.world, systems.Config{TPS: ebiten.TPS()})
	systems.StartTimer(game.world, components.TimerData{Tag: "敵の出現", Interval: 2 * time.Second})
	autosave.Start(systems.Clock(game.world, components.Unscaled))

	fontFile, err := os.ReadFile("NotoSansJP-Regular.ttf")
	if err != nil {
		log.Fatal(err)
	}
	font, err := opentype.Parse(fontFile)
	if err != nil {
		log.Fatal(err)
	}
	inspected := overlay.WrapWith(game, func() donburi.World { return game.world }, overlay.Options{
		Keys:   map[ebiten.Key]ebiten.Key{ebiten.KeyF1: ebiten.KeyBackquote},
		Watch:  watchAutosave,
		Font:   font,
		Toggle: thirdFingerDown,
	})
	err = ebiten.RunGame(inspected)
	if err != nil {
		log.Fatal(err)
	}
}

func thirdFingerDown() bool {
	return len(inpututil.AppendJustPressedTouchIDs(nil)) > 0 && len(ebiten.AppendTouchIDs(nil)) == 3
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
