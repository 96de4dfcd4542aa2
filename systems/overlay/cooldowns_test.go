package overlay_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

type HeroData struct {
	Stun, Dash components.Cooldown
	Charge     components.Stopwatch
	Heal       components.TimerData
	Fade       components.TweenData
	Mind       components.CoroutineData
	Anim       components.StateEventsData
}

var Hero = donburi.NewComponentType[HeroData]()

// newHero returns a hero who has begun to dash and to charge, and a pattern for his number.
func (r *rig) newHero() (*donburi.Entry, string) {
	hero := r.w.Entry(r.w.Create(Hero))
	Hero.Get(hero).Dash.SetRemaining(r.clock(), time.Second)
	Hero.Get(hero).Charge.Start(r.clock())
	return hero, fmt.Sprint(" +#", hero.Entity().Id())
}

func TestFieldsAreShownByNameWithTheActiveFirst(t *testing.T) {
	r := newRig(t)
	hero, owner := r.newHero()
	data := Hero.Get(hero)
	data.Heal.Delay = time.Minute
	data.Fade.Step = tween.Wait(time.Minute)
	data.Mind.Run = func(co *components.Co) { co.Wait(time.Minute) }
	data.Anim.States = []components.State{{Name: "idle"}}
	r.run(59)
	r.press(ebiten.KeyF1)
	r.shows("Cooldowns 3 ",
		`Hero\.Dash`+owner+` ====____ +0\.40s *\n.*Hero\.Charge`+owner+` +elapsed +0\.60s *\n.*Hero\.Stun`+owner+` +ready`,
		`Hero\.Heal`+owner, `Hero\.Fade`+owner, `Hero\.Mind`+owner, `idle +Hero\.Anim`+owner)

	r.press(ebiten.KeyF8)
	r.write("hero.d")
	r.press(ebiten.KeyEnter)
	r.shows(`tag: Hero\.Dash`, "Cooldowns 1 ")
	r.hides("Charge", "Heal")

	hero.Remove()
	r.run(1)
	r.shows("Cooldowns 0 ")
}

func TestAnEntityIsNamedByATagOrElseAComponent(t *testing.T) {
	type DoorData struct{ Open bool }
	door, number := donburi.NewComponentType[DoorData](), donburi.NewComponentType[int]()
	r := newRig(t)
	for tag, layout := range map[string][]donburi.IComponentType{
		"tagged":   {door, donburi.NewTag("Exit")},
		"untagged": {number, components.Timer, donburi.NewTag(), door},
		"nameless": {number},
	} {
		r.every(tag, time.Second).OwnedBy(r.w.Create(layout...))
	}
	r.press(ebiten.KeyF1)
	r.shows(` tagged +Exit #\d`, `untagged +Door #\d`, `nameless +#\d`)
}

func TestWatchAddsValues(t *testing.T) {
	var hero *donburi.Entry
	var outside components.Cooldown
	var played components.Stopwatch
	r := newRigWith(t, overlay.Options{Watch: func(_ donburi.World, list *overlay.WatchList) {
		list.Cooldown("shop", donburi.Null, outside)
		list.Stopwatch("played", hero.Entity(), played)
	}})
	hero, owner := r.newHero()
	played.Start(r.clock())
	outside.Length = 2 * time.Second
	outside.Start(r.clock())
	r.run(59)
	r.press(ebiten.KeyF1)
	r.shows("Cooldowns 5 ", `shop +==______ +1\.40s`, `played +Hero`+owner+` +elapsed +0\.60s`, `Hero\.Stun`)

	r.press(ebiten.KeyF8)
	r.write("sh")
	r.press(ebiten.KeyEnter)
	r.shows("tag: shop", "Cooldowns 1 ")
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
	r.shows(`Cooldowns \d+ of 5,000`, "Listeners")
	r.w = nil
	r.run(5)
	equal(t, "calls", calls, 1)
	r.shows("Cooldowns 0 ")
}
