package systems_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestATweenEndsAfterTheJumpThatCameBeforePickup(t *testing.T) {
	for _, c := range []struct {
		end  func(*components.TweenData)
		want string
	}{
		{(*components.TweenData).Stop, "end:stopped@0s 6"},
		{(*components.TweenData).Complete, "second end:completed@0s 12"},
	} {
		g := rig.New(t)
		var x float64
		_, tw := rig.Put(g, components.Tween, components.TweenData{OnEnd: logsEnd(g, "end"), Step: tween.Seq(
			tween.To(&x, 4, sec), tween.Call(g.Logs("first")), tween.To(&x, 8, sec), tween.Call(g.Logs("second")), tween.To(&x, 12, sec),
		)})
		tw.Seek(1500 * ms)
		c.end(tw)
		rig.Equal(t, "done before pickup", tw.Done(), true)
		g.Run(sec)
		g.Log("%v", x)
		g.Want(c.want)
	}
}

func TestFrameCallbacksStayWithTheTableThatTheyWereAddedTo(t *testing.T) {
	g := rig.New(t)
	_, original := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: sec}, {Name: "b", Length: sec}}})
	original.On("a", 0.3, g.Logs("synced"))
	original.On("b", 0.5, g.Logs("original's"))
	original.Sync("a", 0.6)
	g.Run(100 * ms)
	g.Want("synced")

	twin := *original
	twin.Play("b")
	twin.On("b", 0.5, g.Logs("twin's"))
	rig.Put(g, components.StateEvents, twin)
	g.Run(sec)
	g.Want("twin's")
}

func TestAPanicThatASubscriberCatchesRepeatsNoEvent(t *testing.T) {
	g := rig.New(t)
	inner := systems.StartTimer(g.W, timerData{Delay: time.Hour, Tag: "inner"})
	systems.StartTimer(g.W, timerData{Delay: sec, Tag: "outer"})
	events.TimerFired.Subscribe(g.W, func(_ donburi.World, f components.Firing) {
		if f.Tag == "outer" {
			g.Log("caught:%v", rig.Caught(inner.Complete))
		}
	})
	events.Listen(g.W, events.TimerFired, func(f components.Firing) {
		if g.Log("%s", f.Tag); f.Tag == "inner" {
			panic("boom")
		}
	})
	g.Run(2 * sec)
	g.Want("inner caught:boom outer")
}

func TestATimerThatWasLoadedGoesOnInAHelper(t *testing.T) {
	for name, start := range map[string]func(world, timerData) *timerData{"StartTimer": systems.StartTimer, "ContinueTimer": systems.ContinueTimer} {
		g := launch(t, rig.Epoch)
		settings := timerData{Key: "k", Clock: components.Wall, Delay: time.Hour}
		old := systems.StartTimer(g.W, settings)
		g.Frame(10 * time.Minute)
		data, err := json.Marshal(old)
		rig.Must(t, err)
		old.Restart()
		g.Frame(5 * time.Minute)
		rig.Must(t, json.Unmarshal(data, &settings))
		rig.Equal(t, "the time left after "+name, start(g.W, settings).Remaining(), 45*time.Minute)
		g.Frame(45 * time.Minute)
		g.Want("k#1")
	}
}

func TestAPausedValueTakesOverAKeyAndStaysPaused(t *testing.T) {
	g, settings := rig.New(t), timerData{Key: "k", Delay: 3 * sec}
	systems.StartTimer(g.W, settings)
	g.Frame(sec)
	settings.Pause()
	timer := systems.ContinueTimer(g.W, settings)
	g.Frame(sec)
	g.Log("%v %v", timer.Paused(), timer.Remaining())
	g.Want("true 2s")
}

func TestHelpersStartAValueAsItsMethodsLeftIt(t *testing.T) {
	g := rig.New(t)
	g.Frame(7 * sec)
	var x float64
	slide := components.TweenData{Step: tween.To(&x, 8, 4*sec)}
	slide.Seek(sec)
	systems.StartTween(g.W, slide)
	script := components.CoroutineData{Run: func(*components.Co) { g.Log("ran") }}
	script.Pause()
	held := systems.StartCoroutine(g.W, script)
	g.Frame(sec)
	g.Log("%v", x)
	held.Resume()
	g.Frame(sec)
	g.Want("4 ran")
}

func TestHelpersLeaveAStoppedValueStopped(t *testing.T) {
	g := rig.New(t)
	g.Frame(0)
	entities := g.W.Len()
	timer := timerData{Delay: ms, OnFire: fires(g.Logs("timer"))}
	slide := components.TweenData{Step: tween.Call(g.Logs("tween"))}
	script := components.CoroutineData{Run: func(*components.Co) { g.Log("coroutine") }}
	listener := components.ListenerData{OnUpdate: func(world, components.Tick) { g.Log("listener") }}
	timer.Stop()
	slide.Stop()
	script.Stop()
	listener.Stop()
	g.Log("%v %v %v %v", systems.StartTimer(g.W, timer).Done(), systems.StartTween(g.W, slide).Done(),
		systems.StartCoroutine(g.W, script).Done(), systems.AddListener(g.W, listener).Done())
	g.Run(sec)
	g.Want("true true true true")
	rig.Equal(t, "the count of entities", g.W.Len(), entities)
}
