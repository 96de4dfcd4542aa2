package systems_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// atEveryRate plays a test at several frame rates. play runs a whole number of quarter seconds.
func atEveryRate(t *testing.T, test func(t *testing.T, g *rig.Game, play func(time.Duration))) {
	for _, fps := range []time.Duration{4, 60, 144} {
		t.Run(fmt.Sprint(int(fps), " fps"), func(t *testing.T) {
			g := rig.New(t)
			test(t, g, func(d time.Duration) { g.Frames(int(d*fps/sec), sec/fps) })
		})
	}
}

// logsEnd returns an OnEnd that logs "name:completed@1s" or "name:stopped@1s".
func logsEnd(g *rig.Game, name string) func(donburi.World, components.TweenEnd) {
	return func(_ donburi.World, e components.TweenEnd) {
		g.Log("%s:%s@%v", name, map[bool]string{true: "completed", false: "stopped"}[e.Completed], e.At)
	}
}

func startLogged(g *rig.Game, name string, steps ...tween.Step) *components.TweenData {
	return systems.StartTween(g.W, components.TweenData{Step: tween.Seq(steps...), OnEnd: logsEnd(g, name)})
}

func TestTweensEndInTheFrameThatTheirLengthNames(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	var x, y float64
	tweens := map[int]*components.TweenData{60: systems.Tween(g.W, tween.To(&x, 0.1, sec)), 120: systems.Tween(g.W, tween.To(&y, 0.3, 2*sec))}
	for frame := 1; frame <= 120; frame++ {
		systems.Advance(g.W)
		for last, tw := range tweens {
			rig.Equal(t, fmt.Sprint("done in frame ", frame), tw.Done(), frame >= last)
		}
	}
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "0.1 0.3")
}

func TestARepeatedYoyoStaysInRange(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var x, lowest, highest float64
		systems.OnUpdate(g.W, func(time.Duration) { lowest, highest = min(lowest, x), max(highest, x) })
		startLogged(g, "a", tween.By(&x, 50, sec).Yoyo().Repeat(10))
		play(21 * sec)
		rig.Equal(t, "the range and the end", fmt.Sprint(lowest, highest, x), "0 50 0")
		g.Want("a:completed@20s")
	})
}

func TestATweenTakesAVariableOverWithoutAJump(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var x float64
		older := startLogged(g, "older", tween.To(&x, 100, sec), tween.To(&x, 0, sec))
		systems.After(g.W, 500*ms, func() { systems.Tween(g.W, tween.To(&x, 200, 500*ms)) })
		for range 8 {
			play(250 * ms)
			g.Log("%v", x)
		}
		g.Want("25 50 125 200 200 200 200 older:completed@2s 200")
		older.Restart()
		play(500 * ms)
		rig.Equal(t, "x after Restart", x, 50)
	})
}

func TestATakeoverOrAStopBetweenFramesIsExact(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var taken, stopped, paused, orphaned float64
		owner := g.Entity()
		systems.Tween(g.W, tween.To(&taken, 1000, sec))
		a := systems.Tween(g.W, tween.To(&stopped, 1000, sec))
		b := systems.Tween(g.W, tween.To(&paused, 1000, sec))
		systems.Tween(g.W, tween.To(&orphaned, 1000, sec)).OwnedBy(owner)
		systems.After(g.W, 125*ms, func() {
			systems.Tween(g.W, tween.By(&taken, 1, sec))
			a.Stop()
			b.Pause()
			g.W.Remove(owner)
		})
		play(2 * sec)
		rig.Equal(t, "the values", fmt.Sprint(taken, stopped, paused, orphaned), "126 125 125 125")
	})
}

func TestTweensOfOtherClocksAndFuncsTakeNothingOver(t *testing.T) {
	g := rig.New(t)
	var x float64
	systems.Tween(g.W, tween.To(&x, 100, sec))
	systems.StartTween(g.W, components.TweenData{Step: tween.To(&x, -1, 100*ms), Clock: components.Unscaled})
	systems.StartTween(g.W, components.TweenData{Step: tween.To(&x, -1, 100*ms), Phase: components.LateUpdate})
	systems.Tween(g.W, tween.Func(100*ms, func(share float64) { x = -share }))
	g.Run(500 * ms)
	rig.Equal(t, "x", x, 50)
}

