package arena

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/yohamta/donburi"
)

// frames is for times that an animator gives in frames. They hold whatever the game's own rate is.
const frames = components.Rate(60)

// addHitStop freezes the fight for a moment at each blow. Freezes that overlap end with the last of
// them, and none touches the menu's pause.
func addHitStop(w donburi.World, action *components.Clock) {
	events.On(w, MonsterHit, func(Sighting) { action.ScaleFor(0, frames.Ticks(3)) })
	events.On(w, HeroHurt, func(int) { action.ScaleFor(0, frames.Ticks(8)) })
}
