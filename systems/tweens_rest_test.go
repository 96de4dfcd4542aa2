package systems_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestAShakeLeavesZeroHoweverItEnds(t *testing.T) {
	type shaking struct {
		*rig.Game
		tw     *components.TweenData
		owner  donburi.Entity
		offset dmath.Vec2
	}
	for name, end := range map[string]func(g *shaking){
		"stopped":              func(g *shaking) { g.tw.Stop() },
		"stopped in a pause":   func(g *shaking) { g.tw.Pause(); g.tw.Stop() },
		"stopped by a timer":   func(g *shaking) { systems.After(g.W, 10*ms, g.tw.Stop) },
		"replaced in its slot": func(g *shaking) { systems.Tween(g.W, tween.Wait(sec)).InSlot(g.owner, "shake") },
		"overwritten":          func(g *shaking) { *g.tw = components.TweenData{} },
		"given another step":   func(g *shaking) { g.tw.Step = tween.Wait(sec); g.tw.Restart() },
		"taken over by a yoyo": func(g *shaking) { systems.Tween(g.W, tween.Vec(&g.offset, dmath.Vec2{X: 9}, 20*ms).Yoyo()) },
		"without its owner":    func(g *shaking) { g.W.Remove(g.owner) },
		"shut down":            func(g *shaking) { rig.Must(t, systems.Shutdown(g.W)) },
	} {
		g := &shaking{Game: rig.New(t)}
		g.owner, g.tw = rig.Put(g.Game, components.Tween, components.TweenData{Step: tween.Shake(&g.offset, 6, sec), Slot: "shake"})
		g.Run(250 * ms)
		rig.Equal(t, "shaking", g.offset != dmath.Vec2{}, true)
		end(g)
		g.Run(100 * ms)
		rig.Equal(t, "the offset of a shake that was "+name, g.offset, dmath.Vec2{})
	}
}

func TestQuickHitsComeToRest(t *testing.T) {
	for stepName, step := range map[string]func(*float64) tween.Step{
		"By":     func(p *float64) tween.Step { return tween.By(p, 0.2, 400*ms).Yoyo() },
		"To":     func(p *float64) tween.Step { return tween.To(p, 1.2, 200*ms).Yoyo() },
		"a hold": func(p *float64) tween.Step { return tween.Seq(tween.By(p, 0.2, 50*ms), tween.Wait(300*ms)).Yoyo() },
		"two moves": func(p *float64) tween.Step {
			return tween.Seq(tween.By(p, 0.1, 100*ms), tween.By(p, 0.1, 300*ms)).Yoyo().Repeat(2)
		},
	} {
		for name, hit := range map[string]func(*rig.Game, *components.TweenData, tween.Step){
			"alone": func(g *rig.Game, _ *components.TweenData, s tween.Step) { systems.Tween(g.W, s) },
			"in a slot": func(g *rig.Game, _ *components.TweenData, s tween.Step) {
				systems.Tween(g.W, s).InSlot(donburi.Null, "hit")
			},
			"as a value": func(_ *rig.Game, tw *components.TweenData, s tween.Step) { *tw = components.TweenData{Step: s} },
			"restarted":  func(_ *rig.Game, tw *components.TweenData, s tween.Step) { tw.Step = s; tw.Restart() },
		} {
			t.Run(stepName+" "+name, func(t *testing.T) {
				atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
					scale := 1.0
					_, field := rig.Put(g, components.Tween, components.TweenData{})
					for range 5 {
						hit(g, field, step(&scale))
						play(250 * ms)
						rig.Equal(t, fmt.Sprint("whether the scale ", scale, " is that of one hit"), scale > 1 && scale < 1.2001, true)
					}
					play(2 * sec)
					rig.Equal(t, "the scale at rest", scale, 1)
				})
			})
		}
	}
}

func TestAYoyoThatIsSetInNewMemoryComesToRest(t *testing.T) {
	g := rig.New(t)
	scale := 1.0
	e, _ := rig.Put(g, components.Tween, components.TweenData{})
	for range 5 {
		components.Tween.Set(g.W.Entry(e), &components.TweenData{Step: tween.By(&scale, 0.2, 400*ms).Yoyo()})
		g.Run(250 * ms)
	}
	g.Run(sec)
	rig.Equal(t, "the scale at rest", scale, 1)
}

func TestAPlainMoveTakesOverFromAYoyoWithoutAJump(t *testing.T) {
	g := rig.New(t)
	var x float64
	systems.Tween(g.W, tween.To(&x, 8, sec).Yoyo())
	g.Run(500 * ms)
	systems.Tween(g.W, tween.By(&x, 1, sec))
	g.Run(2 * sec)
	rig.Equal(t, "x", x, 5)
}

func TestRowsThatWaitToFadeInAreHidden(t *testing.T) {
	g := rig.New(t)
	alpha := [3]float64{1, 1, 1}
	fade := func(i int) tween.Step { return tween.FromTo(&alpha[i], 0, 1, sec) }
	systems.Tween(g.W, tween.Stagger(500*ms, fade(0), fade(1), fade(2)))
	rig.Equal(t, "at the start", alpha, [3]float64{})
	g.Run(750 * ms)
	rig.Equal(t, "on the way", alpha, [3]float64{0.75, 0.25, 0})
}