func TestAnEndlessTweenCallsOnTime(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		tw := systems.Tween(g.W, tween.Seq(tween.Wait(500*ms), tween.Call(g.Marks("f"))).Repeat(components.Forever))
		play(750 * ms)
		tw.Complete()
		play(1250 * ms)
		g.Want("f@500ms f@1s f@1.5s f@2s")
		rig.Equal(t, "done, and the progress", fmt.Sprint(tw.Done(), tw.Progress()), "false 0")
	})
}

func TestAPlatformNeitherJumpsNorDrifts(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		y := 300.0
		systems.Tween(g.W, tween.Seq(tween.By(&y, -128, sec), tween.By(&y, 128, sec)).Repeat(components.Forever))
		for range 200 {
			play(250 * ms)
			rig.Equal(t, "y", y, 172+128*(g.Clock().Now()%(2*sec)-sec).Abs().Seconds())
		}
	})
}

func TestASlideOutReplacesTheWholeShow(t *testing.T) {
	g := rig.New(t)
	x, alpha, panel, other := -100.0, 1.0, g.Entity(), g.Entity()
	startLogged(g, "show", tween.To(&x, 0, 300*ms), tween.Wait(2*sec), tween.To(&alpha, 0, sec)).InSlot(panel, "show")
	startLogged(g, "other-owner", tween.Wait(2*sec)).InSlot(other, "show")
	startLogged(g, "other-slot", tween.Wait(3*sec)).InSlot(panel, "glow")
	g.Run(sec)
	startLogged(g, "out", tween.To(&x, -100, 300*ms)).InSlot(panel, "show")
	g.Want("show:stopped@1s")
	g.Run(5 * sec)
	g.Want("out:completed@1.3s other-owner:completed@2s other-slot:completed@3s")
	rig.Equal(t, "x and alpha", fmt.Sprint(x, alpha), "-100 1")
}

func TestATweenThatComesBackTakesItsSlotAgain(t *testing.T) {
	g := rig.New(t)
	first := startLogged(g, "first", tween.Wait(sec)).InSlot(donburi.Null, "banner")
	second := startLogged(g, "second", tween.Wait(sec)).InSlot(donburi.Null, "banner")
	first.Restart()
	second.Seek(500 * ms)
	g.Run(2 * sec)
	g.Want("first:stopped@0s second:stopped@0s first:stopped@0s second:completed@500ms")
}

func TestAByteHoldsAtItsLimit(t *testing.T) {
	g := rig.New(t)
	var b uint8
	systems.Tween(g.W, tween.To(&b, 255, sec).Ease(ease.OutBack))
	for range 4 {
		g.Frame(250 * ms)
		g.Log("%d", b)
	}
	g.Want("208 255 255 255")
}

func TestStartingATweenWritesOnlyAFromTo(t *testing.T) {
	g := rig.New(t)
	x, y := 5.0, 5.0
	systems.Tween(g.W, tween.Call(g.Logs("call")), tween.Func(0, func(float64) { g.Log("func") }), tween.FromTo(&x, 1, 2, sec), tween.FromTo(&y, 1, 2, sec))
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "1 1")
	g.Want("")
	g.Frame(0)
	g.Want("call func")
}

func TestValuesAreWrittenOnceARunBeforeTheListeners(t *testing.T) {
	g := rig.With(t, systems.Config{FixedRate: 4})
	for _, p := range []components.Phase{components.FixedUpdate, components.Update, components.LateUpdate} {
		systems.StartTween(g.W, components.TweenData{Phase: p, Step: tween.Func(sec, func(share float64) { g.Log("%d:%v", p, share) })})
	}
	systems.OnUpdate(g.W, func(time.Duration) { g.Log("listener") })
	g.Frame(750 * ms)
	g.Want("1:0 1:0.25 1:0.5 1:0.75 0:0 0:0.75 listener 2:0 2:0.75")
}

