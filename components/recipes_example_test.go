package components_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleCooldown_charges() {
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)

	const most, refill = 3, 2 * time.Second
	var untilFull components.Cooldown
	charges := func() int { return int((most*refill - untilFull.Left()) / refill) }
	blink := func() {
		if charges() > 0 {
			untilFull.SetRemaining(clock, untilFull.Left()+refill)
		}
	}

	for _, presses := range []int{0, 4, 0, 0, 1, 0, 0, 0, 0, 0, 0} {
		for range presses {
			blink()
		}
		fmt.Print(charges(), " ")
		systems.RunFor(w, time.Second)
	}
	// Output: 3 0 0 1 0 1 1 2 2 3 3
}

func ExampleTimerData_poison() {
	w := donburi.NewWorld()
	hurt := func(_ donburi.World, f components.Firing) { fmt.Print(f.At, " ") }

	poison := systems.StartTimer(w, components.TimerData{Interval: time.Second, Manual: true, OnFire: hurt})
	bite := func() {
		poison.Start() // does nothing while it runs
		poison.Times = poison.Fired() + 3
	}

	for _, wait := range []time.Duration{900, 900, 8200, 10000} {
		bite()
		systems.RunFor(w, wait*time.Millisecond)
	}
	// Output: 1s 2s 3s 4s 11s 12s 13s
}

func ExampleTimerData_OnClock() {
	w := donburi.NewWorld()
	systems.Clock(w, components.Scaled).Pause()

	systems.After(w, time.Second, func() { fmt.Println("the hint fades") }).OnClock(components.Unscaled)
	systems.RunFor(w, time.Second)
	// Output: the hint fades
}
