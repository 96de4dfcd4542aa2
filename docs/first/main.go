// Command first is the first program of the README.
package main

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func main() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	game := systems.Clock(w, components.Scaled)

	tick := systems.Every(w, time.Second, func() { fmt.Println("tick at", game.Now()) })
	events.On(w, "Door", func(state string) { fmt.Println("door", state, "at", game.Now()) })
	systems.Go(w, func(co *components.Co) {
		co.Wait(1500 * time.Millisecond)
		events.Emit(w, "Door", "open")
		co.Wait(time.Second)
		tick.Stop()
	})

	for !tick.Done() {
		systems.Advance(w) // in a game, once in each Update
	}
}