func TestATweenFollowsItsClock(t *testing.T) {
	g := rig.New(t)
	var x, y float64
	slow := systems.NewClock(g.W, components.Scaled)
	slow.SetScale(0.5)
	systems.StartTween(g.W, components.TweenData{Step: tween.To(&x, 100, sec), Clock: slow.ID(), OnEnd: logsEnd(g, "slow")})
	systems.StartTween(g.W, components.TweenData{Step: tween.To(&y, 100, sec), Clock: components.Unscaled})
	g.Run(500 * ms)
	g.Clock().Pause()
	x = -1
	g.Run(250 * ms)
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "-1 75")
	g.Clock().Resume()
	g.Run(500 * ms)
	slow.Stop()
	g.Run(sec)
	rig.Equal(t, "x", x, 50)
	g.Want("slow:stopped@500ms")
}

func TestWhatStartsOnWallIsNotChargedForASleep(t *testing.T) {
	for _, start := range []func(*rig.Game) (done func() bool){
		func(g *rig.Game) func() bool {
			return systems.StartTween(g.W, components.TweenData{Step: tween.Wait(4 * time.Hour), Clock: components.Wall}).Done
		},
		func(g *rig.Game) func() bool {
			return systems.StartCoroutine(g.W, components.CoroutineData{Run: func(co *components.Co) { co.Wait(4 * time.Hour) }, Clock: components.Wall}).Done
		},
	} {
		g := rig.New(t)
		g.Frame(ms)
		g.Wall = g.Wall.Add(5 * time.Hour)
		done := start(g)
		g.Frame(4*time.Hour - 1)
		rig.Equal(t, "done early", done(), false)
		g.Frame(1)
		rig.Equal(t, "done", done(), true)
	}
}

func TestAGroupOfOneKeepsItsStepsCurve(t *testing.T) {
	g := rig.New(t)
	var x, y float64
	systems.Tween(g.W, tween.All(tween.To(&x, 4, sec).Ease(ease.InQuad)).Ease(ease.OutQuad))
	systems.Tween(g.W, tween.To(&y, 4, sec).Ease(ease.InQuad).Repeat(1).Ease(ease.OutQuad))
	g.Frame(500 * ms)
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "1 1")
}

func TestEachOfManyVariablesHasOneMover(t *testing.T) {
	g := rig.New(t)
	values := make([]float64, 3000)
	for i := range values {
		systems.Tween(g.W, tween.To(&values[i], -1, time.Duration(1+i%3)*sec))
	}
	g.Frame(1500 * ms) // a third have ended
	for i := range values {
		systems.Tween(g.W, tween.To(&values[i], 1, ms))
	}
	g.Frame(2 * sec)
	rig.Equal(t, "the least value", slices.Min(values), 1)
}

func TestSteeringATween(t *testing.T) {
	g := rig.New(t)
	var x float64
	tw := startLogged(g, "end", tween.Call(g.Marks("a")), tween.To(&x, 8, sec), tween.Call(g.Marks("b")), tween.Wait(sec))
	for _, step := range []struct {
		name string
		do   func()
		play time.Duration
		want string // the log, then x and the progress
	}{
		{"play", func() {}, 500 * ms, "a@0s 4 0.25"},
		{"Pause", tw.Pause, 500 * ms, "4 0.25"},
		{"Seek while paused", func() { tw.Seek(1500 * ms) }, 0, "8 0.75"},
		{"Resume", tw.Resume, sec, "end:completed@1.5s 8 1"},
		{"Reverse from the end", tw.Reverse, 1500 * ms, "b@3s 4 0.25"},
		{"Reverse on the way", tw.Reverse, 250 * ms, "6 0.375"},
		{"Complete", tw.Complete, 0, "b@3.75s end:completed@3.75s 8 1"},
		{"Complete and Stop when done", func() { tw.Complete(); tw.Stop() }, 250 * ms, "8 1"},
		{"Restart", tw.Restart, 0, "0 0"},
		{"SetSpeed", func() { tw.SetSpeed(2) }, 250 * ms, "a@4s 4 0.25"},
		{"Stop", tw.Stop, 250 * ms, "end:stopped@4.25s 4 0.25"},
		{"Reverse when stopped", tw.Reverse, sec, "a@4.75s end:completed@4.75s 0 0"},
		{"Restart with another step, at the same speed", func() { tw.Step = tween.To(&x, -8, sec); tw.Restart() }, 250 * ms, "-4 0.5"},
	} {
		step.do()
		g.Run(step.play)
		g.Log("%v %v", x, tw.Progress())
		rig.Equal(t, step.name, g.Take(), step.want)
	}
}

