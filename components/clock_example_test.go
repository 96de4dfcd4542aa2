package components_test

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleClock() {
	w := donburi.NewWorld()

	game := systems.Clock(w, components.Scaled)
	game.SetScale(0.5)                     // half speed, until further notice
	game.ScaleFor(0, 100*time.Millisecond) // a hit-stop
	systems.AdvanceBy(w, time.Second)
	fmt.Println(game.Now()) // 400ms
	// Output: 400ms
}

func ExampleClock_ScaleFor() {
	w := donburi.NewWorld()
	game := systems.Clock(w, components.Scaled)

	game.ScaleFor(0, 100*time.Millisecond)       // a hit-stop
	bulletTime := game.ScaleFor(0.25, time.Hour) // until the button is let go
	systems.AdvanceBy(w, 500*time.Millisecond)
	bulletTime.Stop()

	fmt.Println(game.Now())
	systems.AdvanceBy(w, time.Second)
	fmt.Println(game.Now())
	// Output:
	// 100ms
	// 1.1s
}

func ExampleClock_Named() {
	w := donburi.NewWorld()
	ogre := w.Create(donburi.NewTag())

	own := systems.NewClock(w, components.Scaled).Named("ogre").OwnedBy(ogre)
	own.ScaleFor(0.5, 3*time.Second).InSlot("frost") // a spell

	for _, c := range systems.Inspect(w).Clocks {
		if c.Scalings > 0 {
			fmt.Println(c.Name, "runs at", c.ScaledBy, "for", c.ScaledFor)
		}
	}
	// Output: ogre runs at 0.5 for 3s
}

func ExampleClock_Time() {
	w := donburi.NewWorld()
	now := time.Date(2030, time.May, 1, 9, 0, 0, 0, time.UTC)
	systems.Setup(w, systems.Config{Now: func() time.Time { return now }})

	wall := systems.Clock(w, components.Wall)
	systems.StartTimer(w, components.TimerData{
		Interval: time.Hour, Clock: components.Wall,
		OnFire: func(donburi.World, components.Firing) { fmt.Println("an egg was laid at", wall.Time().Format("15:04")) },
	})

	now = now.Add(150 * time.Minute) // the laptop was asleep
	systems.Advance(w)
	// Output:
	// an egg was laid at 10:00
	// an egg was laid at 11:00
}

func ExampleRate() {
	w := donburi.NewWorld()

	const tps = components.Rate(60)
	systems.Setup(w, systems.Config{TPS: int(tps)})
	systems.After(w, tps.Ticks(10), func() { fmt.Println("ten frames later") })

	for frame := 1; frame <= 10; frame++ {
		if frame >= 9 {
			fmt.Println("frame", frame)
		}
		systems.Advance(w)
	}
	// Output:
	// frame 9
	// frame 10
	// ten frames later
}

func ExampleScaling_InSlot() {
	w := donburi.NewWorld()
	own := systems.NewClock(w, components.Scaled)

	systems.OnUpdate(w, func(time.Duration) { // an aura, in every frame
		own.ScaleFor(0.5, 3*time.Second).InSlot("frost")
	})
	systems.RunFor(w, time.Second)
	systems.AdvanceBy(w, time.Second)
	fmt.Println(own.Delta())

	own.ScaleFor(1, 0).InSlot("frost") // a cure
	systems.AdvanceBy(w, time.Second)
	fmt.Println(own.Delta())
	// Output:
	// 500ms
	// 1s
}

func ExampleClock_MarshalJSON() {
	w := donburi.NewWorld()
	game := systems.Clock(w, components.Scaled)
	game.ScaleFor(0.5, 3*time.Second).InSlot("frost")
	systems.AdvanceBy(w, 200*time.Millisecond)
	saved, _ := json.Marshal(game)
	fmt.Println(string(saved))

	w = donburi.NewWorld()
	game = systems.Clock(w, components.Scaled)
	if err := json.Unmarshal(saved, game); err != nil {
		fmt.Println(err)
	}
	systems.AdvanceBy(w, 3*time.Second)
	fmt.Println(game.Now())
	// Output:
	// {"version":1,"scale":1,"scalings":[{"scale":0.5,"slot":"frost","nanoseconds":2800000000}]}
	// 1.6s
}
