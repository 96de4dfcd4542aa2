package systems_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

func ExampleDespawn() {
	w := donburi.NewWorld()
	burn := func() { fmt.Println("burn") }

	bomb := w.Entry(w.Create(components.Timer))
	components.Timer.SetValue(bomb, components.TimerData{Delay: 3 * time.Second, Despawn: true})
	systems.Every(w, time.Second, burn).OwnedBy(bomb.Entity())

	systems.AdvanceBy(w, 1500*time.Millisecond)
	systems.Despawn(w, bomb.Entity()) // defused: both timers end

	systems.AdvanceBy(w, time.Minute)
	fmt.Println(bomb.Valid())
	// Output:
	// burn
	// false
}

func ExampleConfig_remove() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{Remove: func(w donburi.World, e donburi.Entity) {
		if entry := w.Entry(e); entry.HasComponent(transform.Transform) {
			transform.RemoveParent(entry, false)
			transform.RemoveRecursive(entry)
		} else {
			w.Remove(e)
		}
	}})
	ship, gun := w.Entry(w.Create(transform.Transform)), w.Entry(w.Create(transform.Transform))
	transform.AppendChild(ship, gun, false)

	systems.Despawn(w, gun.Entity())
	systems.AdvanceBy(w, 0)
	children, _ := transform.GetChildren(ship)
	fmt.Println(len(children), "children")
	// Output: 0 children
}

func ExampleAdvanceBy() {
	w := donburi.NewWorld()
	game := systems.Clock(w, components.Scaled)

	systems.Every(w, 400*time.Millisecond, func() { fmt.Println("poison at", game.Now()) })
	systems.After(w, 500*time.Millisecond, func() { fmt.Println("heal at", game.Now()) })
	systems.AdvanceBy(w, time.Second)
	// Output:
	// poison at 400ms
	// heal at 500ms
	// poison at 800ms
}
