package arena

import (
	"image"
	"math"

	"github.com/toki/toki/events"
)

// reachAhead is about how far off a monster can stand and be struck. It is only for aiming.
const reachAhead = 33

// aim turns to the nearest monster, since the sword cuts only left and right. It returns the way to
// that monster, or nothing if none is within a distance.
func (h *Hero) aim(within float64) Vec {
	pos, ok := NearestMonster(h.world, h.Body.Pos)
	if !ok || pos.Distance(h.Body.Pos) > within {
		return Vec{}
	}
	way := pos.Sub(h.Body.Pos)
	h.Body.face(way)
	return way
}

// lunge carries the second swing after a monster that the first has thrown back.
func (h *Hero) lunge() {
	h.Body.shove = h.aim(2 * reachAhead).MulScalar(4.5) // about half way there
	events.Emit(h.world, Combo, h.Body.Pos)
}

// cut strikes each monster once a swing. Where the blade is, and when, is drawn in the sheet as a
// slice, so whatever interrupts the swing takes the blade away.
func (h *Hero) cut() {
	blade := h.Body.box("hit")
	if blade.Empty() {
		return
	}
	for e := range Monster.Iter(h.world) {
		if blade.Overlaps(Body.Get(e).box("body")) && !h.struck[e.Entity()] {
			h.struck[e.Entity()] = true
			strike(e, h.Body.Pos)
		}
	}
}

// box returns where a slice of b's present picture is in the room. It is empty if the picture has none.
func (b *BodyData) box(slice string) image.Rectangle {
	s, _ := b.Sprite.Sheet.Slice(slice, b.Anim.Cel())
	r := s.Bounds.Sub(b.Sprite.Anchor)
	if b.FacesLeft {
		r.Min.X, r.Max.X = -r.Max.X, -r.Min.X
	}
	return r.Add(image.Pt(int(math.Round(b.Pos.X)), int(math.Round(b.Pos.Y))))
}