func TestEveryLapLooksLikeTheFirst(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		x, alpha := 0.0, 1.0
		tw := systems.Tween(g.W, tween.Seq(tween.To(&x, 8, sec), tween.To(&alpha, 0, sec)).Repeat(3))
		for _, d := range []time.Duration{500 * ms, sec, sec, sec, sec} {
			play(d)
			g.Log("%.3f,%.3f", x, alpha)
		}
		tw.Reverse()
		play(sec)
		g.Log("%.3f,%.3f", x, alpha)
		g.Want("4.000,1.000 8.000,0.500 4.000,1.000 8.000,0.500 4.000,1.000 8.000,0.500")
	})
}

func TestLapsThatAccumulate(t *testing.T) {
	type values struct {
		x, hop, angle float64
		n             int8
		v             dmath.Vec2
	}
	walk := func(v *values) tween.Step {
		return tween.All(
			tween.By(&v.x, 16, sec), tween.By(&v.hop, 4, 500*ms).Yoyo(), tween.Degrees(&v.angle, 90, sec),
			tween.Seq(tween.By(&v.n, -30, 250*ms), tween.By(&v.n, 10, 500*ms)), tween.Vec(&v.v, dmath.Vec2{X: 2, Y: -2}, sec),
		).Repeat(components.Forever).Accumulate()
	}
	want := values{56, 4, 315, -85, dmath.Vec2{X: 7, Y: -7}}
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var v values
		tw := systems.Tween(g.W, walk(&v))
		play(3500 * ms)
		rig.Equal(t, "by playing", v, want)
		tw.Seek(1000 * time.Hour)
		rig.Equal(t, "far on", fmt.Sprint(v.x, v.n), "5.76e+07 -128")
		tw.Seek(3500 * ms)
		rig.Equal(t, "by Seek", v, want)
		tw.Reverse()
		play(4 * sec)
		rig.Equal(t, "after playing back", v, values{})
		rig.Equal(t, "done", tw.Done(), true)
	})
}

func TestAccumulateWithinOtherLoops(t *testing.T) {
	g := rig.New(t)
	var x float64
	steps := tween.By(&x, 2, sec).Repeat(1e6).Accumulate()
	tw := systems.Tween(g.W, steps.Yoyo().Repeat(3), steps, tween.By(&x, 1, sec))
	for _, at := range []time.Duration{1e6 + 1, 2e6 + 3, 4e6 - 1} {
		tw.Seek(at * sec)
		g.Log("%.0f", x)
	}
	tw.Complete()
	g.Log("%.0f", x)
	g.Want("1999998 6 2 2000001")

	rig.WantMisuse(t, func() { tween.By(&x, 1, sec).Accumulate() }, "after Repeat")
	rig.WantMisuse(t, func() { steps.Repeat(2).Accumulate() }, "another Accumulate")
	rig.Equal(t, "the length of one lap", tween.By(&x, 1, sec).Repeat(1).Accumulate().Length(), sec)
}

func TestAnglesGoTheShortWayRound(t *testing.T) {
	g := rig.New(t)
	up, down, far, radians := 350.0, 10.0, 740.0, 3.0
	systems.Tween(g.W, tween.All(tween.Degrees(&up, 10, sec), tween.Degrees(&down, 350, sec), tween.Degrees(&far, 0, sec), tween.Radians(&radians, -3, sec)))
	g.Run(500 * ms)
	rig.Equal(t, "half way", fmt.Sprintf("%v %v %v %.9f", up, down, far, radians), fmt.Sprintf("360 0 730 %.9f", math.Pi))
	g.Run(500 * ms)
	rig.Equal(t, "at the end", fmt.Sprint(up, down, far, radians), "10 350 0 -3")
}

func TestATweenEmitsAtItsOwnTime(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		events.On(g.W, "step", func(foot string) { g.Mark(foot) })
		tw := systems.Tween(g.W, tween.Wait(110*ms), tween.Emit("step", "left"), tween.Wait(10*ms), tween.Emit("step", "right"))
		play(250 * ms)
		tw.Seek(0)
		tw.Seek(sec)
		play(250 * ms)
		g.Want("left@110ms right@120ms")
	})
}

func TestAnEndlessTweenPlaysBackToItsStart(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		x := 1.0
		tw := startLogged(g, "bob", tween.By(&x, 8, sec).Yoyo().Repeat(components.Forever))
		play(2500 * ms)
		tw.Reverse()
		play(sec)
		rig.Equal(t, "Elapsed and x", fmt.Sprint(tw.Elapsed(), x), "1.5s 5")
		play(2 * sec)
		rig.Equal(t, "x at the start", x, 1)
		g.Want("bob:completed@5s")
	})
}

func TestOnClockKeepsATweensProgress(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var x, y float64
		fast := systems.NewClock(g.W, components.Scaled)
		fast.SetScale(2)
		tw := systems.Tween(g.W, tween.To(&x, 8, 2*sec))
		_, field := rig.Put(g, components.Tween, components.TweenData{Step: tween.To(&y, 8, 2*sec)})
		play(500 * ms)
		tw.OnClock(fast.ID())
		changed := *field
		*field = *changed.OnClock(fast.ID())
		play(500 * ms)
		rig.Equal(t, "x, y and Elapsed", fmt.Sprint(x, y, tw.Elapsed()), "6 6 1.5s")

		tw.Pause()
		tw.OnClock(components.Scaled)
		play(sec)
		rig.Equal(t, "paused", fmt.Sprint(x, tw.Paused(), field.Paused()), "6 true false")

		field.OnClock(components.Scaled).Reverse()
		play(500 * ms)
		rig.Equal(t, "y, which was done when it was moved", y, 6)

		rig.WantMisuse(t, func() { tw.OnClock(99) }, "99")
		fast.Stop()
		rig.Equal(t, "done on a stopped clock", tw.OnClock(fast.ID()).Done(), true)
	})
}
