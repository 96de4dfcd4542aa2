package arena

import (
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Camera says which part of the room is shown.
type Camera struct {
	focus Vec // trails the target
	jolt  Vec
}

// newCamera follows in late update, when all that moves in this frame has moved.
func newCamera(w donburi.World, target *BodyData) *Camera {
	c := &Camera{focus: target.Pos}
	shake := 0.0
	systems.OnLateUpdate(w, func(dt time.Duration) {
		c.focus = lerp(target.Drawn(), c.focus, math.Exp(-6*dt.Seconds()))
		shake *= math.Exp(-12 * dt.Seconds())
		c.jolt = polar(140*systems.Clock(w, components.Scaled).Now().Seconds(), shake)
	})
	events.On(w, MonsterHit, func(Sighting) { shake = max(shake, 2) })
	events.On(w, HeroHurt, func(int) { shake = 5 })
	return c
}

// Corner returns the place in the room that is at the top left of a screen of this size.
func (c *Camera) Corner(width, height float64) Vec {
	return c.jolt.Add(Vec{
		X: max(min(c.focus.X-width/2, Width-width), 0),
		Y: max(min(c.focus.Y-height*0.66, Height-height), 0),
	})
}
