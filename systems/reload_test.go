package systems_test

import (
	"errors"
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

func ExampleReload() {
	saves := new(memory) // in a game, store.App's
	older, newer := donburi.NewWorld(), donburi.NewWorld()
	if err := errors.Join(systems.Persist(older, saves), systems.Persist(newer, saves)); err != nil {
		log.Fatal(err)
	}

	// The player loots the chest in the newer tab, and closes it.
	systems.StartTimer(newer, components.TimerData{Key: "chest", Clock: components.Wall, Delay: 4 * time.Hour})
	if err := systems.Shutdown(newer); err != nil {
		log.Fatal(err)
	}

	fmt.Println("locked:", systems.FindTimer(older, "chest") != nil)
	if err := systems.Reload(older); err != nil {
		log.Fatal(err)
	}
	fmt.Println("locked:", systems.FindTimer(older, "chest") != nil)
	// Output:
	// locked: false
	// locked: true
}

func TestReloadTakesInAnotherGamesChange(t *testing.T) {
	settings := timerData{Interval: time.Minute, Times: 2, Key: "k", Clock: components.Wall}
	for name, c := range map[string]struct {
		change       func(*rig.Game)
		left, firing string
	}{
		"nothing":    {func(g *rig.Game) { g.Wall = g.Wall.Add(70 * sec) }, "0s", "k#1 k#2"},
		"a firing":   {func(g *rig.Game) { g.Frame(70 * sec) }, "50s", "k#2"},
		"the finish": {func(g *rig.Game) { g.Frame(2 * time.Minute) }, "0s", ""},
		"a pause":    {func(g *rig.Game) { g.Frame(sec); systems.FindTimer(g.W, "k").Pause() }, "59s", ""},
		"a restart":  {func(g *rig.Game) { g.Frame(70 * sec); systems.FindTimer(g.W, "k").Restart() }, "1m0s", "k#1"},
	} {
		t.Run(name, func(t *testing.T) {
			a, b, _ := twoGames(t, settings)
			c.change(a)
			flushStore(t, a)
			b.Wall = a.Wall // it was hidden, and ran no frames
			rig.Must(t, systems.Reload(b.W))
			rig.Equal(t, "the time left", systems.FindTimer(b.W, "k").Remaining().String(), c.left)
			b.Frame(time.Minute)
			b.Want(c.firing)
		})
	}
}

func TestReloadLosesNoChangeOfEitherGame(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Key: "k", Data: loot{1}})
	systems.StartTimer(a.W, timerData{Delay: sec, Key: "a"})
	systems.FindTimer(a.W, "k").Data = loot{2}
	flushStore(t, a)
	own := systems.StartTimer(b.W, timerData{Delay: time.Minute, Key: "b", Data: loot{3}})
	rig.Must(t, systems.Reload(b.W))
	rig.Equal(t, "Data that nobody changed", own.Data, any(loot{3}))

	systems.FindTimer(b.W, "a").Stop()
	rig.Must(t, systems.Shutdown(b.W))
	rig.Equal(t, "the store", stored(t, s), "b:1m0s k:1h0m0s")
	data, err := components.DataAs[loot](systems.FindTimer(joinStore(t, s, rig.Epoch).W, "k").Data)
	rig.Must(t, err)
	rig.Equal(t, "Data that the other game changed", data, loot{2})
}

func TestAPlayerWhoChangesTabsSeesOneGame(t *testing.T) {
	rig.Property(t, "50", func(rt *rapid.T) {
		s := new(memory)
		one, front, back := rig.New(rt), rig.New(rt), rig.New(rt)
		rig.Must(rt, errors.Join(systems.Persist(front.W, s), systems.Persist(back.W, s)))
		for range 20 {
			key := rig.OneOf(rt, "key", "a", "b")
			act := rig.OneOf(rt, "act", "start", "stop", "pause", "resume", "play", "change tabs")
			if act == "change tabs" {
				rig.Must(rt, systems.Flush(front.W))
				back.Wall = front.Wall
				front, back = back, front
				rig.Must(rt, systems.Reload(front.W))
				systems.ContinueTimers(front.W, systems.All)
			}
			for _, g := range []*rig.Game{one, front} {
				switch timer := systems.FindTimer(g.W, key); act {
				case "start":
					systems.StartTimer(g.W, timerData{Key: key, Interval: 3 * sec, Times: 2, Clock: components.Wall})
				case "stop":
					timer.Stop()
				case "pause":
					timer.Pause()
				case "resume":
					timer.Resume()
				case "play":
					g.Frame(2 * sec)
				}
			}
			for _, key := range []string{"a", "b"} {
				got, want := systems.FindTimer(front.W, key), systems.FindTimer(one.W, key)
				rig.Equal(rt, "the time left of "+key, got.Remaining(), want.Remaining())
				rig.Equal(rt, "the pause of "+key, got.Paused(), want.Paused())
			}
		}
	})
}

func TestAfterAFailedReloadTheSavingGoesOn(t *testing.T) {
	g, s := persisted(t)
	systems.StartTimer(g.W, timerData{Delay: time.Minute, Key: "k"})
	s.fail(errors.New("no room"))
	rig.WantError(t, systems.Reload(g.W), "no room")
	s.fail(nil)
	g.Frame(0)
	waitForStore(t, s, "k:1m0s")
	rig.Must(t, systems.Reload(rig.New(t).W)) // which has no store
}
