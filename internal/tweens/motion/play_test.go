package motion_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
)

var rates = []ticks.Grid{1, 7, 30, 60, 144}

func TestATweenEndsInTheFrameThatItsLengthNames(t *testing.T) {
	for _, c := range []struct {
		length time.Duration
		speed  float64
		frame  int64
	}{{sec, 1, 60}, {2 * sec, 1, 120}, {sec, 3, 20}, {3 * sec, 0.3, 600}} {
		var p player
		var x float64
		s := p.start(tween.To(&x, 0.1, c.length))
		s.SetSpeed(0, c.speed)
		rig.Equal(t, "its end", s.Ends(), ticks.Grid(60).End(c.frame))
		p.play(60, ticks.Grid(60).End(c.frame-1))
		rig.Equal(t, "done a frame early", s.Done(), false)
		p.play(60, ticks.Grid(60).End(c.frame))
		rig.Equal(t, "done", s.Done(), true)
		rig.Equal(t, "x", x, 0.1)
		rig.Equal(t, "the next deadline", s.Due(), ticks.Never)
	}
}

func TestRoundingDoesNotBuildUpOverLapsOrPauses(t *testing.T) {
	var p player
	var last time.Duration
	s := p.start(tween.Seq(tween.Wait(10*ms), tween.Call(func() { last = p.now })).Repeat(7000))
	s.SetSpeed(0, 0.7)
	for range 1000 {
		p.frame(p.now + 33*ms + 1)
		s.SetSpeed(p.now, 0.7)
		s.Pause(p.now)
		p.frame(p.now + ms)
		s.Resume(p.now)
	}
	p.frame(time.Hour)
	rig.Equal(t, "the last call", last, 101*sec)
}

func TestByDoesNotAddUp(t *testing.T) {
	var p player
	var x float64
	s := p.start(tween.By(&x, 50, sec).Yoyo().Repeat(10))
	highest := 0.0
	for !s.Done() {
		p.play(60, p.now+50*ms)
		rig.Equal(t, fmt.Sprint("whether ", x, " is in range"), x >= 0 && x <= 50, true)
		highest = max(highest, x)
	}
	rig.Equal(t, "the result", fmt.Sprint(highest, x, p.now), "50 0 20s")
}

func TestAPlatformNeitherJumpsNorDrifts(t *testing.T) {
	for _, rate := range rates {
		var p player
		y := 300.0
		p.start(tween.Seq(tween.By(&y, -128, sec), tween.By(&y, 128, sec)).Repeat(motion.Forever))
		for p.now < 100*sec {
			p.play(rate, p.now+250*ms)
			rig.Equal(t, "y", y, 172+128*(p.now%(2*sec)-sec).Abs().Seconds())
		}
	}
}

func TestATakeoverStartsFromTheValueAtItsExactTime(t *testing.T) {
	for _, rate := range rates {
		var p player
		var x, y float64
		older := p.start(tween.All(tween.To(&x, 100, sec), tween.To(&y, 100, sec)), tween.To(&x, -1, sec))
		p.start(tween.Wait(500*ms), tween.Call(func() { p.start(tween.To(&x, 200, 500*ms)) }))
		p.play(rate, 750*ms)
		rig.Equal(t, "x and y at 0.75s", fmt.Sprint(x, y), "125 75")
		p.play(rate, 1500*ms)
		rig.Equal(t, "x and y at 1.5s", fmt.Sprint(x, y), "200 100")
		rig.Equal(t, "the older is moving", older.Moving(), false)
		older.Restart(p.now)
		p.land(older)
		p.play(rate, 3*sec)
		rig.Equal(t, "x after a restart", x, 49.5)
	}
}

func TestAPausedTweenGivesUpWithoutWriting(t *testing.T) {
	var p player
	var x float64
	older := p.start(tween.To(&x, 100, sec))
	p.frame(100 * ms)
	p.now = 250 * ms
	p.hold(older, func() { older.Pause(p.now) })
	rig.Equal(t, "x at the pause", x, 25)
	x = 0
	p.now = sec
	p.start(tween.To(&x, 10, sec))
	p.frame(1500 * ms)
	rig.Equal(t, "x", x, 5)
}

func TestAnEndlessTween(t *testing.T) {
	for _, rate := range rates {
		var p player
		s := p.start(tween.Seq(tween.Wait(500*ms), p.note("f")).Repeat(motion.Forever), p.note("never"))
		p.play(rate, 700*ms)
		s.Complete(p.now)
		p.play(rate, 2*sec)
		rig.Equal(t, "the calls", p.notes(), "f@500ms f@1s f@1.5s f@2s")
		rig.Equal(t, "the progress", s.Progress(p.now), 0)
		rig.Equal(t, "its end", s.Ends(), ticks.Never)
		s.Seek(p.now, ticks.Never)
		p.land(s)
		rig.Equal(t, "the deadline at the end of time", s.Due(), ticks.Never)
	}
}

