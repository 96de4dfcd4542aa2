package components_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleTimerData() {
	w := donburi.NewWorld()
	sprite := donburi.NewTag()

	bomb := w.Entry(w.Create(sprite, components.Timer))
	components.Timer.SetValue(bomb, components.TimerData{Delay: 3 * time.Second, Tag: "fuse", Despawn: true})
	events.TimerFired.Subscribe(w, func(w donburi.World, f components.Firing) { fmt.Println(f.Tag, "burnt down at", f.At) })

	systems.AdvanceBy(w, 5*time.Second)
	fmt.Println("bomb left:", bomb.Valid())
	// Output:
	// fuse burnt down at 3s
	// bomb left: false
}

func ExampleCooldown() {
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)

	dash := components.Cooldown{Length: time.Second}
	for range 3 {
		if dash.Try(clock) {
			fmt.Println("dash at", clock.Now())
		}
		systems.AdvanceBy(w, 600*time.Millisecond)
	}
	// Output:
	// dash at 0s
	// dash at 1.2s
}

func ExampleClock_Pause() {
	w := donburi.NewWorld()
	game, menu := systems.Clock(w, components.Scaled), systems.Clock(w, components.Unscaled)

	game.Pause()
	systems.AdvanceBy(w, 5*time.Second)
	game.Resume()
	systems.AdvanceBy(w, time.Second)
	fmt.Println(game.Now(), menu.Now())
	// Output: 1s 6s
}

func ExampleStateEventsData() {
	w := donburi.NewWorld()
	knight := w.Entry(w.Create(components.StateEvents))

	components.StateEvents.SetValue(knight, components.StateEventsData{
		States: []components.State{
			{Name: "idle"},
			{Name: "swing", Length: 400 * time.Millisecond, Next: "idle", Frames: []components.Frame{
				{Name: "whoosh", At: 0.25},
				{Name: "hit", At: 0.5, Until: 0.75},
			}},
		},
		OnEvent: func(_ donburi.World, e components.StateEvent) {
			switch e.Kind {
			case components.FrameReached:
				fmt.Println(e.Frame, "at", e.At)
			case components.WindowOpened, components.WindowClosed:
				fmt.Println(e.Frame, e.Kind == components.WindowOpened, "at", e.At)
			}
		},
	})
	components.StateEvents.Get(knight).Play("swing")

	systems.AdvanceBy(w, time.Second)
	fmt.Println(components.StateEvents.Get(knight).State())
	// Output:
	// whoosh at 100ms
	// hit true at 200ms
	// hit false at 300ms
	// idle
}

func ExampleStateEventsData_On() {
	w := donburi.NewWorld()
	anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	anim.States = []components.State{{Name: "walk", Length: time.Second, Mode: components.PlayLoop}}

	dust := anim.On("walk", 0.5, func() { fmt.Println("dust") })
	systems.AdvanceBy(w, 2*time.Second)
	dust.Stop()
	systems.AdvanceBy(w, 2*time.Second)
	// Output:
	// dust
	// dust
}

func ExampleStateEventsData_Sync() {
	w := donburi.NewWorld()
	anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	anim.States = []components.State{{Name: "walk", Mode: components.PlayLoop}}
	anim.On("walk", 0.5, func() { fmt.Println("step") })

	for _, laps := range []float64{0.2, 0.9, 1.6} { // from the other animator
		anim.Sync("walk", laps)
		systems.Advance(w)
	}
	// Output:
	// step
	// step
}

func ExampleCo_Over() {
	w := donburi.NewWorld()
	systems.Go(w, func(co *components.Co) {
		co.Over(time.Second, func(progress float64) { fmt.Println("fade", progress) })
	})
	for range 3 {
		systems.AdvanceBy(w, 400*time.Millisecond)
	}
	// Output:
	// fade 0.4
	// fade 0.8
	// fade 1
}

func ExampleCo_Join() {
	w := donburi.NewWorld()
	systems.Go(w, func(co *components.Co) {
		hero := co.Go(func(co *components.Co) { co.Wait(2 * time.Second) })
		guide := co.Go(func(co *components.Co) { co.Wait(3 * time.Second) })
		if err := co.Join(hero, guide); err == nil {
			fmt.Println("both arrived at", systems.Clock(w, components.Scaled).Now())
		}
	})
	systems.AdvanceBy(w, time.Minute)
	// Output: both arrived at 3s
}

func ExampleCo_Race() {
	w := donburi.NewWorld()
	systems.Go(w, func(co *components.Co) {
		winner := co.Race(
			func(co *components.Co) { events.WaitNamed[any](co, "Skip") },
			func(co *components.Co) { co.Wait(10 * time.Second) },
		)
		fmt.Println("skipped:", winner == 0)
	})
	events.Emit(w, "Skip", nil)
	systems.AdvanceBy(w, time.Second)
	// Output: skipped: true
}
