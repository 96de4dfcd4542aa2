package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// addHitStop freezes the fight for a moment at each blow. The timer that ends the freeze is on the
// parent clock: on the frozen one it would never fire.
func addHitStop(w donburi.World, action *components.Clock) {
	thaw := systems.StartTimer(w, components.TimerData{
		Tag: "hit-stop", Delay: 50 * time.Millisecond, Manual: true,
		OnFire: func(donburi.World, components.Firing) { action.Resume() },
	})
	freeze := func(d time.Duration) {
		action.Pause()
		thaw.Start()
		thaw.SetRemaining(max(d, thaw.Remaining()))
	}
	events.On(w, MonsterHit, func(Sighting) { freeze(50 * time.Millisecond) })
	events.On(w, HeroHurt, func(int) { freeze(140 * time.Millisecond) })
}
