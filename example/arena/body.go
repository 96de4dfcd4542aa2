package arena

import (
	"image"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/example/art"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Vec is a place or a direction, in pixels.
type Vec = dmath.Vec2

// The size of the room.
const Width, Height = 608, 368

// Floor is where feet can stand.
var Floor = image.Rect(24, 72, Width-24, Height-36)

// BodyData is anything that has a sprite and a place.
type BodyData struct {
	Sprite    *art.Sprite
	Anim      *components.StateEventsData // the table on its entity that picks the cel
	Pos       Vec
	FacesLeft bool
	Flash     float64 // 1 at a blow, and back to 0
	Faded     float64 // 0 is solid, and 1 unseen

	clock *components.Clock // whose fixed steps move it
	prev  Vec               // before the last step
	shove Vec               // a velocity that dies away
}

// Body is the component type of BodyData.
var Body = donburi.NewComponentType[BodyData]()

// Drawn returns where to draw b: between its last two steps. In bullet time a monster takes 15 steps
// a second, and this is what keeps it gliding.
func (b *BodyData) Drawn() Vec { return lerp(b.prev, b.Pos, b.clock.Alpha()) }

// step moves b through one fixed step.
func (b *BodyData) step(velocity Vec, dt time.Duration) {
	to := b.Pos.Add(velocity.Add(b.shove).MulScalar(dt.Seconds()))
	b.prev = b.Pos
	b.Pos = onFloor(to)
	b.shove = damp(b.shove, Vec{}, 77*time.Millisecond, dt)
}

// place puts b somewhere at once, so that it is not drawn on the way there.
func (b *BodyData) place(pos Vec) {
	b.Pos = pos
	b.prev = pos
}

func (b *BodyData) face(direction Vec) {
	if direction.X != 0 {
		b.FacesLeft = direction.X < 0
	}
}

func (b *BodyData) toward(p Vec) Vec { return p.Sub(b.Pos).Normalized() }

// newFigure makes an entity with some components, a body, and a StateEvents that plays its sprite.
func newFigure(w donburi.World, sprite *art.Sprite, state string, pos Vec, clock *components.Clock, more ...donburi.IComponentType) *donburi.Entry {
	e := w.Entry(w.Create(append(more, Body, components.StateEvents)...))
	setBody(e, components.StateEvents.Get(e), sprite, state, pos, clock)
	return e
}

// setBody fills in e's body, and has anim play the sprite from a state.
func setBody(e *donburi.Entry, anim *components.StateEventsData, sprite *art.Sprite, state string, pos Vec, clock *components.Clock) *BodyData {
	*anim = components.StateEventsData{States: sprite.Sheet.States, Initial: state, Clock: clock.ID()}
	Body.SetValue(e, BodyData{Sprite: sprite, Anim: anim, Pos: pos, prev: pos, clock: clock})
	return Body.Get(e)
}

func onFloor(p Vec) Vec {
	return Vec{
		X: min(max(p.X, float64(Floor.Min.X)), float64(Floor.Max.X)),
		Y: min(max(p.Y, float64(Floor.Min.Y)), float64(Floor.Max.Y)),
	}
}

func lerp(from, to Vec, t float64) Vec { return from.Add(to.Sub(from).MulScalar(t)) }

// damp closes half the gap in each halfLife, at any frame rate.
func damp(from, to Vec, halfLife, dt time.Duration) Vec {
	return Vec{X: ease.Damp(from.X, to.X, halfLife, dt), Y: ease.Damp(from.Y, to.Y, halfLife, dt)}
}

func polar(angle, length float64) Vec { return Vec{X: length}.Rotate(angle) }
