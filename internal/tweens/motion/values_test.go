package motion_test

import (
	"crypto/sha256"
	"fmt"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	dmath "github.com/yohamta/donburi/features/math"
)

// quarters plays a step of one second, and returns its variable's value after each quarter.
func quarters[T any](p *T, step tween.Step) string {
	var values []T
	var game player
	game.start(step)
	for range 4 {
		game.frame(game.now + 250*ms)
		values = append(values, *p)
	}
	return fmt.Sprint(values)
}

func to[T tween.Number](from, target T, curve ease.Func) string {
	return quarters(&from, tween.To(&from, target, sec).Ease(curve))
}

func by[T tween.Number](from, amount T) string {
	return quarters(&from, tween.By(&from, amount, sec))
}

func TestNumbers(t *testing.T) {
	type alpha float32
	wild := func(t float64) float64 { return (t - 0.5) * 1e30 }
	for name, c := range map[string][2]string{
		"rounding up":       {to(0, 10, nil), "[3 5 8 10]"},
		"rounding down":     {to(10, 0, nil), "[8 5 3 0]"},
		"through zero":      {to[int8](-128, 127, nil), "[-64 0 63 127]"},
		"overshooting":      {to[uint8](0, 255, ease.OutBack), "[208 255 255 255]"},
		"backing up":        {to[uint8](0, 255, ease.InBack), "[0 0 47 255]"},
		"a wild curve":      {to[int16](0, 1, wild), "[-32768 0 32767 1]"},
		"a curve of NaN":    {to(3, 9, func(float64) float64 { return math.NaN() }), "[3 3 3 9]"},
		"past 2⁵³":          {to[int64](1<<60+1, 1<<60+5, nil), fmt.Sprint([]int64{1<<60 + 2, 1<<60 + 3, 1<<60 + 4, 1<<60 + 5})},
		"all of a uint64":   {to[uint64](0, math.MaxUint64, nil), fmt.Sprint([]uint64{1 << 62, 2 << 62, 3 << 62, math.MaxUint64})},
		"by, to the top":    {by[uint8](251, 200), "[252 253 254 255]"},
		"by, to the bottom": {by[int64](math.MinInt64+4, math.MinInt64), fmt.Sprint([]int64{math.MinInt64 + 3, math.MinInt64 + 2, math.MinInt64 + 1, math.MinInt64})},
		"by, downward":      {by(2, -4), "[1 0 -1 -2]"},
		"a named float":     {to[alpha](1, 0, nil), "[0.75 0.5 0.25 0]"},
		"a far start":       {to(4e20, 0.1, nil), "[3e+20 2e+20 1e+20 0.1]"},
		"a duration":        {to(0, time.Minute, nil), "[15s 30s 45s 1m0s]"},
	} {
		rig.Equal(t, name, c[0], c[1])
	}
}

func TestOtherTypes(t *testing.T) {
	v := dmath.Vec2{X: 4, Y: 0}
	rig.Equal(t, "a vector", quarters(&v, tween.Vec(&v, dmath.Vec2{Y: -8}, sec)), fmt.Sprint([]dmath.Vec2{{X: 3, Y: -2}, {X: 2, Y: -4}, {X: 1, Y: -6}, {Y: -8}}))
	c := color.RGBA{G: 100, A: 200}
	rig.Equal(t, "a color", quarters(&c, tween.Color(&c, color.RGBA{R: 200, B: 4, A: 200}, sec).Ease(ease.OutBack)),
		"[{163 18 3 200} {200 0 4 200} {200 0 4 200} {200 0 4 200}]")
	c = color.RGBA{R: 255, A: 100}
	rig.Equal(t, "a color that is not premultiplied", quarters(&c, tween.Color(&c, color.RGBA{R: 255}, sec)),
		"[{255 0 0 75} {255 0 0 50} {255 0 0 25} {255 0 0 0}]")
	var value any
	share := func(_, _ any, t float64) any { return t }
	rig.Equal(t, "a nil interface", quarters(&value, tween.With[any](&value, "end", sec, share)), "[0.25 0.5 0.75 end]")
}

func TestShake(t *testing.T) {
	var paths []string
	for _, rate := range rates {
		var p player
		var path []dmath.Vec2
		offset := dmath.Vec2{X: 99}
		quadrants := map[[2]bool]bool{}
		p.start(tween.Shake(&offset, 10, sec))
		for p.now < sec {
			p.play(rate, p.now+20*ms)
			path = append(path, offset)
			quadrants[[2]bool{offset.X < 0, offset.Y < 0}] = true
			if reach := 10 * (sec - p.now).Seconds(); max(math.Abs(offset.X), math.Abs(offset.Y)) > reach {
				t.Errorf("at %v the offset is %v, past %v", p.now, offset, reach)
			}
		}
		paths = append(paths, fmt.Sprint(path))
		rig.Equal(t, "the quadrants visited", len(quadrants), 4)
		rig.Equal(t, "the path", paths[len(paths)-1], paths[0])
	}
}

// This must also pass with GOAMD64=v3, on arm64 and in WebAssembly.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	var p player
	var values struct {
		x, y, share float64
		small       float32
		whole       int64
		v, offset   dmath.Vec2
		c           color.RGBA
	}
	p.start(tween.To(&values.x, 123.456, sec).Ease(ease.OutQuad))
	p.start(tween.All(
		tween.FromTo(&values.y, -0.7, 1e5/3, sec),
		tween.Func(sec, func(t float64) { values.share = t }),
		tween.FromTo(&values.small, 0.1, 77.7, sec),
		tween.FromTo(&values.whole, -1<<51, 1<<52+12345, sec),
		tween.Vec(&values.v, dmath.Vec2{X: 1.1, Y: -9.3}, sec),
		tween.Shake(&values.offset, 3.3, sec),
		tween.Color(&values.c, color.RGBA{R: 250, G: 99, B: 7, A: 255}, sec),
	).Ease(ease.InOutBack).Yoyo())
	digest := sha256.New()
	for p.now < 2*sec {
		p.frame(p.now + 999_983)
		digest.Write(fmt.Append(nil, values)) // a float prints with every digit that it needs
	}
	rig.Equal(t, "the digest", fmt.Sprintf("%x", digest.Sum(nil)[:8]), "23fc71217b1ec388")
}
