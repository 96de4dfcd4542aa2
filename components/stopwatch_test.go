package components_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestStopwatch(t *testing.T) {
	g := rig.New(t)
	fast := systems.NewClock(g.W, components.Scaled)
	fast.SetScale(10)
	var watch components.Stopwatch
	rig.WantMisuse(t, watch.Restart, "no clock", "Start")
	for _, step := range []struct {
		name string
		do   func()
		want time.Duration // a second later
	}{
		{"nothing", func() {}, 0},
		{"Resume with no clock", watch.Resume, 0},
		{"Continue from nothing", func() { watch.Continue(g.Clock()) }, sec},
		{"Resume while running", watch.Resume, 2 * sec},
		{"Pause", watch.Pause, 2 * sec},
		{"Pause again", watch.Pause, 2 * sec},
		{"Continue while paused", func() { watch.Continue(fast) }, 2 * sec},
		{"Resume", watch.Resume, 12 * sec},
		{"Continue on its own clock", func() { watch.Continue(fast) }, 22 * sec},
		{"Continue on another", func() { watch.Continue(g.Clock()) }, 23 * sec},
		{"Restart while paused", func() { watch.Pause(); watch.Restart() }, sec},
		{"Start while paused", func() { watch.Pause(); watch.Start(fast) }, 10 * sec},
		{"the clock's pause", fast.Pause, 10 * sec},
		{"Shutdown", func() { fast.Resume(); rig.Must(t, systems.Shutdown(g.W)) }, 10 * sec},
	} {
		step.do()
		g.Frame(sec)
		rig.Equal(t, "Elapsed after "+step.name, watch.Elapsed(), step.want)
	}
}

func TestStopwatchCopiesAreIndependent(t *testing.T) {
	g := rig.New(t)
	var watch components.Stopwatch
	watch.Start(g.Clock())
	g.Frame(sec)
	lap := watch
	rig.Equal(t, "a copy is equal", lap == watch, true)
	lap.Pause()
	g.Frame(sec)
	g.Log("%v %v", lap.Elapsed(), watch.Elapsed())
	g.Want("1s 2s")
}

func TestStopwatchReadsDeadlinesExactlyAndNeverBelowZero(t *testing.T) {
	g := rig.New(t)
	var early, late components.Stopwatch
	systems.After(g.W, 100*ms, func() { early.Start(g.Clock()) })
	systems.OnUpdate(g.W, func(time.Duration) { late.Start(g.Clock()) })
	systems.StartTimer(g.W, components.TimerData{Delay: 350 * ms, Phase: components.LateUpdate, OnFire: func(donburi.World, components.Firing) {
		g.Log("%v %v", early.Elapsed(), late.Elapsed())
	}})
	g.Frame(sec)
	g.Want("250ms 0s")
}

func TestAStopwatchThatWasNeverStartedDoesNotCountAfterALoad(t *testing.T) {
	component := donburi.NewComponentType[components.Stopwatch]()
	inEachEncoding(t, func(t *testing.T, e encoding) {
		var unstarted components.Stopwatch
		unstarted.Pause()
		data, err := e.encode(unstarted)
		rig.Must(t, err)
		g := rig.New(t)
		_, fresh := rig.Put(g, component, components.Stopwatch{})
		_, started := rig.Put(g, component, components.Stopwatch{})
		started.Start(g.Clock())
		for _, watch := range []*components.Stopwatch{fresh, started} {
			rig.Must(t, e.decode(data, watch))
			g.Frame(sec)
			watch.Resume()
			g.Frame(sec)
			rig.Equal(t, "Elapsed", watch.Elapsed(), 0)
		}
	})
}
