package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// BulletTime slows the monsters' clock. Their steps, animations and coroutines all follow it, and
// none of them has a line of code for that.
type BulletTime struct {
	Cooldown components.Cooldown
	Tint     float64 // of the screen, from 0 to 1

	world       donburi.World
	hero, horde *components.Clock
}

var bulletTimeComponent = donburi.NewComponentType[BulletTime]()

func newBulletTime(w donburi.World, hero, horde *components.Clock) *BulletTime {
	b := bulletTimeComponent.Get(w.Entry(w.Create(bulletTimeComponent)))
	*b = BulletTime{Cooldown: components.Cooldown{Length: 10 * time.Second}, world: w, hero: hero, horde: horde}
	return b
}

func (b *BulletTime) try() {
	const scale, length = 0.25, 3 * time.Second
	const fadeIn, fadeOut = 250 * time.Millisecond, 500 * time.Millisecond
	if !b.Cooldown.Try(b.hero) {
		return
	}
	b.horde.ScaleFor(scale, length)
	events.Trigger(b.world, TimeScaled, scale)
	systems.StartTween(b.world, components.TweenData{
		Tag: "bullet time", Clock: b.hero.ID(),
		Step: tween.Seq(
			tween.To(&b.Tint, 1, fadeIn),
			tween.Wait(length-fadeIn-fadeOut),
			tween.To(&b.Tint, 0, fadeOut),
			tween.Call(func() { events.Emit(b.world, TimeScaled, 1.0) }),
		),
	})
}
