package systems_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func updates(fn func()) func(world, components.Tick) {
	return func(world, components.Tick) { fn() }
}

func TestListenersRunInOrder(t *testing.T) {
	g := rig.New(t)
	add := func(name string, order int) *components.ListenerData {
		return systems.AddListener(g.W, components.ListenerData{Order: order, OnUpdate: updates(g.Logs(name))})
	}
	c := add("c", 1)
	add("a", 0)
	add("b", 0)
	add("z", -5)
	g.Frame(ms)
	g.Want("z a b c")
	c.Order = -9
	g.Frame(ms)
	g.Take()
	g.Frame(ms)
	g.Want("c z a b")
}

func TestListenersChangedDuringARun(t *testing.T) {
	g := rig.New(t)
	var first, second *components.ListenerData
	first = systems.OnUpdate(g.W, func(time.Duration) {
		g.Log("first")
		first.Stop()
		second.Stop()
		systems.OnUpdate(g.W, func(time.Duration) { g.Log("added") })
		systems.OnLateUpdate(g.W, func(time.Duration) { g.Log("late") })
	})
	second = systems.OnUpdate(g.W, func(time.Duration) { g.Log("second") })
	systems.OnUpdate(g.W, func(time.Duration) { g.Log("third") })
	g.Frames(2, ms)
	g.Want("first third late third added late")
}

func TestListenersInAPause(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	for _, skip := range []bool{false, true} {
		tick := func(_ world, tick components.Tick) {
			g.Log("%v:%v", skip, tick.Delta)
			rig.Equal(t, "Owner", tick.Owner, owner)
		}
		systems.AddListener(g.W, components.ListenerData{SkipPaused: skip, Owner: owner, OnUpdate: tick, OnLateUpdate: tick, OnFixedUpdate: tick})
	}
	g.Clock().Pause()
	g.Frame(sec)
	g.Want("false:0s false:0s")
}

func TestOperationsByTag(t *testing.T) {
	g := rig.New(t)
	for _, tag := range []string{"a", "a", "b", ""} {
		systems.StartTimer(g.W, timerData{Interval: sec, Tag: tag, OnFire: fires(g.Marks(tag))})
		systems.AddListener(g.W, components.ListenerData{Tag: tag, OnDestroy: func(world, donburi.Entity) { g.Log("destroy") }})
		systems.StartCoroutine(g.W, components.CoroutineData{Name: tag, Run: func(co *components.Co) { co.Wait(time.Hour) }})
	}
	rig.Put(g, components.Timer, timerData{Interval: sec, Tag: "a", OnFire: fires(g.Marks("own"))})
	rig.Put(g, components.Timer, timerData{})
	counts := func(op func(world, string) int, tags ...string) {
		for _, tag := range tags {
			g.Log("%d", op(g.W, tag))
		}
	}
	counts(systems.PauseTimers, "", "none", "a", "a")
	g.Run(1500 * ms)
	g.Want("0 0 3 0 b@1s @1s")
	counts(systems.ResumeTimers, "b", systems.All)
	counts(systems.StopTimers, "b", "b")
	g.Run(sec)
	g.Want("0 3 1 0 @2s a@2.5s a@2.5s own@2.5s")
	counts(systems.StopTimers, systems.All)
	counts(systems.StopListeners, "", "a", systems.All, systems.All)
	counts(systems.StopCoroutines, "", "a", systems.All, systems.All)
	rig.Must(t, systems.Shutdown(g.W))
	g.Want("4 0 2 2 0 0 2 2 0")
}
