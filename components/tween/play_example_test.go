package tween_test

import (
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleDegrees() {
	w := donburi.NewWorld()
	heading := 350.0
	systems.Tween(w, tween.Degrees(&heading, 10, time.Second))

	for range 2 {
		systems.AdvanceBy(w, 750*time.Millisecond)
		fmt.Println(heading)
	}
	// Output:
	// 365
	// 10
}

func ExampleRadians() {
	w := donburi.NewWorld()
	heading := 0.0
	systems.Tween(w, tween.Radians(&heading, 1.5*math.Pi, time.Second))

	systems.AdvanceBy(w, 500*time.Millisecond)
	fmt.Printf("%.2fπ\n", heading/math.Pi)
	// Output: -0.25π
}

func ExampleEmit() {
	w := donburi.NewWorld()
	var y float64
	events.On(w, "landed", func(damage int) { fmt.Println("landed at", y, "for", damage) })
	systems.Tween(w, tween.To(&y, 64, time.Second), tween.Emit("landed", 3))

	systems.AdvanceBy(w, time.Second)
	// Output: landed at 64 for 3
}

func ExampleStep_Accumulate() {
	w := donburi.NewWorld()
	var x float64
	systems.Tween(w, tween.By(&x, 16, time.Second).Repeat(components.Forever).Accumulate())

	systems.AdvanceBy(w, 3500*time.Millisecond)
	fmt.Println(x)
	// Output: 56
}
