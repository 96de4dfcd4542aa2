package motion_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi/features/math"
)

func TestSkippingTakesFewHappenings(t *testing.T) {
	var x, y float64
	lap := tween.Seq(tween.To(&x, 8, 8), tween.Call(func() {}).Repeat(1e9), tween.To(&y, 4, 4).Yoyo())
	step := lap.Repeat(1000).Repeat(1e9)
	for name, c := range map[string]struct {
		move func(p *player, s *motion.State)
		want string
	}{
		"a long frame": {func(p *player, s *motion.State) {
			s.Skip(time.Hour + 10)
			p.frame(time.Hour + 10)
		}, "8 2"},
		"seek on and back": {func(p *player, s *motion.State) {
			s.Seek(0, time.Hour)
			p.land(s)
			s.Seek(0, time.Minute+3)
			p.land(s)
		}, "3 0"},
		"complete, and play back": {func(p *player, s *motion.State) {
			s.Complete(0)
			s.Skip(0)
			p.land(s)
			s.Reverse(0)
			s.Skip(time.Hour + 6)
			p.frame(time.Hour + 6)
		}, "8 2"},
	} {
		var p player
		x, y = 0, 0
		c.move(&p, p.start(step))
		rig.Equal(t, name+": x and y", fmt.Sprint(x, y), c.want)
		if p.taken > 200 {
			t.Errorf("%s took %d happenings", name, p.taken)
		}
	}
}

// Anything quadratic would take minutes here.
func TestLargeGroups(t *testing.T) {
	const n = 100_000
	values := make([]float64, n)
	steps := make([]tween.Step, n)
	onOneVariable := make([]tween.Step, n)
	var nested tween.Step
	for i := range steps {
		length := sec + time.Duration(i*7919%n)
		steps[i] = tween.To(&values[i], 7, length)
		onOneVariable[i] = tween.To(&values[n-1], 7, length)
		nested = tween.Seq(nested, steps[i])
	}
	for name, group := range map[string]tween.Step{"nested": nested, "All": tween.All(steps...), "Stagger": tween.Stagger(1, onOneVariable...)} {
		var p player
		clear(values)
		s := p.start(group)
		p.frame(s.Length() / 2)
		p.frame(s.Length())
		rig.Equal(t, name+": the happenings", p.taken, 2*n+1)
		rig.Equal(t, name+": the last value", values[n-1], 7)
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	var p player
	var x, y float64
	var n int
	var v, jolt math.Vec2
	p.start(tween.To(&x, 1, time.Hour).Ease(ease.OutQuad))
	p.start(tween.Seq(
		tween.All(tween.By(&n, 9, 30*ms), tween.Vec(&v, math.Vec2{X: 1}, 50*ms), tween.Shake(&jolt, 3, 20*ms)).Yoyo(),
		tween.With(&y, 1, 40*ms, func(a, b, t float64) float64 { return a + (b-a)*t }),
		tween.Func(30*ms, func(float64) {}),
		tween.Call(func() {}),
	).Repeat(motion.Forever))
	rig.Equal(t, "allocations", testing.AllocsPerRun(5, func() { p.play(60, p.now+sec) }), 0)
}
