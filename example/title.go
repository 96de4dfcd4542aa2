package main

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
	"github.com/toki/toki/systems"
)

// showChestInTitle tells a player who has turned to another window or tab that the chest is full.
func showChestInTitle(a *arena.Arena) {
	systems.StartCoroutine(a.World, components.CoroutineData{
		Name: "title", Clock: components.Unscaled,
		Run: func(co *components.Co) {
			for {
				// A coroutine has a thread of its own, and in SingleThread mode only the game's may touch the window.
				co.Do(func() { showTitle(a.Chest.Remaining()) })
				co.Race(
					func(co *components.Co) { events.WaitNamed[time.Duration](co, arena.ChestCounting) },
					func(co *components.Co) { events.WaitNamed[arena.Vec](co, arena.ChestReady) },
				)
			}
		},
	})
}

// title is for a chest with so long left.
func title(left time.Duration) string {
	if left > 0 {
		return view.Title
	}
	return "The chest is full - " + view.Title
}
