package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// showChestInTitle tells a player who has turned to another window that the chest is full.
func showChestInTitle(w donburi.World) {
	systems.StartCoroutine(w, components.CoroutineData{
		Name: "title", Clock: components.Unscaled,
		Run: func(co *components.Co) {
			// A coroutine has a thread of its own, and in SingleThread mode only the game's may touch the window.
			setTitle := func(title string) { co.Do(func() { ebiten.SetWindowTitle(title) }) }
			for {
				setTitle(view.Title)
				events.WaitNamed[arena.Vec](co, arena.ChestReady)
				setTitle("The chest is full - " + view.Title)
				events.WaitNamed[arena.Vec](co, arena.ChestOpened)
			}
		},
	})
}
