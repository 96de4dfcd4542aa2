package main

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// Example_lines runs the lines of the README's table.
func Example_lines() {
	w, now := donburi.NewWorld(), time.Date(2026, 1, 1, 3, 59, 57, 0, time.Local)
	systems.Setup(w, systems.Config{Now: func() time.Time { return now }})
	game, enemy := systems.Clock(w, components.Scaled), w.Create(components.StateEvents)
	say := func(word string) func() { return func() { fmt.Println(word) } }
	explode, shoot, dash, intro, outro := say("explode"), say("shoot"), say("dash"), say("intro"), say("outro")
	reward := func(donburi.World, components.Firing) { fmt.Println("reward") }
	x, cooldown := 0.0, components.Cooldown{Length: 5 * time.Second}
	anim := components.StateEvents.Get(w.Entry(enemy))
	anim.States = []components.State{{Name: "idle"}, {Name: "swing", Length: 4 * time.Second}}
	anim.Transitions = []components.Transition{{To: "swing", Request: "attack"}}
	events.On(w, "BossDead", func(gold int) { fmt.Println(gold, "gold") })

	// Each line that follows is in the README as it stands here.
	systems.After(w, 3*time.Second, explode)
	systems.Every(w, 2*time.Second, shoot).OwnedBy(enemy)
	systems.Tween(w, tween.To(&x, 100, time.Second).Ease(ease.OutBack))
	if cooldown.Try(game) {
		dash()
	}
	game.ScaleFor(0, 80*time.Millisecond)
	anim.On("swing", 0.6, explode)
	anim.Request("attack", 150*time.Millisecond)
	systems.Go(w, func(co *components.Co) { intro(); co.Wait(time.Second); outro() })
	events.Emit(w, "BossDead", 500)
	systems.StartTimer(w, components.TimerData{Clock: components.Wall, Schedule: components.Daily(4, 0, time.Local), OnFire: reward})
	data, err := json.Marshal(cooldown)
	must(err)

	now = now.Add(time.Minute)
	systems.AdvanceBy(w, 3500*time.Millisecond)
	checkpoint, err := rewind.Take(w)
	must(err)
	game.Pause()
	must(checkpoint.Restore())
	fmt.Println(x, game.Paused(), json.Valid(data))
	// Output:
	// dash
	// intro
	// 500 gold
	// outro
	// shoot
	// explode
	// explode
	// reward
	// 100 false true
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example_save() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{})
	data, err := rewind.Save(w)
	systems.AdvanceBy(w, time.Second)
	fmt.Println(err, rewind.Load(w, data), systems.Clock(w, components.Scaled).Now())
	// Output: <nil> <nil> 0s
}
