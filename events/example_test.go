package events_test

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

func ExampleOn() {
	w := donburi.NewWorld()
	type Monster struct{ Gold int }

	events.On(w, "MonsterDead", func(m Monster) { fmt.Println("earn", m.Gold) })
	events.On(w, "MonsterDead", func(Monster) { fmt.Println("first blood") }).Once().WithOrder(-1)

	events.Emit(w, "MonsterDead", Monster{Gold: 3})
	events.Emit(w, "MonsterDead", Monster{Gold: 5})
	systems.Advance(w)
	// Output:
	// first blood
	// earn 3
	// earn 5
}

func ExampleTrigger() {
	w := donburi.NewWorld()
	events.On(w, "Damage", func(amount *int) { *amount /= 2 })

	amount := 10
	events.Trigger(w, "Damage", &amount)
	fmt.Println(amount)

	events.Clear(w)
	events.Trigger(w, "Damage", &amount)
	fmt.Println(amount)
	// Output:
	// 5
	// 5
}

func ExampleListen() {
	w := donburi.NewWorld()
	player := w.Create(donburi.NewTag())
	type Level struct{ N int }

	levelUp := devents.NewEventType[Level]()
	events.Listen(w, levelUp, func(l Level) { fmt.Println("level", l.N) }).OwnedBy(player)
	levelUp.Publish(w, Level{2})
	levelUp.ProcessEvents(w)

	w.Remove(player)
	levelUp.Publish(w, Level{3})
	levelUp.ProcessEvents(w)
	// Output: level 2
}

func ExampleWait() {
	w := donburi.NewWorld()
	systems.Go(w, func(co *components.Co) {
		fmt.Println("got the", events.WaitNamed[string](co, "PickedUp"))
		fmt.Println("heard the", events.Wait(co, events.TimerFired).Tag)
	})
	events.Trigger(w, "PickedUp", "key")
	systems.StartTimer(w, components.TimerData{Delay: time.Second, Tag: "bell"})
	systems.AdvanceBy(w, time.Second)
	// Output:
	// got the key
	// heard the bell
}
