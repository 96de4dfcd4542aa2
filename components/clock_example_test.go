package components_test

import (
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
	own.ScaleFor(0.5, 3*time.Second) // a frost spell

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