func TestATweensEndIsAnnouncedOnce(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	events.Listen(g.W, events.TweenEnded, func(e components.TweenEnd) { g.Log("event:%s,%v", e.Tag, e.Owner == owner) })
	systems.OnDestroy(g.W, owner, g.Marks("despawned"))
	start := func(d components.TweenData) *components.TweenData {
		d.Owner, d.Step, d.OnEnd = owner, tween.Wait(sec), logsEnd(g, d.Tag)
		return systems.StartTween(g.W, d)
	}
	start(components.TweenData{Tag: "a", Despawn: true}).Stop()
	start(components.TweenData{Tag: "b", Quiet: true}).Stop()
	g.Want("a:stopped@0s event:a,true b:stopped@0s")
	start(components.TweenData{Tag: "c", Despawn: true})
	last := start(components.TweenData{Tag: "d"})
	g.Run(2 * sec)
	g.Want("c:completed@1s event:c,true despawned@1s d:stopped@1s event:d,true")
	last.Restart()
	last.Reverse()
	rig.Equal(t, "done, with its owner gone", last.Done() && start(components.TweenData{}).Done(), true)
	g.Run(2 * sec)
	g.Want("")
}

func TestATweenThatRestartsInOnEndSparesItsOwner(t *testing.T) {
	g := rig.New(t)
	owner, ends := g.Entity(), 0
	systems.OnDestroy(g.W, owner, g.Marks("despawned"))
	systems.StartTween(g.W, components.TweenData{Step: tween.Wait(sec), Owner: owner, Despawn: true, OnEnd: func(_ donburi.World, e components.TweenEnd) {
		ends++
		if ends < 3 {
			e.Tween.Restart()
		}
	}})
	g.Frame(5 * sec)
	g.Want("despawned@3s")
}

func TestNothingIsWrittenAfterAnEnd(t *testing.T) {
	for name, end := range map[string]func(*rig.Game, donburi.Entity, *components.TweenData){
		"Stop":       func(_ *rig.Game, _ donburi.Entity, tw *components.TweenData) { tw.Stop() },
		"StopTweens": func(g *rig.Game, _ donburi.Entity, _ *components.TweenData) { systems.StopTweens(g.W, "tag") },
		"Remove":     func(g *rig.Game, e donburi.Entity, _ *components.TweenData) { g.W.Remove(e) },
		"Despawn":    func(g *rig.Game, e donburi.Entity, _ *components.TweenData) { systems.Despawn(g.W, e) },
		"Shutdown":   func(g *rig.Game, _ donburi.Entity, _ *components.TweenData) { rig.Must(t, systems.Shutdown(g.W)) },
		"RemoveComponent": func(g *rig.Game, e donburi.Entity, _ *components.TweenData) {
			g.W.Entry(e).RemoveComponent(components.Tween)
		},
		"a zero value": func(_ *rig.Game, _ donburi.Entity, tw *components.TweenData) { *tw = components.TweenData{} },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			var x float64
			e, tw := rig.Put(g, components.Tween, components.TweenData{Step: tween.To(&x, 1, sec), Tag: "tag", OnEnd: logsEnd(g, "a")})
			systems.After(g.W, 250*ms, func() {
				end(g, e, tw)
				x = -1
			})
			g.Run(2 * sec)
			rig.Equal(t, "x", x, -1)
			if log := g.Take(); log != "a:stopped@250ms" && log != "a:stopped@300ms" { // donburi tells nobody of a new value
				t.Errorf("the log is %q, want one stop", log)
			}
		})
	}
}

