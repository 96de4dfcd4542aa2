package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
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
	systems.OnLateUpdate(w, func(dt time.Duration) {
		c.focus = damp(c.focus, target.Drawn(), 115*time.Millisecond, dt)
	})
	shake := func(pixels float64, length time.Duration) {
		systems.StartTween(w, components.TweenData{Tag: "shake", Quiet: true, Step: tween.Shake(&c.jolt, pixels, length)})
	}
	events.On(w, MonsterHit, func(Sighting) { shake(2, 200*time.Millisecond) })
	events.On(w, HeroHurt, func(int) { shake(5, 350*time.Millisecond) })
	return c
}

// Corner returns the place in the room that is at the top left of a screen of this size.
func (c *Camera) Corner(width, height float64) Vec {
	return c.jolt.Add(Vec{
		X: max(min(c.focus.X-width/2, Width-width), 0),
		Y: max(min(c.focus.Y-height*0.66, Height-height), 0),
	})
}
