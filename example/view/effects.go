package view

import (
	"image/color"
	"math"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/arena"
)

// drawEffects draws each effect as specks that fly outwards, by the progress of its timer.
func (v *View) drawEffects(a *arena.Arena) {
	for e := range arena.Effect.Iter(a.World) {
		effect, progress := arena.Effect.Get(e), components.Timer.Get(e).Progress()
		specks := func(count int, reach arena.Vec, rise, size float64, c color.NRGBA) {
			for i := range count {
				angle := effect.Pos.X + 2*math.Pi*float64(i)/float64(count)
				out := arena.Vec{X: easeOut(progress) * (1 - 0.3*float64(i%2))}.Rotate(angle).Mul(reach)
				at, side := effect.Pos.Add(out).Sub(v.camera), math.Ceil(size*(1-progress))
				v.rect(at.X-side/2, at.Y-side/2-rise*progress, side, side, fade(c, 2*(1-progress)))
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
			v.light(effect.Pos, c, 0.25*(1-progress))
			specks(12, arena.Vec{X: 30, Y: 20}, 4, 3, c)
		}
	}
}
