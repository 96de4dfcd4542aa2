package tween_test

import (
	"image/color"
	stdmath "math"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi/features/math"
)

const (
	sec     = time.Second
	endless = time.Duration(stdmath.MaxInt64)
)

func TestLength(t *testing.T) {
	var x float64
	move := tween.To(&x, 1, sec)
	forever := move.Repeat(components.Forever)
	for name, c := range map[string]struct {
		step tween.Step
		want time.Duration
	}{
		"the zero step":           {tween.Step{}.Ease(ease.InQuad).Yoyo().Repeat(3), 0},
		"empty groups":            {tween.Seq(tween.All(), tween.Stagger(sec), tween.Step{}), 0},
		"a call":                  {tween.Call(func() {}).Repeat(9), 0},
		"a sequence":              {tween.Seq(move, tween.Wait(2*sec), move), 4 * sec},
		"together":                {tween.All(move, tween.Wait(2*sec), move), 2 * sec},
		"staggered":               {tween.Stagger(2*sec, move, tween.Step{}, move), 5 * sec},
		"staggered, longest head": {tween.Stagger(sec, tween.Wait(9*sec), move), 9 * sec},
		"there and back":          {move.Yoyo().Repeat(3), 6 * sec},
		"no times":                {forever.Repeat(0), 0},
		"endless":                 {forever, endless},
		"holding an endless step": {tween.Seq(move, forever.Yoyo().Repeat(2), move), endless},
		"too long to count":       {move.Repeat(1e9).Repeat(1e9), endless},
	} {
		rig.Equal(t, name, c.step.Length(), c.want)
	}
	rig.Equal(t, "the step that the others were made from", move.Length(), sec)
}

func TestMisuse(t *testing.T) {
	var x float64
	var v math.Vec2
	first := func(a, _, _ float64) float64 { return a }
	for _, c := range []struct {
		misuse        func()
		value, remedy string
	}{
		{func() { tween.To[int](nil, 1, sec) }, "To has a nil *int", "address"},
		{func() { tween.By[uint8](nil, 1, sec) }, "By has a nil *uint8", "address"},
		{func() { tween.FromTo[int](nil, 0, 1, sec) }, "FromTo has a nil", "address"},
		{func() { tween.Vec(nil, v, sec) }, "nil *math.Vec2", "address"},
		{func() { tween.Color(nil, color.RGBA{}, sec) }, "nil *color.RGBA", "address"},
		{func() { tween.With(nil, 1, sec, first) }, "nil *float64", "address"},
		{func() { tween.Shake(nil, 1, sec) }, "Shake has a nil", "address"},
		{func() { tween.With(&x, 1, sec, nil) }, "With has a nil function", "pass one"},
		{func() { tween.Func(sec, nil) }, "Func has a nil function", "pass one"},
		{func() { tween.Call(nil) }, "Call has a nil function", "pass one"},
		{func() { tween.To(&x, 1, -sec) }, "-1s", "0 or more"},
		{func() { tween.Func(-sec, func(float64) {}) }, "-1s", "0 or more"},
		{func() { tween.Wait(-1) }, "-1ns", "0 or more"},
		{func() { tween.Stagger(-sec) }, "-1s", "0 or more"},
		{func() { tween.Shake(&v, stdmath.NaN(), sec) }, "NaN", "finite"},
		{func() { tween.Wait(sec).Repeat(-2) }, "-2 times", "Forever"},
		{func() { tween.Call(func() {}).Repeat(components.Forever) }, "length 0s", "Wait"},
		{func() { tween.Step{}.Repeat(components.Forever) }, "length 0s", "Wait"},
	} {
		rig.WantMisuse(t, c.misuse, c.value, c.remedy)
	}
}

func TestAStepThatKeepsDoublingIsRefused(t *testing.T) {
	var x float64
	for _, double := range []func(tween.Step) tween.Step{tween.Step.Yoyo, func(s tween.Step) tween.Step { return tween.All(s, s) }} {
		step := tween.To(&x, 1, 1)
		for range 22 {
			step = double(step)
		}
		rig.WantMisuse(t, func() { double(step) }, "8388608 steps", "5000000", "Repeat")
	}
}
