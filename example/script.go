package main

import (
	"time"

	"github.com/toki/toki/example/arena"
)

// script is the player of the headless minute, in the frame between two times. It watches the
// opening, loots the chest, fights, takes a break, lowers its sword until it dies, and starts again.
func script(a *arena.Arena, from, to time.Duration) arena.Input {
	at := func(second time.Duration) bool { return from < second*time.Second && second*time.Second <= to }
	hero := a.Hero.Body.Pos
	monster, found := arena.NearestMonster(a.World, hero)
	switch {
	case !a.Stage.Fighting:
		return arena.Input{}
	case a.Menu.Over:
		return arena.Input{Confirm: a.Menu.Shown == 1}
	case at(20), at(22):
		return arena.Input{Pause: true}
	case a.Chest.Remaining() == 0:
		return arena.Input{Move: a.Chest.Body.Pos.Sub(hero).Normalized(), Dash: true}
	case !found:
		return arena.Input{}
	case to > 38*time.Second && a.Quest.Total > 8:
		return arena.Input{Move: monster.Sub(hero).Normalized()}
	case monster.Distance(hero) < 32:
		return arena.Input{Swing: true, Slow: a.Wave > 1}
	}
	return arena.Input{Move: monster.Sub(hero).Normalized()}
}
