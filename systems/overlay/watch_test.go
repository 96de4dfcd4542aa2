package overlay_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

// Cooldown and Stopwatch have all that a WatchList asks of one.
type (
	Cooldown  struct{ left time.Duration }
	Stopwatch struct{ elapsed time.Duration }
)

func (c Cooldown) Left() time.Duration { return c.left }

func (s Stopwatch) Elapsed() time.Duration { return s.elapsed }

func TestAGamesOwnCooldownsAndStopwatchesAreShownByName(t *testing.T) {
	r := newRigWith(t, overlay.Options{Watch: watchHeroes})
	hero := r.w.Entry(r.w.Create(Hero))
	Hero.SetValue(hero, HeroData{Cooldown{400 * time.Millisecond}, Stopwatch{3 * time.Second}})
	owner := fmt.Sprint(" +#", hero.Entity().Id())
	r.press(ebiten.KeyF1)
	r.shows("Watched 2 ", `dash`+owner+` ready in +0\.40s`, `charge`+owner+` +elapsed +3\.00s`)

	Hero.Get(hero).Dash.left = 0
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
			list.Stopwatch("crowd", donburi.Null, Stopwatch{})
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

func TestAWatchedValueIsNotKeptAlive(t *testing.T) {
	var seen weak.Pointer[[64]Cooldown]
	r := newRigWith(t, overlay.Options{Watch: func(_ donburi.World, list *overlay.WatchList) {
		component := &[64]Cooldown{{time.Second}}
		seen = weak.Make(component)
		list.Cooldown("dash", donburi.Null, &component[0])
	}})
	r.press(ebiten.KeyF1)
	runtime.GC()
	equal(t, "collected", seen.Value() == nil, true)
	r.shows(`dash +ready in +1\.00s`)
}

func TestWatchingNilPanicsWithTheName(t *testing.T) {
	defer func() {
		equal(t, "the message", strings.HasPrefix(fmt.Sprint(recover()), `toki: the watched cooldown "dash"`), true)
	}()
	new(overlay.WatchList).Cooldown("dash", donburi.Null, nil)
}
