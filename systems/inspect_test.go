package systems_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestInspect(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	menu, slow := systems.NewClock(g.W, components.Unscaled), systems.NewClock(g.W, components.Scaled).OwnedBy(owner)
	slow.SetScale(0.5)
	menu.Pause()
	systems.NewClock(g.W, components.Scaled).Stop()
	systems.StartTimer(g.W, timerData{Delay: 4 * sec, Tag: "late", Key: "k", Owner: owner})
	systems.StartTimer(g.W, timerData{Interval: 400 * ms, Tag: "soon", Clock: slow.ID()})
	systems.StartTimer(g.W, timerData{Delay: ms, Keep: true})
	e, _ := rig.Put(g, components.StateEvents, components.StateEventsData{States: looping})
	systems.StartCoroutine(g.W, components.CoroutineData{Name: "wave", Run: func(co *components.Co) {
		co.Go(func(co *components.Co) { events.WaitNamed[int](co, "died") })
		co.Wait(3 * sec)
	}})
	systems.OnUpdate(g.W, func(time.Duration) {})
	systems.OnDestroy(g.W, owner, func() {})
	events.On(g.W, "died", func(int) {})
	events.On(g.W, "died", func(int) {})
	events.Listen(g.W, events.TimerFired, func(components.Firing) {})
	g.Run(sec)

	want := systems.Snapshot{
		Clocks: []systems.ClockInfo{
			{ID: components.Scaled, Parent: components.Scaled, Now: sec, Scale: 1},
			{ID: slow.ID(), Parent: components.Scaled, Depth: 1, Owner: owner, Now: 500 * ms, Scale: 0.5},
			{ID: components.Unscaled, Parent: components.Unscaled, Now: sec, Scale: 1},
			{ID: menu.ID(), Parent: components.Unscaled, Depth: 1, Scale: 1, Paused: true},
			{ID: components.Wall, Parent: components.Wall, Now: sec, Scale: 1},
		},
		Timers: []systems.TimerInfo{
			{Tag: "soon", Clock: slow.ID(), Remaining: 300 * ms, Progress: 0.25, Fired: 1, Running: true},
			{Tag: "late", Key: "k", Owner: owner, Remaining: 3 * sec, Progress: 0.25, Running: true},
		},
		States:     []systems.StateInfo{{Entity: e, State: "a", Frames: looping[0].Frames, Position: 1.0 / 3, Speed: 1}},
		Coroutines: []systems.CoroutineInfo{{Name: "wave", WaitsFor: "time", Remaining: 2 * sec}, {Parent: "wave", WaitsFor: `"died"`}},
		Listeners:  []systems.ListenerInfo{{Event: `"died"`, Count: 2}, {Event: "Destroy", Count: 1}, {Event: "Update", Count: 1}, {Event: "components.Firing", Count: 1}},
		Tags:       []string{"a", "died", "late", "soon", "wave"},
	}
	want.Totals.Clocks, want.Totals.Timers, want.Totals.States, want.Totals.Coroutines, want.Totals.Listeners = 5, 2, 1, 2, 4
	if got := systems.Inspect(g.W); !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestInspectSomeKeepsTheSoonestWithATag(t *testing.T) {
	g := rig.New(t)
	for i := range 1000 {
		systems.StartTimer(g.W, timerData{Delay: time.Duration(i*37%1000+1) * ms, Tag: []string{"odd", "even"}[i%2]})
	}
	s := systems.InspectSome(g.W, "even", 3)
	for _, timer := range s.Timers {
		g.Log("%v", timer.Remaining)
	}
	g.Want("2ms 4ms 6ms")
	rig.Equal(t, "the total", s.Totals.Timers, 500)
	rig.Equal(t, "the tags", fmt.Sprint(s.Tags), "[even odd]")
	rig.Equal(t, "the count at limit 0", len(systems.InspectSome(g.W, systems.All, 0).Timers), 0)
	rig.Equal(t, "the count without a limit", len(systems.InspectSome(g.W, systems.All, -1).Timers), 1000)

	systems.StartTimer(g.W, timerData{Delay: day, Tag: "rare"})
	for _, timer := range systems.InspectSome(g.W, systems.All, 4).Timers {
		g.Log("%s:%v", timer.Tag, timer.Remaining)
	}
	g.Want("odd:1ms even:2ms odd:3ms rare:24h0m0s")
}
