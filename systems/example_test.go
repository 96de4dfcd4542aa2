package systems_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

func ExampleInstall() {
	move := func(*ecs.ECS) { fmt.Println("move") }
	menu := func(*ecs.ECS) { fmt.Println("menu") }

	e := ecs.NewECS(donburi.NewWorld())
	systems.Install(e, systems.Config{TPS: 60}, systems.WhileRunning(components.Scaled, move), menu)

	e.Update()
	e.Pause()
	e.Update()
	// Output:
	// move
	// menu
	// menu
}

func ExampleConfig_recover() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{Recover: true, OnError: func(err error) {
		var p *components.PanicError
		if errors.As(err, &p) {
			fmt.Println("caught:", p.Value)
		}
	}})
	systems.After(w, time.Second, func() { panic("a bad script") })
	systems.After(w, time.Second, func() { fmt.Println("the game goes on") })
	systems.AdvanceBy(w, time.Second)
	// Output:
	// caught: a bad script
	// the game goes on
}

func ExampleAfter() {
	w := donburi.NewWorld()
	hero := w.Create(donburi.NewTag())

	systems.After(w, 3*time.Second, func() { fmt.Println("dawn") })
	systems.Every(w, time.Second, func() { fmt.Println("heal") }).OwnedBy(hero)

	systems.AdvanceBy(w, 2*time.Second)
	w.Remove(hero)
	systems.AdvanceBy(w, 2*time.Second)
	// Output:
	// heal
	// heal
	// dawn
}

func ExampleStartTimer() {
	w := donburi.NewWorld()
	systems.StartTimer(w, components.TimerData{
		Delay: 500 * time.Millisecond, Interval: 2 * time.Second, Times: 3,
		OnFire: func(_ donburi.World, f components.Firing) { fmt.Println("poison", f.N, "at", f.At, f.Last) },
	})
	systems.AdvanceBy(w, time.Minute)
	// Output:
	// poison 1 at 500ms false
	// poison 2 at 2.5s false
	// poison 3 at 4.5s true
}

func ExamplePauseTimers() {
	w := donburi.NewWorld()
	spawner := systems.StartTimer(w, components.TimerData{Interval: 4 * time.Second, Tag: "enemies"})
	systems.AdvanceBy(w, time.Second)

	fmt.Println(systems.PauseTimers(w, "enemies"), "paused")
	systems.AdvanceBy(w, time.Hour)
	fmt.Println(spawner.Remaining(), spawner.Progress())
	// Output:
	// 1 paused
	// 3s 0.25
}

func ExampleNewClock() {
	w := donburi.NewWorld()
	enemies := systems.NewClock(w, components.Scaled)
	systems.StartTimer(w, components.TimerData{
		Interval: time.Second, Clock: enemies.ID(),
		OnFire: func(donburi.World, components.Firing) { fmt.Println("an enemy shoots") },
	})
	enemies.SetScale(0.25) // bullet time

	systems.AdvanceBy(w, 4*time.Second)
	// Output: an enemy shoots
}

func ExampleOnFixedUpdate() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{FixedRate: 10})
	const speed = 100.0
	var before, x float64
	systems.OnFixedUpdate(w, func(dt time.Duration) { before, x = x, x+speed*dt.Seconds() })
	systems.OnLateUpdate(w, func(time.Duration) {
		alpha := systems.Clock(w, components.Scaled).Alpha()
		fmt.Println("draw at", before+(x-before)*alpha)
	})

	systems.AdvanceBy(w, 250*time.Millisecond)
	// Output: draw at 15
}

func ExampleOnDestroy() {
	w := donburi.NewWorld()
	name := donburi.NewComponentType[string]("slime")
	monster := w.Create(name)

	systems.OnDestroy(w, monster, func() { fmt.Println(name.GetValue(w.Entry(monster)), "is gone") })
	systems.Despawn(w, monster)

	systems.AdvanceBy(w, 0)
	fmt.Println(w.Valid(monster))
	// Output:
	// slime is gone
	// false
}

func ExampleAddListener() {
	w := donburi.NewWorld()
	say := func(word string) func(donburi.World, components.Tick) {
		return func(donburi.World, components.Tick) { fmt.Println(word) }
	}
	systems.AddListener(w, components.ListenerData{OnUpdate: say("think"), Tag: "ai", SkipPaused: true})
	systems.AddListener(w, components.ListenerData{OnUpdate: say("read input"), Order: -1})

	systems.Advance(w)
	systems.StopListeners(w, "ai")
	systems.Advance(w)
	// Output:
	// read input
	// think
	// read input
}

