package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// tweenMember is a tween with variables of its own, which only its save brings back.
func tweenMember(g *savedGame, d dice, name string) member {
	var settings components.TweenData
	settings.Clock, settings.Phase = g.place(d)
	if settings.Clock == components.Wall { // a tween is not charged the time away
		settings.Clock = components.Unscaled
	}
	v := new(variables)
	settings.Step = g.drawStep(d, v, 3, func() {
		g.called(name, settings.Clock, g.clocks[settings.Clock].Now(), "a Call")
	})
	settings.OnEnd = func(_ donburi.World, e components.TweenEnd) {
		g.called(name, settings.Clock, e.At, "its end"+mention(e.Completed, "Completed"))
	}
	var t *components.TweenData
	if d.oneIn(2) {
		t = systems.StartTween(g.world, settings)
	} else {
		t = putOnNewEntity(g.world, components.Tween, settings)
	}
	return member{
		name: name, progress: t,
		read: func() string {
			if g.Rate != 0 { // a nanosecond shows in a float
				return describeTween(nil, t)
			}
			return fmt.Sprint(describeTween(nil, t), " with ", *v)
		},
		steer: func(d dice) {
			pick(d, t.Restart, g.unlessAtRate(t.Pause), t.Resume, t.Resume, g.unlessAtRate(t.Reverse), g.unlessAtRate(t.Stop), t.Complete,
				func() { t.Seek(d.duration()) },
				g.unlessAtRate(func() { t.SetSpeed(pick(d, 1, 0.3, 2, 0)) }),
			)()
		},
	}
}

func (g *savedGame) drawStep(d dice, v *variables, depth int, call func()) tween.Step {
	length, to, float := d.duration(), float64(d.below(200)-100), &v.floats[d.below(2)]
	single := pick(d,
		tween.To(float, to, length), tween.By(&v.whole, int16(to), length), tween.FromTo(float, -to, to, length),
		tween.Degrees(float, 4*to, length), tween.Shake(&v.offset, to, length), tween.Seq(tween.Wait(length+time.Millisecond), tween.Call(call)),
	)
	if depth == 0 {
		return single
	}
	a, lap := g.drawStep(d, v, depth-1, call), tween.Seq(single, tween.Wait(50*ms))
	return pick(d,
		a.Yoyo(), a.Ease(ease.OutBack), tween.Seq(a, single), tween.Stagger(20*ms, single, a),
		tween.Seq(a, tween.Wait(50*ms)).Repeat(pick(d, 2, components.Forever)), tween.Seq(a, lap.Repeat(3).Accumulate()),
	)
}
