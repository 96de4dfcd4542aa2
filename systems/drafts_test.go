package systems_test

import (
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
