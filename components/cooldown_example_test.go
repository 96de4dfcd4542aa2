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

func ExampleCooldown_SetRemaining() {
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)

	var stun components.Cooldown
	stun.SetRemaining(clock, 2*time.Second) // on a hit
	systems.AdvanceBy(w, 500*time.Millisecond)
	fmt.Println(stun.Active(), stun.Left()) // true 1.5s
	// Output: true 1.5s
}

func ExampleCooldown_Repeat() {
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)
	triggerHeld, bullets := true, 0

	gun := components.Cooldown{Length: 40 * time.Millisecond}
	systems.OnUpdate(w, func(time.Duration) {
		if triggerHeld {
			bullets += gun.Repeat(clock)
		}
	})

	for range 600 {
		systems.AdvanceBy(w, time.Second/60)
	}
	fmt.Println(bullets, "in", clock.Now())
	// Output: 250 in 10s
}

func ExampleCooldown_Continue() {
	type savedHero struct {
		Dash   components.Cooldown
		Played components.Stopwatch
	}
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)
	hero := savedHero{Dash: components.Cooldown{Length: 3 * time.Second}}
	hero.Dash.Start(clock)
	hero.Played.Start(clock)
	systems.AdvanceBy(w, time.Second)
	data, err := json.Marshal(hero)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))

	w = donburi.NewWorld() // the next time that the game is run
	clock = systems.Clock(w, components.Scaled)
	var loaded savedHero
	if err := json.Unmarshal(data, &loaded); err != nil {
		log.Fatal(err)
	}
	loaded.Dash.Continue(clock)
	loaded.Played.Continue(clock)

	systems.AdvanceBy(w, 500*time.Millisecond)
	fmt.Println(loaded.Dash.Left(), loaded.Played.Elapsed())
	// Output:
	// {"Dash":{"Length":3000000000,"CooldownState":"v2 left=2s"},"Played":{"StopwatchState":"v2 elapsed=1s"}}
	// 1.5s 1.5s
}

func ExampleStopwatch() {
	w := donburi.NewWorld()
	clock := systems.Clock(w, components.Scaled)

	var charge components.Stopwatch
	charge.Start(clock) // the button goes down
	systems.AdvanceBy(w, 700*time.Millisecond)
	fmt.Println("power:", min(charge.Elapsed().Seconds(), 1)) // and up
	// Output: power: 0.7
}
