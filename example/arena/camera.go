package arena

import (
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Camera is the part of the room that is shown.
type Camera struct {
	Corner Vec // the top left
}

// newCamera follows in late update, when all that moves in this frame has moved.
func newCamera(w donburi.World, target *BodyData) *Camera {
	c := &Camera{Corner: cornerFor(target.Pos)}
	steady, shake := c.Corner, 0.0
	systems.OnLateUpdate(w, func(dt time.Duration) {
		steady = lerp(cornerFor(target.Drawn()), steady, math.Exp(-6*dt.Seconds()))
		shake *= math.Exp(-12 * dt.Seconds())
		c.Corner = steady.Add(polar(140*systems.Clock(w, components.Scaled).Now().Seconds(), shake))
	})
	events.On(w, MonsterHit, func(Sighting) { shake = max(shake, 2) })
	events.On(w, HeroHurt, func(int) { shake = 5 })
	return c
}

func cornerFor(p Vec) Vec {
	return Vec{
		X: min(max(p.X-ViewWidth/2, 0), Width-ViewWidth),
		Y: min(max(p.Y-ViewHeight*0.66, 0), Height-ViewHeight),
	}
}
