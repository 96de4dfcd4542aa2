package ease_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/internal/rig"
)

type family struct {
	name           string
	in, out, inOut ease.Func
	inAtHalf       float64
	sameBits       bool
}

var families = []family{
	{"Linear", ease.Linear, ease.Linear, ease.Linear, 0.5, true},
	{"Quad", ease.InQuad, ease.OutQuad, ease.InOutQuad, 0.25, true},
	{"Cubic", ease.InCubic, ease.OutCubic, ease.InOutCubic, 0.125, true},
	{"Quart", ease.InQuart, ease.OutQuart, ease.InOutQuart, 0.0625, true},
	{"Quint", ease.InQuint, ease.OutQuint, ease.InOutQuint, 0.03125, true},
	{"Sine", ease.InSine, ease.OutSine, ease.InOutSine, 1 - math.Sqrt2/2, false},
	{"Expo", ease.InExpo, ease.OutExpo, ease.InOutExpo, 1.0 / 33, false},
	{"Circ", ease.InCirc, ease.OutCirc, ease.InOutCirc, 1 - math.Sqrt(3)/2, true},
	{"Back", ease.InBack, ease.OutBack, ease.InOutBack, -0.0876975, true},
	{"Elastic", ease.InElastic, ease.OutElastic, ease.InOutElastic, -1.0 / 66, false},
	{"Bounce", ease.InBounce, ease.OutBounce, ease.InOutBounce, 0.234375, true},
}

func (f family) curves() []ease.Func { return []ease.Func{f.in, f.out, f.inOut} }

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestEveryCurveHasExactEnds(t *testing.T) {
	curves := []ease.Func{ease.Bezier(0.3, -2, 0.7, 3), ease.Steps(3)}
	for _, f := range families {
		curves = append(curves, f.curves()...)
	}
	for i, curve := range curves {
		got := fmt.Sprint(curve(math.NaN()), curve(-1), curve(0), curve(1), curve(math.Inf(1)))
		rig.Equal(t, fmt.Sprint("curve ", i), got, "0 0 0 1 1")
	}
}

func TestTheShapesOfEachFamily(t *testing.T) {
	for _, f := range families {
		near(t, "In"+f.name+" at a half", f.in(0.5), f.inAtHalf, 1e-12)
		for i := range 1025 {
			x := float64(i) / 1024
			near(t, "Out"+f.name, f.out(x), 1-f.in(1-x), 1e-12)
			near(t, "InOut"+f.name, f.inOut(x), 1-f.inOut(1-x), 1e-12)
			for _, curve := range f.curves() {
				near(t, fmt.Sprint(f.name, " just after ", x), curve(x+1e-12), curve(x), 1e-5)
				near(t, fmt.Sprint(f.name, " just before ", x), curve(x-1e-12), curve(x), 1e-5)
			}
		}
	}
}

func TestBezierPassesThroughItsOwnPoints(t *testing.T) {
	for _, c := range [][4]float64{{0.25, 0.1, 0.25, 1}, {0, 0, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 0, 1, 0}, {0.7, -0.6, 0.3, 1.6}} {
		curve := ease.Bezier(c[0], c[1], c[2], c[3])
		for i := range 201 {
			u := float64(i) / 200
			point := func(a, b float64) float64 { return 3*(1-u)*(1-u)*u*a + 3*(1-u)*u*u*b + u*u*u }
			near(t, fmt.Sprint(c, " at ", u), curve(point(c[0], c[2])), point(c[1], c[3]), 1e-9)
		}
	}
}

func TestStepsJumpOnTime(t *testing.T) {
	for _, n := range []int{1, 3, 49, 100} {
		curve := ease.Steps(n)
		for i := 1; i <= n; i++ {
			jump := float64(i) / float64(n)
			rig.Equal(t, "at the jump", curve(jump), jump)
			rig.Equal(t, "just before it", curve(math.Nextafter(jump, 0)), float64(i-1)/float64(n))
		}
	}
}

func TestDampIgnoresTheFrameRate(t *testing.T) {
	for _, parts := range []time.Duration{1, 30, 144} {
		x := 0.0
		for i := range parts {
			x = ease.Damp(x, 16, 250*time.Millisecond, (i+1)*time.Second/parts-i*time.Second/parts)
		}
		near(t, "x", x, 15, 1e-12)
	}
	rig.Equal(t, "after no time", ease.Damp(0.1, 1e9, 0, 0), 0.1)
	rig.Equal(t, "after a negative time", ease.Damp(0.1, 1, time.Second, -time.Second), 0.1)
	rig.Equal(t, "with no half-life", ease.Damp(1e9, 0.1, 0, 1), 0.1)
}

func TestMisuse(t *testing.T) {
	rig.WantMisuse(t, func() { ease.Bezier(1.5, 0, 0, 1) }, "1.5", "from 0 to 1")
	rig.WantMisuse(t, func() { ease.Bezier(0, 0, math.NaN(), 1) }, "NaN", "from 0 to 1")
	rig.WantMisuse(t, func() { ease.Bezier(0, math.Inf(-1), 0, 1) }, "-Inf", "finite")
	rig.WantMisuse(t, func() { ease.Steps(0) }, "0 steps", "1 or more")
	rig.WantMisuse(t, func() { ease.Damp(0, 1, -time.Second, 1) }, "-1s", "0 or more")
}

// This must also pass with GOAMD64=v3, on arm64 and in WebAssembly.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	curves := []ease.Func{ease.Bezier(0.25, 0.1, 0.25, 1), ease.Bezier(0.7, -0.6, 0.3, 1.6), ease.Steps(7)}
	for _, f := range families {
		if f.sameBits {
			curves = append(curves, f.curves()...)
		}
	}
	digest := sha256.New()
	for _, curve := range curves {
		for i := range 998 {
			digest.Write(fmt.Appendln(nil, math.Float64bits(curve(float64(i)/997))))
		}
	}
	rig.Equal(t, "the digest", fmt.Sprintf("%x", digest.Sum(nil)[:8]), "2bcd905fc3d584c6")
}
