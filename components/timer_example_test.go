package components_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleTimerData_MarshalJSON() {
	type savedGame struct {
		Gold int
		Fuse *components.TimerData
	}
	newGame := func(w donburi.World) *components.TimerData {
		return systems.After(w, 10*time.Second, func() { fmt.Println("boom") })
	}
	w := donburi.NewWorld()
	fuse := newGame(w)
	systems.AdvanceBy(w, 7*time.Second)

	data, err := json.Marshal(savedGame{Gold: 25, Fuse: fuse})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))

	// Later: build the world as for a new game, then give it its progress.
	w = donburi.NewWorld()
	saved := savedGame{Fuse: newGame(w)}
	if err := json.Unmarshal(data, &saved); err != nil {
		log.Fatal(err)
	}

	systems.AdvanceBy(w, 3*time.Second)
	// Output:
	// {"Gold":25,"Fuse":{"version":1,"status":"running","remaining":"3s","period":"10s"}}
	// boom
}

func ExampleDaily() {
	now := time.Date(2030, time.May, 1, 20, 0, 0, 0, time.UTC)
	zone := time.UTC
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{Now: func() time.Time { return now }})

	reward := systems.ContinueTimer(w, components.TimerData{
		Key: "reward", Clock: components.Wall, Schedule: components.Daily(4, 0, zone),
		OnFire: func(w donburi.World, _ components.Firing) {
			fmt.Println("the reward for", systems.Clock(w, components.Wall).Time().In(zone).Weekday())
		},
	})

	now = time.Date(2030, time.May, 4, 13, 0, 0, 0, time.UTC)
	systems.Advance(w)
	fmt.Println("the next in", reward.Remaining())
	// Output:
	// the reward for Thursday
	// the reward for Friday
	// the reward for Saturday
	// the next in 15h0m0s
}

func ExampleTimerData_energy() {
	now := time.Date(2030, time.May, 1, 20, 0, 0, 0, time.UTC)
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{Now: func() time.Time { return now }})
	wait := func(d time.Duration) {
		now = now.Add(d)
		systems.Advance(w)
	}

	const full = 50
	energy := full
	refill := systems.StartTimer(w, components.TimerData{
		Clock: components.Wall, Interval: 8 * time.Minute, Manual: true,
		OnFire: func(_ donburi.World, f components.Firing) {
			energy = min(energy+f.Count, full)
			if energy == full {
				f.Timer.Reset() // so that no time is saved up while it is full
			}
		},
	})
	spend := func(points int) {
		energy -= points
		refill.Start() // does nothing if a point is on its way already
	}

	spend(10)
	wait(7 * time.Minute)
	spend(20)
	fmt.Println(energy, "and one more in", refill.Remaining())
	wait(24*time.Hour + 3*time.Minute)
	spend(1)
	fmt.Println(energy, "and one more in", refill.Remaining())
	// Output:
	// 20 and one more in 1m0s
	// 49 and one more in 8m0s
}