func ExampleGo() {
	w := donburi.NewWorld()
	guard := w.Create(donburi.NewTag())

	systems.Go(w, func(co *components.Co) {
		defer fmt.Println("drop the lantern")
		for {
			fmt.Println("walk")
			co.Wait(2 * time.Second)
			fmt.Println("look around")
			co.Wait(time.Second)
		}
	}).OwnedBy(guard)

	systems.AdvanceBy(w, 4*time.Second)
	w.Remove(guard)
	// Output:
	// walk
	// look around
	// walk
	// drop the lantern
}

func ExampleGoNamed() {
	w := donburi.NewWorld()
	systems.DefineCoroutine(w, "wave", func(co *components.Co, size any) {
		fmt.Println("a wave of", size)
		co.Wait(time.Minute)
	})
	for _, name := range []string{"wave", "wav"} {
		if _, err := systems.GoNamed(w, name, 5); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(systems.StopCoroutines(w, "wave"), "stopped")
	// Output:
	// a wave of 5
	// toki: no coroutine is named "wav"; DefineCoroutine has defined ["wave"]
	// 1 stopped
}

func ExampleAwait() {
	w := donburi.NewWorld()
	findPath := func(context.Context) []string { return []string{"north", "east"} }

	walker := systems.Go(w, func(co *components.Co) {
		path := systems.Await(co, findPath) // frames go on meanwhile
		fmt.Println(path)
	})

	for !walker.Done() {
		systems.Advance(w)
	}
	// Output: [north east]
}

func ExampleSaveTimers() {
	type Crop struct{ Name string }
	now := time.Date(2030, time.May, 1, 20, 0, 0, 0, time.UTC)
	cfg := systems.Config{Now: func() time.Time { return now }}

	w := donburi.NewWorld()
	systems.Setup(w, cfg)
	systems.StartTimer(w, components.TimerData{
		Key: "plot 1", Tag: "farm", Clock: components.Wall, Interval: time.Hour, Merge: true, Data: Crop{"leek"},
	})
	saved, err := systems.SaveTimers(w)
	if err != nil {
		log.Fatal(err)
	}

	now = now.Add(12 * time.Hour) // the next morning
	w = donburi.NewWorld()
	systems.Setup(w, cfg)
	if err := systems.LoadTimers(w, saved); err != nil {
		log.Fatal(err)
	}
	events.Listen(w, events.TimerFired, func(f components.Firing) {
		if crop, err := components.DataAs[Crop](f.Data); err == nil {
			fmt.Println(f.Count, "harvests of", crop.Name)
		}
	})
	systems.ContinueTimers(w, "farm")

	systems.Advance(w)
	// Output: 12 harvests of leek
}

func ExampleInspect() {
	w := donburi.NewWorld()
	systems.StartTimer(w, components.TimerData{Delay: 4 * time.Second, Tag: "fuse"})
	systems.AdvanceBy(w, time.Second)

	for _, timer := range systems.Inspect(w).Timers {
		fmt.Println(timer.Tag, timer.Remaining, timer.Progress)
	}
	// Output: fuse 3s 0.25
}

// What is in a component runs, so an enemy keeps all of its timing in one struct.
func Example_fields() {
	type EnemyData struct {
		Anim, Brain components.StateEventsData
		Shoot       components.TimerData
		Stun        components.Cooldown
	}
	Enemy := donburi.NewComponentType[EnemyData]()

	w := donburi.NewWorld()
	game := systems.Clock(w, components.Scaled)
	enemy := Enemy.Get(w.Entry(w.Create(Enemy)))
	enemy.Anim.States = []components.State{components.Clip("walk", 0, 4, 100*time.Millisecond, components.PlayLoop)}
	enemy.Brain.States = []components.State{{Name: "patrol", Length: 2 * time.Second, Next: "rest"}, {Name: "rest"}}
	enemy.Shoot = components.TimerData{Interval: time.Second, OnFire: func(w donburi.World, f components.Firing) {
		if e := Enemy.Get(w.Entry(f.Owner)); !e.Stun.Active() {
			fmt.Println("shoot at", f.At, "in", e.Brain.State())
		}
	}}
	enemy.Stun.SetRemaining(game, 1500*time.Millisecond)

	systems.AdvanceBy(w, 3*time.Second)
	// Output:
	// shoot at 2s in rest
	// shoot at 3s in rest
}
