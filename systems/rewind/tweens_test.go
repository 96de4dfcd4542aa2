package rewind_test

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

type PanelData struct{ X, Alpha float64 }

var Panel = donburi.NewComponentType[PanelData]()

func TestATweenStartedSinceIsGone(t *testing.T) {
	g := rig.New(t)
	_, panel := rig.Put(g, Panel, PanelData{X: 10})
	outside := 10.0
	cp := take(t, g.W)
	slide := systems.StartTween(g.W, components.TweenData{
		Step:  tween.All(tween.To(&panel.X, 110, time.Second), tween.To(&outside, 110, time.Second)),
		OnEnd: func(donburi.World, components.TweenEnd) { g.Log("ended") },
	})
	g.Run(500 * ms)

	rig.Must(t, cp.Restore())
	g.Run(time.Second)
	rig.Equal(t, "the tween is done", slide.Done(), true)
	rig.Equal(t, "the variable in a component", panel.X, 10)
	rig.Equal(t, "the variable outside the world", outside, 60)
	g.Want("")
}

func TestATweenGetsItsVariableAndSlotBack(t *testing.T) {
	g := rig.New(t)
	e, panel := rig.Put(g, Panel, PanelData{})
	systems.Tween(g.W,
		tween.To(&panel.X, 100, time.Second), tween.Call(g.Marks("there")), tween.To(&panel.Alpha, 1, time.Second),
	).InSlot(e, "show")
	g.Run(500 * ms)
	cp := take(t, g.W)

	systems.Tween(g.W, tween.To(&panel.X, -100, time.Second))
	g.Run(200 * ms)
	systems.Tween(g.W, tween.Wait(time.Second)).InSlot(e, "show")
	rig.Must(t, cp.Restore())

	playsTheSameAgain(t, g, "75 there@1s 0.5", func() {
		g.Run(250 * ms)
		g.Log("%v", panel.X)
		g.Run(750 * ms)
		systems.Tween(g.W, tween.Wait(time.Second)).InSlot(e, "show")
		g.Run(time.Second)
		g.Log("%v", panel.Alpha)
	})
}

func TestAFinishedTweenCanBeReversedAgain(t *testing.T) {
	g := rig.New(t)
	_, panel := rig.Put(g, Panel, PanelData{})
	slide := systems.Tween(g.W, tween.To(&panel.X, 100, time.Second), tween.To(&panel.Alpha, 1, time.Second))
	g.Run(3 * time.Second)
	playsTheSameAgain(t, g, "true {50 0}", func() {
		g.Log("%v", slide.Done())
		slide.Reverse()
		g.Run(1500 * ms)
		g.Log("%v", *panel)
	})
}

func TestACoroutinesTweenIsUndoneInSilence(t *testing.T) {
	g := rig.New(t)
	_, panel := rig.Put(g, Panel, PanelData{})
	events.Listen(g.W, events.TweenEnded, func(components.TweenEnd) { g.Log("heard") })
	events.TweenEnded.Subscribe(g.W, func(donburi.World, components.TweenEnd) { g.Log("published") })
	playsTheSameAgain(t, g, "50", func() {
		systems.Go(g.W, func(co *components.Co) { co.Tween(tween.To(&panel.X, 100, time.Second)) })
		g.Run(500 * ms)
		g.Log("%v", panel.X)
	})
}

func TestAWaitingRequestGoesBack(t *testing.T) {
	g := rig.New(t)
	_, anim := rig.Put(g, components.StateEvents, components.StateEventsData{
		States:      swing,
		Transitions: []components.Transition{{From: []string{"swing"}, To: "idle", Request: "cancel", During: "hit"}},
		OnEvent: func(_ donburi.World, e components.StateEvent) {
			if e.Kind == components.StateExited {
				g.Mark("left")
			}
		},
	})
	g.Run(200 * ms)
	anim.Request("cancel", 150*ms)
	playsTheSameAgain(t, g, "left@250ms", func() { g.Run(500 * ms) })
}

func TestInSlotOnAnEndedTweenGoesBack(t *testing.T) {
	g := rig.New(t)
	tw := systems.Tween(g.W, tween.Wait(ms))
	g.Run(time.Second)
	cp := take(t, g.W)
	tw.InSlot(g.Entity(), "move")
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the slot", tw.Slot, "")
}
