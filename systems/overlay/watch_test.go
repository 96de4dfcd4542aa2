package overlay_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

func TestAGamesOwnCooldownsAndStopwatchesAreShownByName(t *testing.T) {
	r := newRigWith(t, overlay.Options{Watch: watchHeroes})
	hero := r.w.Entry(r.w.Create(Hero))
	data := Hero.Get(hero)
	data.Dash.Length = time.Second
	data.Dash.Start(r.clock())
	data.Charge.Start(r.clock())
	r.run(59)
	owner := fmt.Sprint(" +#", hero.Entity().Id())
	r.press(ebiten.KeyF1)
	r.shows("Watched 2 ", `dash`+owner+` ====____ +0\.40s`, `charge`+owner+` +elapsed +0\.60s`)

	r.run(40)
	r.press(ebiten.KeyF8)
	r.write("da")
	r.press(ebiten.KeyEnter)
	r.shows("Watched 1 ", `dash`+owner+` +ready *\n`)
	r.hides("charge")

	hero.Remove()
	r.run(1)
	r.shows("Watched 0 ")
}

func TestWatchIsCalledOnlyWhileThereIsAWorldToShow(t *testing.T) {
	calls := 0
	r := newRigWith(t, overlay.Options{Watch: func(_ donburi.World, list *overlay.WatchList) {
		calls++
		for range 5000 {
			list.Stopwatch("crowd", donburi.Null, components.Stopwatch{})
		}
	}})
	r.run(5)
	equal(t, "calls while hidden", calls, 0)
	r.press(ebiten.KeyF1)
	r.shows(`Watched \d+ of 5,000`, "Listeners")
	r.w = nil
	r.run(5)
	equal(t, "calls", calls, 1)
	r.shows("Watched 0 ")
}
