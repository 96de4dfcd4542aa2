package rewind_test

import (
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	tokievents "github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

func TestCheckNamesWhatDiffers(t *testing.T) {
	// Each of these is frame 3 of a game with two entities. play is 1 the first time, and then 2.
	for want, frame := range map[string]func(w donburi.World, e []*donburi.Entry, play int){
		"entity 2's HealthData.Points was 1, but 2": func(_ donburi.World, e []*donburi.Entry, play int) {
			Health.Get(e[1]).Points = play
		},
		"entity 3's events of rewind_test.Damage.Queue[0].Amounts[1] was 1, but 2": func(w donburi.World, _ []*donburi.Entry, play int) {
			Hurt.Publish(w, Damage{[]int{0, play}})
		},
		"entity 1 was absent, but version 0 with {HealthData}": func(_ donburi.World, e []*donburi.Entry, play int) {
			e[play-1].Remove()
		},
		"entity 5 was absent, but version 0 with {SpriteData}": func(w donburi.World, _ []*donburi.Entry, play int) {
			w.CreateMany(play, Sprite)
		},
		"place 0 in the query order of {HealthData} was entity 2, but entity 1": func(_ donburi.World, e []*donburi.Entry, play int) {
			e[play-1].AddComponent(Sprite)
			e[play-1].RemoveComponent(Sprite)
		},
		"the entity to be created after 0 others was id 4, version 1, but id 4, version 2": func(w donburi.World, _ []*donburi.Entry, play int) {
			for range play {
				spawn(w, 0).Remove()
			}
		},
	} {
		w, play := donburi.NewWorld(), 0
		entries := []*donburi.Entry{spawn(w, 0), spawn(w, 0)}
		rewind.DeclareEvent(w, Hurt)
		err := rewind.Check(w, 10, func(n int) {
			if n == 3 {
				play = play%2 + 1
				frame(w, entries, play)
			}
		})
		rig.WantError(t, err, "frame 3: "+want)
	}
}

// A query that has begun does not visit a layout made meanwhile, but in a replay the layout is already there.
func TestCheckBlamesALayoutFirstMadeInsideAQuery(t *testing.T) {
	check := func(w donburi.World) error {
		spawn(w, 0)
		return rewind.Check(w, 1, func(int) {
			for entry := range Health.Iter(w) {
				Health.Get(entry).Points++
				if !entry.HasComponent(Enemy) {
					spawn(w, 0, Enemy)
				}
			}
		})
	}
	rig.WantError(t, check(donburi.NewWorld()), "Points was 0, but 1", "because the layout {Enemy, HealthData}", "DeclareLayout")
	w := donburi.NewWorld()
	rewind.DeclareLayout(w, Health)
	rewind.DeclareLayout(w, Health, Enemy)
	rig.Must(t, check(w))
}

var Said = events.NewEventType[string]()

func TestCheckSpeaksOfLayoutsOnlyToAGameWithPeers(t *testing.T) {
	check := func(w donburi.World) error {
		return rewind.Check(w, 5, func(frame int) {
			switch frame {
			case 1:
				spawn(w, 0, Enemy).Remove()
			case 2:
				Said.Publish(w, "hello")
			case 3:
				spawn(w, 0, Sprite)
			}
		})
	}
	rig.Must(t, check(donburi.NewWorld()))
	w := donburi.NewWorld()
	rewind.DeclareLayout(w, Health)
	rig.WantError(t, check(w), "{Enemy, HealthData}", "event type of string", "{SpriteData, HealthData}")

	w, plays := donburi.NewWorld(), 0
	err := rewind.Check(w, 1, func(int) {
		plays++
		spawn(w, plays, Enemy)
	})
	rig.WantError(t, err, "outside the world")
	rig.Equal(t, "it blames a layout", strings.Contains(err.Error(), "layout"), false)
}

func TestCheckFindsStateThatIsReadInALaterFrame(t *testing.T) {
	w := donburi.NewWorld()
	health, potions := Health.Get(spawn(w, 0)), 0
	rig.WantError(t, rewind.Check(w, 100, func(frame int) {
		switch frame {
		case 10:
			potions++
		case 50:
			health.Points = potions
		}
	}), "frame 50", "HealthData.Points was 2, but 3")
}

func TestCheckTellsApartPointersAndFunctionsThatLookAlike(t *testing.T) {
	type aimData struct {
		At   *int
		Then func() int
	}
	aim := donburi.NewComponentType[aimData]()
	for want, change := range map[string]func(a *aimData, at *HealthData, play int){
		"aimData.At was one *int, but another": func(a *aimData, at *HealthData, _ int) { a.At = &at.Points },
		"aimData.Then was one func": func(a *aimData, _ *HealthData, play int) {
			a.Then = []func() int{func() int { return 1 }, func() int { return 2 }}[play]
		},
	} {
		w, play := donburi.NewWorld(), 0
		targets := []*donburi.Entry{spawn(w, 1), spawn(w, 1)}
		a := aim.Get(w.Entry(w.Create(aim)))
		rig.WantError(t, rewind.Check(w, 1, func(int) {
			change(a, Health.Get(targets[play%2]), play%2)
			play++
		}), want)
	}
}

func TestCheckNamesATweenWhoseTargetComesFromOutside(t *testing.T) {
	g, target := rig.New(t), 0
	health := Health.Get(spawn(g.W, 0))
	rig.WantError(t, rewind.Check(g.W, 1, func(int) {
		target++
		systems.Tween(g.W, tween.Wait(time.Second), tween.To(&health.Points, target, time.Second))
	}), "frame 0", "TweenData.Step")
}

func TestCheckAdvancesEachFrameOnce(t *testing.T) {
	w := donburi.NewWorld()
	health := Health.Get(spawn(w, 0))
	rig.Must(t, rewind.Check(w, 5, func(frame int) { health.Points = 10*health.Points + frame }))
	rig.Equal(t, "the points", health.Points, 1234)
}

func TestCheckNamesWhatDiffersInToki(t *testing.T) {
	// Each of these ends frame 3 of a game with two timers. play is 1 the first time, and then 2.
	for want, frame := range map[string]func(g *rig.Game, timers []*components.TimerData, play int){
		"the clock Scaled.length was 1ms, but 2ms": func(g *rig.Game, _ []*components.TimerData, play int) {
			g.Frame(time.Duration(play) * ms)
		},
		"TimerData.Deadline was 1s, but 2s": func(_ *rig.Game, timers []*components.TimerData, play int) {
			timers[0].SetRemaining(time.Duration(play) * time.Second)
		},
		"the first that is due at 1h0m0s was entity": func(_ *rig.Game, timers []*components.TimerData, play int) {
			timers[play-1].Restart()
			timers[2-play].Restart()
		},
		"toki's queue of events": func(g *rig.Game, _ []*components.TimerData, play int) {
			tokievents.Emit(g.W, "scored", play)
		},
		"the number of clocks was 4, but 5": func(g *rig.Game, _ []*components.TimerData, play int) {
			for range play {
				systems.NewClock(g.W, components.Scaled)
			}
		},
	} {
		g, play := rig.New(t), 0
		timers := []*components.TimerData{systems.After(g.W, time.Hour, func() {}), systems.After(g.W, time.Hour, func() {})}
		err := rewind.Check(g.W, 10, func(n int) {
			g.Frame(0)
			if n == 3 {
				play++
				frame(g, timers, play)
			}
		})
		rig.WantError(t, err, "frame 3: ", want)
	}
}
