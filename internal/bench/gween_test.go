package main

import (
	"math"
	"testing"

	"github.com/toki/toki/components/ease"
	theirs "github.com/tanema/gween/ease"
)

func TestCurvesAgreeWithGween(t *testing.T) {
	const (
		float32Error = 1e-5
		// gween's Expo and Elastic jump by up to a thousandth at an end. Ours are stretched not to.
		endJump = 1.1e-3
	)
	for name, c := range map[string]struct {
		ours   []ease.Func
		theirs []theirs.TweenFunc
		within float64
	}{
		"Linear":  {[]ease.Func{ease.Linear}, []theirs.TweenFunc{theirs.Linear}, float32Error},
		"Quad":    {[]ease.Func{ease.InQuad, ease.OutQuad, ease.InOutQuad}, []theirs.TweenFunc{theirs.InQuad, theirs.OutQuad, theirs.InOutQuad}, float32Error},
		"Cubic":   {[]ease.Func{ease.InCubic, ease.OutCubic, ease.InOutCubic}, []theirs.TweenFunc{theirs.InCubic, theirs.OutCubic, theirs.InOutCubic}, float32Error},
		"Quart":   {[]ease.Func{ease.InQuart, ease.OutQuart, ease.InOutQuart}, []theirs.TweenFunc{theirs.InQuart, theirs.OutQuart, theirs.InOutQuart}, float32Error},
		"Quint":   {[]ease.Func{ease.InQuint, ease.OutQuint, ease.InOutQuint}, []theirs.TweenFunc{theirs.InQuint, theirs.OutQuint, theirs.InOutQuint}, float32Error},
		"Sine":    {[]ease.Func{ease.InSine, ease.OutSine, ease.InOutSine}, []theirs.TweenFunc{theirs.InSine, theirs.OutSine, theirs.InOutSine}, float32Error},
		"Expo":    {[]ease.Func{ease.InExpo, ease.OutExpo, ease.InOutExpo}, []theirs.TweenFunc{theirs.InExpo, theirs.OutExpo, theirs.InOutExpo}, endJump},
		"Circ":    {[]ease.Func{ease.InCirc, ease.OutCirc, ease.InOutCirc}, []theirs.TweenFunc{theirs.InCirc, theirs.OutCirc, theirs.InOutCirc}, float32Error},
		"Back":    {[]ease.Func{ease.InBack, ease.OutBack, ease.InOutBack}, []theirs.TweenFunc{theirs.InBack, theirs.OutBack, theirs.InOutBack}, float32Error},
		"Elastic": {[]ease.Func{ease.InElastic, ease.OutElastic, ease.InOutElastic}, []theirs.TweenFunc{theirs.InElastic, theirs.OutElastic, theirs.InOutElastic}, endJump},
		"Bounce":  {[]ease.Func{ease.InBounce, ease.OutBounce, ease.InOutBounce}, []theirs.TweenFunc{theirs.InBounce, theirs.OutBounce, theirs.InOutBounce}, float32Error},
	} {
		for form, curve := range c.ours {
			for i := range 1025 {
				x := float64(i) / 1024
				got := curve(x)
				want := float64(c.theirs[form](float32(x), 0, 1, 1))
				if !(math.Abs(got-want) <= c.within) {
					t.Errorf("form %d of %s is %v at %v, and gween's is %v", form, name, got, x, want)
					break
				}
			}
		}
	}
}
