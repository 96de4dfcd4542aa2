package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// BulletTime slows the monsters' clock. Their steps, animations and coroutines all follow it, and
// none of them has a line of code for that.
type BulletTime struct {
	Cooldown components.Cooldown
	Timer    *components.TimerData // runs while the monsters are slow

	world       donburi.World
	hero, horde *components.Clock
}

func newBulletTime(w donburi.World, hero, horde *components.Clock) *BulletTime {
	b := &BulletTime{Cooldown: components.Cooldown{Length: 10 * time.Second}, world: w, hero: hero, horde: horde}
	b.Timer = systems.StartTimer(w, components.TimerData{
		Tag: "bullet time", Delay: 3 * time.Second, Clock: hero.ID(), Manual: true,
		OnFire: func(donburi.World, components.Firing) { b.scale(1) },
	})
	return b
}

func (b *BulletTime) try() {
	if b.Cooldown.Try(b.hero) {
		b.scale(0.25)
		b.Timer.Restart()
	}
}

func (b *BulletTime) scale(scale float64) {
	b.horde.SetScale(scale)
	events.Trigger(b.world, TimeScaled, scale)
}
