package store_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
	"github.com/yohamta/donburi"
)

func ExampleFile() {
	dir, err := os.MkdirTemp("", "game")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	saves := store.File(filepath.Join(dir, "timers.json"))

	now := time.Date(2030, time.May, 1, 20, 0, 0, 0, time.UTC)
	for range 2 { // two launches, an hour apart
		w := donburi.NewWorld()
		systems.Setup(w, systems.Config{Now: func() time.Time { return now }})

		if err := systems.Persist(w, saves); err != nil {
			log.Print(err) // the save is left as it is, and the game can go on without one
		}
		chest := systems.ContinueTimer(w, components.TimerData{
			Key: "chest", Clock: components.Wall, Delay: 4 * time.Hour,
			OnFire: func(donburi.World, components.Firing) { fmt.Println("the chest opens") },
		})
		fmt.Println("opens in", chest.Remaining())

		if err := systems.Shutdown(w); err != nil {
			log.Fatal(err)
		}
		now = now.Add(time.Hour)
	}
	// Output:
	// opens in 4h0m0s
	// opens in 3h0m0s
}

func ExampleApp() {
	if _, err := store.App("my/game"); err != nil {
		fmt.Println("not a name")
	}
	if saves, err := store.App("時の城"); err == nil {
		fmt.Println("ready for Persist:", saves != nil)
	}
	// Output:
	// not a name
	// ready for Persist: true
}
