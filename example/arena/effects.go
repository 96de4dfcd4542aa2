package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/yohamta/donburi"
)

// EffectKind says what an effect looks like.
type EffectKind int

// The kinds of effect.
const (
	Dust EffectKind = iota
	Sparks
	Burst
)

// EffectData is something to look at. Its entity's Tween moves it, and then removes it.
type EffectData struct {
	Kind        EffectKind
	Pos         Vec
	Breed       *Breed  // of a Burst
	Spread, Age float64 // from 0 to 1
}

// Effect is the component type of EffectData.
var Effect = donburi.NewComponentType[EffectData]()

func showEffect(w donburi.World, data EffectData, tag string, length time.Duration) {
	e := w.Entry(w.Create(Effect, components.Tween))
	Effect.SetValue(e, data)
	effect := Effect.Get(e)
	components.Tween.SetValue(e, components.TweenData{
		Tag: tag, Despawn: true, Quiet: true,
		Step: tween.All(tween.To(&effect.Spread, 1, length).Ease(ease.OutCubic), tween.To(&effect.Age, 1, length)),
	})
}

func raiseDust(w donburi.World, pos Vec) {
	showEffect(w, EffectData{Kind: Dust, Pos: pos}, "dust", 350*time.Millisecond)
}

func addEffects(w donburi.World) {
	middle := func(m Sighting) Vec { return m.Pos.Sub(Vec{Y: m.Breed.Height}) }
	events.On(w, Footstep, func(pos Vec) { raiseDust(w, pos) })
	events.On(w, MonsterHit, func(m Sighting) {
		showEffect(w, EffectData{Kind: Sparks, Pos: middle(m)}, "sparks", 220*time.Millisecond)
	})
	events.On(w, MonsterDead, func(m Sighting) {
		showEffect(w, EffectData{Kind: Burst, Pos: middle(m), Breed: m.Breed}, "burst", 500*time.Millisecond)
	})
}
