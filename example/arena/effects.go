package arena

import (
	"time"

	"github.com/toki/toki/components"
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

// EffectData is something to look at. The Progress of its entity's Timer is all the animation it has.
type EffectData struct {
	Kind  EffectKind
	Pos   Vec
	Breed *Breed // of a Burst
}

// Effect is the component type of EffectData.
var Effect = donburi.NewComponentType[EffectData]()

func addEffects(w donburi.World) {
	show := func(effect EffectData, tag string, length time.Duration) {
		e := w.Entry(w.Create(Effect, components.Timer))
		Effect.SetValue(e, effect)
		components.Timer.SetValue(e, components.TimerData{Tag: tag, Delay: length, Despawn: true, Quiet: true})
	}
	middle := func(m Sighting) Vec { return m.Pos.Sub(Vec{Y: m.Breed.Height}) }
	dust := func(pos Vec) { show(EffectData{Kind: Dust, Pos: pos}, "dust", 350*time.Millisecond) }

	events.On(w, Footstep, dust)
	events.On(w, Dashed, dust)
	events.On(w, MonsterHit, func(m Sighting) {
		show(EffectData{Kind: Sparks, Pos: middle(m)}, "sparks", 220*time.Millisecond)
	})
	events.On(w, MonsterDead, func(m Sighting) {
		show(EffectData{Kind: Burst, Pos: middle(m), Breed: m.Breed}, "burst", 500*time.Millisecond)
	})
}
