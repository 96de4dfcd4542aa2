package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

// inspect puts the inspector round the game. F1 opens it, or a button beside a menu on a touch screen.
func inspect(game *window) ebiten.Game {
	s := game.session
	return overlay.WrapWith(game, func() donburi.World { return s.arena.World }, overlay.Options{
		Watch:  func(_ donburi.World, list *overlay.WatchList) { watch(s.arena, list) },
		Toggle: func() bool { return s.arena.Menu.Open() && tapped(game.screen.Pad().Inspect) },
	})
}

// watch names the game's cooldowns and stopwatches. They are plain values, so no system knows of them.
func watch(a *arena.Arena, list *overlay.WatchList) {
	list.Cooldown("dash", a.Hero.Entity, a.Hero.Dash)
	list.Cooldown("grace", a.Hero.Entity, a.Hero.Grace)
	list.Cooldown("bullet time", a.Hero.Entity, a.BulletTime.Cooldown)
	list.Stopwatch("fought", donburi.Null, a.Record.Fought)
}
