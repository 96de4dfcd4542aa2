package view

import (
	"image/color"
	"math"

	"github.com/toki/toki/example/arena"
)

// drawEffects draws each effect as specks that fly outwards.
func (v *View) drawEffects(a *arena.Arena) {
	for e := range arena.Effect.Iter(a.World) {
		effect := arena.Effect.Get(e)
		life := 1 - effect.Age
		specks := func(count int, reach arena.Vec, rise, size float64, c color.NRGBA) {
			for i := range count {
				angle := effect.Pos.X + 2*math.Pi*float64(i)/float64(count)
				out := arena.Vec{X: effect.Spread * (1 - 0.3*float64(i%2))}.Rotate(angle).Mul(reach)
				at, side := effect.Pos.Add(out).Sub(v.camera), math.Ceil(size*life)
				v.rect(at.X-side/2, at.Y-side/2-rise*effect.Age, side, side, fade(c, 2*life))
			}
		}
		switch effect.Kind {
		case arena.Dust:
			specks(3, arena.Vec{X: 6, Y: 2}, 3, 2, steel)
		case arena.Sparks:
			specks(6, arena.Vec{X: 16, Y: 16}, 0, 3, white)
		case arena.Burst:
			c := green
			if effect.Breed == arena.Bat {
				c = violet
			}
			v.light(effect.Pos, c, 0.25*life)
			specks(12, arena.Vec{X: 30, Y: 20}, 4, 3, c)
		}
	}
}
