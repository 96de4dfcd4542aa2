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

func printEntered(_ donburi.World, e components.StateEvent) {
	if e.Kind == components.StateEntered {
		fmt.Println(e.State, "at", e.At)
	}
}

func ExampleClip() {
	w := donburi.NewWorld()
	anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	anim.States = []components.State{
		components.Clip("walk", 8, 4, 100*time.Millisecond, components.PlayLoop), // pictures 8 to 11
	}

	for range 6 {
		fmt.Println("picture", anim.Cel(), "of lap", anim.Lap())
		systems.AdvanceBy(w, 100*time.Millisecond)
	}
	// Output:
	// picture 8 of lap 0
	// picture 9 of lap 0
	// picture 10 of lap 0
	// picture 11 of lap 0
	// picture 8 of lap 1
	// picture 9 of lap 1
}

func ExampleStateEventsData_Request() {
	w := donburi.NewWorld()
	anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
	anim.OnEvent = printEntered

	anim.States = []components.State{
		{Name: "idle"},
		{Name: "jab", Length: 400 * time.Millisecond, Next: "idle", Frames: []components.Frame{
			{Name: "combo", At: 0.75, Until: 1},
		}},
		{Name: "cross", Length: 500 * time.Millisecond, Next: "idle"},
	}
	anim.Transitions = []components.Transition{
		{From: []string{"idle"}, To: "jab", Request: "attack"},
		{From: []string{"jab"}, To: "cross", Request: "attack", During: "combo"},
	}

	anim.Request("attack", 150*time.Millisecond) // when the button goes down
	systems.AdvanceBy(w, 200*time.Millisecond)
	anim.Request("attack", 150*time.Millisecond) // 100 ms before the window opens
	systems.AdvanceBy(w, time.Second)
	// Output:
	// idle at 0s
	// jab at 0s
	// cross at 300ms
	// idle at 800ms
}

func ExampleTransition() {
	velocity := donburi.NewComponentType[float64]()
	w := donburi.NewWorld()
	hero := w.Entry(w.Create(velocity, components.StateEvents))
	anim := components.StateEvents.Get(hero)
	anim.OnEvent = printEntered
	anim.States = []components.State{
		components.Clip("walk", 0, 8, 100*time.Millisecond, components.PlayLoop),
		components.Clip("run", 8, 8, 50*time.Millisecond, components.PlayLoop),
	}

	fast := func(w donburi.World, e donburi.Entity) bool { return velocity.GetValue(w.Entry(e)) > 100 }
	slow := func(w donburi.World, e donburi.Entity) bool { return !fast(w, e) }
	anim.Transitions = []components.Transition{
		{From: []string{"walk"}, To: "run", When: fast, KeepPosition: true},
		{From: []string{"run"}, To: "walk", When: slow, AtEnd: true},
	}

	velocity.SetValue(hero, 50)
	systems.AdvanceBy(w, 300*time.Millisecond)
	velocity.SetValue(hero, 150)
	systems.AdvanceBy(w, 100*time.Millisecond)
	fmt.Println("position", anim.Position())
	velocity.SetValue(hero, 50)
	systems.AdvanceBy(w, time.Second)
	// Output:
	// walk at 0s
	// run at 400ms
	// position 0.5
	// walk at 600ms
}

func ExampleStateEventsData_MarshalJSON() {
	newHero := func(w donburi.World) *components.StateEventsData {
		anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
		anim.States = []components.State{{Name: "idle"}, {Name: "swing", Length: time.Second, Next: "idle"}}
		anim.OnEvent = printEntered
		return anim
	}
	w := donburi.NewWorld()
	anim := newHero(w)
	anim.Play("swing")
	systems.AdvanceBy(w, 750*time.Millisecond)

	data, err := json.Marshal(anim) // or a struct of your own that points to it
	if err != nil {
		log.Fatal(err)
	}

	w = donburi.NewWorld()
	anim = newHero(w) // with its States, as for a new game
	if err := json.Unmarshal(data, anim); err != nil {
		log.Fatal(err)
	}

	fmt.Println("loaded:", anim.State(), anim.Position())
	systems.AdvanceBy(w, time.Second)
	// Output:
	// swing at 0s
	// loaded: swing 0.75
	// idle at 250ms
}
