package components_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleTweenData_UnmarshalJSON() {
	w := donburi.NewWorld()
	y := 100.0
	patrol := tween.By(&y, 80, 4*time.Second).Yoyo().Repeat(components.Forever)
	lift := systems.Tween(w, patrol)
	systems.AdvanceBy(w, 5*time.Second)
	data, err := json.Marshal(lift)
	if err != nil {
		log.Fatal(err)
	}

	w, y = donburi.NewWorld(), 0 // the next run of the game
	lift = systems.Tween(w, patrol)
	if err := json.Unmarshal(data, lift); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lift.Elapsed(), y)
	systems.AdvanceBy(w, 3*time.Second)
	fmt.Println(lift.Elapsed(), y)
	// Output:
	// 5s 160
	// 8s 100
}

func ExampleTweenData_OnClock() {
	w := donburi.NewWorld()
	var x float64
	slide := systems.Tween(w, tween.To(&x, 100, time.Second))
	systems.AdvanceBy(w, 250*time.Millisecond)

	systems.Clock(w, components.Scaled).Pause()
	slide.OnClock(components.Unscaled)
	systems.AdvanceBy(w, 250*time.Millisecond)
	fmt.Println(x, slide.Elapsed(), slide.Paused())
	// Output: 50 500ms false
}