func TestATweenOnTheGamesOwnEntity(t *testing.T) {
	g := rig.New(t)
	var x float64
	e, tw := rig.Put(g, components.Tween, components.TweenData{})
	g.Run(sec)
	rig.Equal(t, "whether a zero value is done", tw.Done(), false)

	*tw = components.TweenData{Step: tween.Seq(tween.To(&x, 8, sec), tween.Call(g.Marks("call"))), OnEnd: logsEnd(g, "a")}
	tw.Seek(250 * ms)
	tw.Pause()
	rig.Equal(t, "x and the progress before pickup", fmt.Sprint(x, tw.Progress()), "0 0.25")
	g.Run(sec)
	rig.Equal(t, "x after pickup", x, 2)

	edited := *tw
	edited.Resume()
	g.Run(250 * ms)
	rig.Equal(t, "x after a call on a copy", x, 2)
	components.Tween.SetValue(g.W.Entry(e), edited)
	g.Run(250 * ms)
	rig.Equal(t, "x after the copy, which has played on, is written back", x, 6)

	*tw = components.TweenData{Step: tween.Seq(tween.By(&x, 1, sec), tween.Call(g.Marks("call"))), OnEnd: logsEnd(g, "b")}
	tw.Complete()
	rig.Equal(t, "done before pickup", tw.Done(), true)
	g.Want("")
	g.Run(sec)
	g.Want("a:stopped@2.5s call@2.5s b:completed@2.5s")
	rig.Equal(t, "x", x, 7)

	tw.Step = tween.To(&x, 0, sec)
	g.Run(500 * ms)
	rig.Equal(t, "x under an edited step", x, 3.5)
}

func TestASpawnedTweenHasAnEntityOnlyWhileItPlays(t *testing.T) {
	g := rig.New(t)
	before := g.W.Len()
	tw := systems.Tween(g.W, tween.Wait(sec))
	for _, revive := range []func(){func() {}, tw.Reverse, tw.Restart, func() { tw.Seek(0) }} {
		revive()
		g.Run(500 * ms)
		rig.Equal(t, "its entities", g.W.Len()-before, 1)
		g.Run(500 * ms)
		rig.Equal(t, "its entities at the end", g.W.Len()-before, 0)
	}
}

func TestStopTweens(t *testing.T) {
	g := rig.New(t)
	for _, tag := range []string{"ui", "ui", "fx", ""} {
		systems.StartTween(g.W, components.TweenData{Step: tween.Wait(sec), Tag: tag})
	}
	rig.Put(g, components.Tween, components.TweenData{Step: tween.Wait(sec), Tag: "ui"})
	for _, tag := range []string{"", "ui", "ui", systems.All} {
		g.Log("%d", systems.StopTweens(g.W, tag))
	}
	g.Want("0 3 0 2")
}

func TestACoroutinePlaysTweens(t *testing.T) {
	atEveryRate(t, func(t *testing.T, g *rig.Game, play func(time.Duration)) {
		var x float64
		first, second := g.Entity(), g.Entity()
		c := systems.StartCoroutine(g.W, components.CoroutineData{Owner: first, Run: func(co *components.Co) {
			defer g.Mark("unwound")
			co.Tween(tween.To(&x, 10, 100*ms), tween.Wait(25*ms))
			g.Mark("next")
			co.Tween(tween.To(&x, 1010, sec))
			g.Mark("stopped")
			co.Tween(tween.By(&x, 1000, sec))
		}}).OwnedBy(second)
		g.W.Remove(first)
		play(250 * ms)
		c.Pause()
		play(sec)
		rig.Equal(t, "x in the pause", x, 135)
		c.Resume()
		play(250 * ms)
		systems.StopTweens(g.W, systems.All)
		play(250 * ms)
		c.Stop()
		play(sec)
		rig.Equal(t, "x", x, 635)
		g.Want("next@125ms stopped@1.5s unwound@1.75s")
		rig.Equal(t, "the tweens left", systems.Inspect(g.W).Totals.Tweens, 0)
	})
}

