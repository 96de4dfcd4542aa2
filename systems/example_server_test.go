package systems_test

import (
	"fmt"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// opening guards what donburi shares among worlds: the count in NewWorld, and the query inside an event type.
var opening sync.Mutex

// runRoom plays one room of a server for ten seconds, on the caller's goroutine.
func runRoom() (firings, timers int) {
	opening.Lock()
	w := donburi.NewWorld()
	events.TimerFired.Subscribe(w, func(donburi.World, components.Firing) { firings++ })
	opening.Unlock()

	systems.Setup(w, systems.Config{TPS: 20})
	query := donburi.NewQuery(filter.Contains(components.Timer)) // this room's own
	systems.Every(w, time.Second, func() { timers = query.Count(w) })
	for range 200 {
		systems.Advance(w)
	}
	if err := systems.Shutdown(w); err != nil {
		log.Print(err)
	}
	return firings, timers
}

// A server opens rooms while others tick.
func ExampleSetup_server() {
	var rooms sync.WaitGroup
	var firings, timers [50]int
	for i := range firings {
		rooms.Go(func() { firings[i], timers[i] = runRoom() })
	}
	rooms.Wait()
	fmt.Println(slices.Compact(firings[:]), slices.Compact(timers[:]))
	// Output: [10] [1]
}
