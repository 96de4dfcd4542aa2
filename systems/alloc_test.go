package systems_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestAllocations(t *testing.T) {
	many := func(add func(g *rig.Game)) func(*rig.Game) func() {
		return func(g *rig.Game) func() {
			for range 300 {
				add(g)
			}
			return func() { g.Frame(100 * ms) }
		}
	}
	nothing := func() {}
	for name, prepare := range map[string]func(*rig.Game) func(){
		"an empty frame": many(func(*rig.Game) {}),
		"an idle frame": many(func(g *rig.Game) {
			systems.After(g.W, day, nothing).OwnedBy(g.Entity())
			rig.Put(g, components.Timer, timerData{Delay: day, Clock: systems.NewClock(g.W, components.Scaled).ID()})
			rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: day}}})
			systems.Go(g.W, func(co *components.Co) { co.Wait(day) })
			events.On(g.W, "e", func(int) {})
		}),
		"an idle frame with a store": func(g *rig.Game) func() {
			rig.Must(t, systems.Persist(g.W, new(memory)))
			return func() { g.Frame(ms) }
		},
		"Quiet firings": many(func(g *rig.Game) {
			systems.StartTimer(g.W, timerData{Interval: 30 * ms, Quiet: true, OnFire: fires(nothing)})
			rig.Put(g, components.Timer, timerData{Interval: 70 * ms, Quiet: true, Phase: components.FixedUpdate})
		}),
		"Quiet state events": many(func(g *rig.Game) {
			rig.Put(g, components.StateEvents, components.StateEventsData{States: looping, Quiet: true, OnEvent: func(world, components.StateEvent) {}})
		}),
		"listener calls": many(func(g *rig.Game) {
			systems.OnFixedUpdate(g.W, func(time.Duration) {})
			rig.Put(g, components.Listener, components.ListenerData{OnUpdate: updates(nothing), OnLateUpdate: updates(nothing)})
		}),
		"Restart": func(g *rig.Game) func() { return systems.After(g.W, sec, nothing).Restart },
		"a Cooldown": func(g *rig.Game) func() {
			cd := components.Cooldown{Length: sec}
			return func() { cd.Start(g.Clock()); cd.Try(g.Clock()); cd.Progress(g.Clock()) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			work := prepare(rig.New(t))
			for range 50 { // lists grow to their working size
				work()
			}
			rig.Equal(t, "the count of allocations", testing.AllocsPerRun(100, work), 0)
		})
	}
}

func TestPublishedEventCostsOnlyDonburisAllocation(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, func(world, components.Firing) {})
	events.Listen(g.W, events.TimerFired, func(components.Firing) {})
	events.Listen(g.W, events.StateEvent, func(components.StateEvent) {})
	events.On(g.W, "e", func(any) {})
	systems.Every(g.W, sec, func() { events.Emit(g.W, "e", nil) })
	rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: sec, Mode: components.PlayLoop}}})
	bare := testing.AllocsPerRun(100, func() {
		custom.Publish(g.W, 0)
		custom.ProcessEvents(g.W)
	})
	rig.Equal(t, "the count of allocations for three events", testing.AllocsPerRun(100, func() { g.Frame(sec) }), 3*bare)
}