func TestAFuncMayStartAndStopTweensWhileValuesAreWritten(t *testing.T) {
	g := rig.New(t)
	values := make([]float64, 8)
	var others []*components.TweenData
	systems.Tween(g.W, tween.Func(sec, func(share float64) {
		if share == 0.5 {
			for _, other := range others[:6] {
				other.Stop()
			}
		}
	}))
	for i := range values {
		others = append(others, systems.Tween(g.W, tween.To(&values[i], 4, sec)))
	}
	g.Frames(3, 250*ms)
	others[6].Pause()
	g.Frame(250 * ms)
	rig.Equal(t, "the values", fmt.Sprint(values), "[1 1 1 1 1 1 3 4]")
}

func TestAPanicInATweenLosesNothing(t *testing.T) {
	g := rig.With(t, systems.Config{Recover: true})
	var x, y float64
	boom := func() { panic("boom") }
	events.Listen(g.W, events.TweenEnded, func(components.TweenEnd) { g.Mark("event") })
	systems.Tween(g.W, tween.Func(sec, func(share float64) {
		if share == 0.5 {
			boom()
		}
	}))
	systems.StartTween(g.W, components.TweenData{
		Step:  tween.Seq(tween.Call(boom), tween.To(&x, 2, sec)),
		OnEnd: func(donburi.World, components.TweenEnd) { boom() },
	})
	systems.Tween(g.W, tween.Call(boom), tween.To(&y, 3, sec)).Complete()
	g.Frame(500 * ms)
	rig.Equal(t, "x and y", fmt.Sprint(x, y), "1 3")
	g.Frame(500 * ms)
	g.Want("event@0s event@1s event@1s")
	rig.Equal(t, "the panics", len(g.Errors), 4)
	g.Errors = nil
}

