package motion_test

import (
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/tweens/motion"
)

func TestGlideWritesTheSameBitsAsWrite(t *testing.T) {
	t.Run("float64", glideAgreesWithWrite[float64])
	t.Run("float32", glideAgreesWithWrite[float32])
}

func glideAgreesWithWrite[F float32 | float64](t *testing.T) {
	var x F
	for name, step := range map[string]tween.Step{
		"To":             tween.To(&x, 1e6/3.0, sec),
		"By":             tween.By(&x, -0.7, sec).Ease(ease.OutBack),
		"FromTo":         tween.FromTo(&x, 1e-3, -77.7, sec).Ease(ease.InOutElastic),
		"there and back": tween.To(&x, 9.1, sec/2).Ease(ease.OutQuad).Yoyo(),
	} {
		x = 0.1
		var p player
		s := p.start(step)
		for now := time.Duration(0); now < sec; now += 7*ms + 1 {
			p.frame(now)
			glide := s.Glide()
			if !glide.Exists() {
				t.Fatalf("%s has no glide at %v", name, now)
			}
			x = F(math.NaN())
			s.Write(now)
			want := x
			x = F(math.NaN())
			motion.WriteGlides([]motion.Entry[player, motion.State]{{Glide: glide, Clock: &p}}, now)
			if x != want || math.Signbit(float64(x)) != math.Signbit(float64(want)) {
				t.Fatalf("%s glides to %v at %v, and Write gives %v", name, x, now, want)
			}
		}
	}
}
