// Package bot plays the example game by a script, for the headless minute and the manual's pictures.
package bot

import (
	"time"

	"github.com/toki/toki/example/arena"
)

// Launch is the real time at which the minute starts. It is fixed, so that the daily gift is too.
var Launch = time.Date(2030, time.March, 30, 12, 0, 0, 0, time.UTC)

// Play returns the input for the frame between two times of the minute. The player watches the
// opening, loots the chests, fights, takes a break, lowers its sword until it dies, and starts again.
func Play(a *arena.Arena, from, to time.Duration) arena.Input {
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
	case a.Gift.Remaining() == 0:
		return arena.Input{Move: a.Gift.Body.Pos.Sub(hero).Normalized()}
	case !found:
		return arena.Input{}
	case to > 38*time.Second && a.Quest.Total > 8:
		return arena.Input{Move: monster.Sub(hero).Normalized()}
	case monster.Distance(hero) < 32:
		return arena.Input{Swing: pressesSword(a.Hero), Slow: a.Wave > 1}
	}
	return arena.Input{Move: monster.Sub(hero).Normalized()}
}

// pressesSword lets go during a swing's wind-up, and presses again for the combo once the blade is out.
func pressesSword(h *arena.Hero) bool {
	return h.Anim.State() != "swing" || h.Anim.InWindow("hit")
}