func TestARunawayTweenIsBounded(t *testing.T) {
	t.Run("laps without calls", func(t *testing.T) {
		g := rig.New(t)
		var x float64
		systems.Tween(g.W, tween.To(&x, 8, 8).Repeat(components.Forever))
		for _, want := range []float64{3, 6, 1} {
			g.Frame(time.Hour + 3)
			rig.Equal(t, "x", x, want)
		}
	})
	for name, step := range map[string]func(call tween.Step) tween.Step{
		"short laps": func(call tween.Step) tween.Step { return tween.Seq(tween.Wait(1), call).Repeat(1e9) },
		"empty laps": func(call tween.Step) tween.Step { return call.Repeat(1e9) },
	} {
		for how, finish := range map[string]func(*rig.Game, *components.TweenData){
			"a frame":  func(g *rig.Game, _ *components.TweenData) { g.Frame(sec) },
			"Complete": func(_ *rig.Game, tw *components.TweenData) { tw.Complete() },
		} {
			t.Run(name+" in "+how, func(t *testing.T) {
				g, calls := rig.New(t), 0
				tw := systems.Tween(g.W, step(tween.Call(func() { calls++ })))
				finish(g, tw)
				rig.Equal(t, fmt.Sprint("done after ", calls, " calls"), tw.Done() && calls >= 1000 && calls < 1005, true)
				g.WantReport("1000 times in one frame", "Calls")
			})
		}
	}
	for name, start := range map[string]func(*rig.Game){
		"an OnEnd that restarts": func(g *rig.Game) {
			systems.StartTween(g.W, components.TweenData{OnEnd: func(_ donburi.World, e components.TweenEnd) { e.Tween.Restart() }})
		},
		"an OnEnd that completes again": func(g *rig.Game) {
			systems.StartTween(g.W, components.TweenData{Step: tween.Wait(sec), OnEnd: func(_ donburi.World, e components.TweenEnd) {
				e.Tween.Restart()
				e.Tween.Complete()
			}}).Complete()
		},
		"an OnEnd that fills its slot": func(g *rig.Game) {
			settings := components.TweenData{Step: tween.Wait(sec), Slot: "pulse"}
			settings.OnEnd = func(w donburi.World, _ components.TweenEnd) { systems.StartTween(w, settings) }
			systems.StartTween(g.W, settings)
			systems.StartTween(g.W, settings)
		},
		"a coroutine of empty tweens": func(g *rig.Game) {
			systems.Go(g.W, func(co *components.Co) {
				for {
					co.Tween()
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			start(g)
			g.Frames(3, 10*ms)
			g.WantReport("1000 deadlines in one frame")
		})
	}
}

func TestManyStepsInOneFrameAreNoRunaway(t *testing.T) {
	g, calls := rig.New(t), 0
	steps := make([]tween.Step, 3000)
	for i := range steps {
		steps[i] = tween.Call(func() { calls++ })
	}
	systems.Tween(g.W, tween.Stagger(1, steps...).Repeat(5))
	g.Frame(ms)
	rig.Equal(t, "the calls", calls, 15_000)
}

func TestTweenMisuse(t *testing.T) {
	g := rig.New(t)
	tw := systems.Tween(g.W, tween.Wait(sec))
	for _, speed := range []float64{math.NaN(), math.Inf(1), -1} {
		rig.WantMisuse(t, func() { tw.SetSpeed(speed) }, fmt.Sprint(speed), "finite")
		rig.WantMisuse(t, func() { new(components.TweenData).SetSpeed(speed) }, fmt.Sprint(speed))
	}
	rig.WantMisuse(t, func() { systems.StartTween(g.W, components.TweenData{Clock: 99}) }, "no clock 99")
	_, skipped := rig.Put(g, components.Tween, components.TweenData{Clock: 99})
	g.Frame(0)
	g.WantReport("was skipped", "no clock 99")
	skipped.Reverse()
	skipped.Complete()
	rig.Equal(t, "whether the skipped one is done", skipped.Done(), true)
	var none *components.TweenData
	none.Stop()
	rig.Equal(t, "a nil tween", fmt.Sprint(none.Done(), none.Progress()), "true 0")
}

func TestCoroutinesCannotBeSaved(t *testing.T) {
	g := rig.New(t)
	for _, value := range []any{
		systems.Go(g.W, func(*components.Co) {}), struct{ Patrol components.CoroutineData }{components.CoroutineData{Name: "patrol"}},
	} {
		_, err := json.Marshal(value)
		rig.WantError(t, err, "cannot be saved")
	}
}

func TestInspectingTweens(t *testing.T) {
	g := rig.New(t)
	var x float64
	owner := g.Entity()
	slide := systems.StartTween(g.W, components.TweenData{Step: tween.To(&x, 1, 2*sec), Tag: "ui", Slot: "slide", Owner: owner})
	systems.Tween(g.W, tween.Wait(sec).Repeat(components.Forever)).Pause()
	systems.Tween(g.W).Stop()
	g.Run(500 * ms)
	slide.SetSpeed(0.3)
	slide.Reverse()
	want := []systems.TweenInfo{
		{Tag: "ui", Slot: "slide", Owner: owner, Position: 500 * ms, Length: 2 * sec, Progress: 0.25, Speed: 0.3, Moving: true, Reversed: true},
		{Length: math.MaxInt64, Speed: 1, Paused: true, Endless: true},
	}
	rig.Equal(t, "the tweens", fmt.Sprint(systems.Inspect(g.W).Tweens), fmt.Sprint(want))
	some := systems.InspectSome(g.W, "ui", 5)
	rig.Equal(t, "those with a tag", fmt.Sprint(some.Totals.Tweens, some.Tags), "1 [ui]")
}

func TestAFrameOfTweensAllocatesNothing(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	var x, y, z float64
	var v dmath.Vec2
	systems.Tween(g.W, tween.To(&x, 1, time.Hour).Ease(ease.OutQuad))
	rig.Put(g, components.Tween, components.TweenData{Step: tween.To(&z, 1, time.Hour), Phase: components.FixedUpdate})
	systems.Tween(g.W, tween.Seq(
		tween.All(tween.By(&y, 1, 50*ms), tween.Shake(&v, 2, 30*ms)).Yoyo(),
		tween.Wait(40*ms), tween.Func(30*ms, func(float64) {}), tween.Call(func() {}),
	).Repeat(components.Forever))
	second := func() {
		for range 60 {
			systems.Advance(g.W)
		}
	}
	for range 30 {
		second()
	}
	rig.Equal(t, "the allocations", testing.AllocsPerRun(10, second), 0)
}
