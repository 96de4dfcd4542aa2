package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

// inspect puts the inspector round the game. F1 opens it, or a button beside a menu on a touch screen.
func inspect(game *window) ebiten.Game {
	s := game.session
	return overlay.WrapWith(game, func() donburi.World { return s.arena.World }, overlay.Options{
		// The record outlasts the world, and is not in it. The inspector finds all the rest by itself.
		Watch: func(_ donburi.World, list *overlay.WatchList) {
			list.Stopwatch("fought", donburi.Null, s.arena.Record.Fought)
		},
		Toggle: func() bool { return s.arena.Menu.Open() && tapped(game.screen.Pad().Inspect) },
	})
}