func TestWaitingCostsNothing(t *testing.T) {
	var p player
	var x float64
	s := p.start(tween.To(&x, 1, sec), tween.Wait(1).Repeat(1e9), tween.Wait(sec), tween.To(&x, 2, sec))
	p.frame(sec)
	rig.Equal(t, "moving", s.Moving(), false)
	rig.Equal(t, "the next deadline", s.Due(), 3*sec)
	rig.Equal(t, "an endless wait's deadline", p.start(tween.Wait(1).Repeat(motion.Forever)).Due(), ticks.Never)
}

func TestACallFindsWhatEndedWithItAtItsEnd(t *testing.T) {
	var p player
	var x, seen float64
	wrongEnd := func(float64) float64 { return 0.5 }
	p.start(tween.All(tween.Seq(tween.Wait(sec), tween.Call(func() { seen = x })), tween.To(&x, 0.3, sec).Ease(wrongEnd)))
	p.frame(5 * sec)
	rig.Equal(t, "what it saw", seen, 0.3)
}

func TestStartWritesOnlyAFromToThatIsFirstOnItsVariable(t *testing.T) {
	var p player
	var x, y float64
	p.start(p.note("call"), tween.Func(0, func(float64) { t.Error("a Func ran") }), tween.FromTo(&x, 1, 2, sec), tween.To(&y, 3, sec), tween.FromTo(&y, 1, 2, sec))
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "1 0")
	rig.Equal(t, "the calls", p.notes(), "")
}

func TestCallsUnderEachCommand(t *testing.T) {
	var p player
	var x float64
	s := p.start(p.note("a"), tween.To(&x, 8, sec), p.note("b"), tween.Wait(sec), p.note("c"))
	p.frame(3 * sec)
	s.Reverse(p.now)
	p.frame(6 * sec)
	rig.Equal(t, "there and back", p.notes(), "a@0s b@1s c@2s c@3s b@4s a@5s")
	rig.Equal(t, "x and the progress", fmt.Sprint(x, s.Progress(p.now)), "0 0")
	s.Restart(p.now)
	p.land(s)
	s.Seek(p.now, 500*ms)
	p.land(s)
	rig.Equal(t, "x and the progress", fmt.Sprint(x, s.Progress(p.now)), "4 0.25")
	s.Pause(p.now)
	s.Complete(p.now)
	p.land(s)
	rig.Equal(t, "after Seek and Complete", p.notes(), "b@6s c@6s")
	rig.Equal(t, "x and the progress", fmt.Sprint(x, s.Progress(p.now)), "8 1")
}

func TestACallThatReversesItsOwnTweenRunsOnce(t *testing.T) {
	var p player
	var s *motion.State
	turns := 0
	s = p.start(p.note("start"), tween.Wait(sec), tween.Call(func() {
		turns++
		s.Reverse(p.now)
	}))
	p.frame(time.Hour)
	rig.Equal(t, "the turns", turns, 1)
	rig.Equal(t, "the calls", p.notes(), "start@0s start@2s")
}

func TestAFuncMayStopItsOwnTween(t *testing.T) {
	var p player
	var s *motion.State
	var x float64
	var shares []float64
	stopper := tween.Func(sec, func(share float64) {
		shares = append(shares, share)
		if share >= 0.25 {
			s.Stop(p.now)
		}
	})
	s = p.start(tween.All(stopper.Ease(ease.InQuad), tween.To(&x, 100, sec)))
	p.play(4, 2*sec)
	rig.Equal(t, "the shares", fmt.Sprint(shares), "[0 0.0625 0.25]")
	rig.Equal(t, "x", x, 25)
}

func TestAFuncGetsItsExactEnds(t *testing.T) {
	var p player
	var shares []float64
	note := func(share float64) { shares = append(shares, share) }
	p.start(tween.Func(sec, note).Yoyo().Repeat(2), tween.Func(0, note))
	p.frame(time.Hour)
	rig.Equal(t, "the shares", fmt.Sprint(shares), "[0 1 1 0 0 1 1 0 1]")
}

func TestSpeed(t *testing.T) {
	var p player
	var x float64
	s := p.start(tween.To(&x, 100, sec))
	p.frame(0)
	p.now = 250 * ms
	p.hold(s, func() { s.SetSpeed(p.now, 0) })
	rig.Equal(t, "at speed 0", fmt.Sprint(x, s.Moving(), s.Due() == ticks.Never), "25 false true")
	s.SetSpeed(sec, math.MaxFloat64)
	rig.Equal(t, "the deadline at the top speed", s.Due(), sec)
	for _, speed := range []float64{-1, math.NaN(), math.Inf(1)} {
		rig.WantMisuse(t, func() { s.SetSpeed(sec, speed) }, fmt.Sprint(speed), "finite")
	}
}

func TestACheckpointHoldsTheStartValueOfWith(t *testing.T) {
	var p player
	text := "before"
	s := p.start(tween.Wait(sec), tween.With(&text, "end", sec, func(a, _ string, _ float64) string { return a + "…" }))
	restore := checkpoint(reflect.ValueOf(s).Elem())
	p.frame(1500 * ms)
	rig.Equal(t, "the text", text, "before…")
	restore()
	p.now = 0
	text = "other"
	p.frame(1500 * ms)
	rig.Equal(t, "the text in the replay", text, "other…")
}
