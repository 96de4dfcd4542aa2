package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	devents "github.com/yohamta/donburi/features/events"
)

func TestWaitingLoopHearsAnEventThatIsSentAgainDuringItsDelivery(t *testing.T) {
	// hearsBoth runs a loop of waits, and checks what it hears of send, in whichever order.
	hearsBoth := func(t *testing.T, g *rig.Game, wait func(*components.Co) int, send func()) {
		t.Helper()
		var heard []int
		systems.Go(g.W, func(co *components.Co) {
			for {
				n := wait(co)
				heard = append(heard, n)
			}
		})
		send()
		g.Run(100 * ms)
		slices.Sort(heard)
		rig.Equal(t, "what the loop heard", fmt.Sprint(heard), "[1 2]")
	}
	for name, send := range map[string]func(world, string, any){"Trigger": events.Trigger, "Emit": events.Emit} {
		t.Run("a named event from "+name, func(t *testing.T) {
			g := rig.New(t)
			events.On(g.W, "dead", func(int) { events.Trigger(g.W, "dead", 2) }).Once()
			wait := func(co *components.Co) int { return events.WaitNamed[int](co, "dead") }
			hearsBoth(t, g, wait, func() { send(g.W, "dead", 1) })
		})
	}
	t.Run("the game's own event type", func(t *testing.T) {
		g := rig.New(t)
		send := func(n int) {
			custom.Publish(g.W, n)
			custom.ProcessEvents(g.W)
		}
		events.Listen(g.W, custom, func(int) { send(2) }).Once()
		wait := func(co *components.Co) int { return events.Wait(co, custom) }
		hearsBoth(t, g, wait, func() { send(1) })
	})
	t.Run("TimerFired", func(t *testing.T) {
		g := rig.New(t)
		second := systems.StartTimer(g.W, timerData{Delay: time.Hour, Data: 2})
		events.Listen(g.W, events.TimerFired, func(components.Firing) { second.Complete() }).Once()
		wait := func(co *components.Co) int { return events.Wait(co, events.TimerFired).Data.(int) }
		hearsBoth(t, g, wait, func() { systems.StartTimer(g.W, timerData{Delay: ms, Data: 1}) })
	})
}

func TestProcessAllEventsStillDeliversAfterAPanicInIt(t *testing.T) {
	for name, listen := range map[string]func(w world){
		"in a listener": func(w world) { events.On(w, "bad", func(int) { explode() }) },
		"in a plain subscriber": func(w world) {
			events.Named.Subscribe(w, func(_ world, m events.Message) {
				if m.Name == "bad" {
					explode()
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			listen(g.W)
			events.On(g.W, "good", func(n int) { g.Log("heard %d", n) })
			events.Emit(g.W, "bad", 0)
			rig.Equal(t, "the panic", rig.Caught(func() { devents.ProcessAllEvents(g.W) }), any("boom"))
			for n := 1; n <= 2; n++ {
				events.Emit(g.W, "good", n)
				devents.ProcessAllEvents(g.W)
				g.Want(fmt.Sprint("heard ", n))
				g.Frame(100 * ms)
				g.Want("")
			}
		})
	}
}

func TestLimitOnLapsHoldsForAFixedTableThatIsRestartedInUpdate(t *testing.T) {
	const limit = 1000
	// The lower speed goes first, and a failure ends the test: without the limit, Restart would never
	// return at the higher one.
	for _, speed := range []float64{1e8, 1e300} {
		g := rig.With(t, systems.Config{TPS: 50})
		laps := 0
		_, table := rig.Put(g, components.StateEvents, components.StateEventsData{
			States: []components.State{{Name: "spin", Length: sec, Mode: components.PlayLoop}},
			Phase:  components.FixedUpdate,
			OnEvent: func(_ world, e components.StateEvent) {
				if e.Kind == components.StateLooped {
					laps++
				}
			},
		})
		table.SetSpeed(speed)
		systems.OnUpdate(g.W, func(time.Duration) { table.Restart() })
		for frame := range 10 {
			laps = 0
			systems.Advance(g.W)
			// A step may go past the limit by the one event that counts the laps it skipped.
			if laps == 0 || laps > limit+2 {
				t.Fatalf("at speed %v frame %d has %d laps, want about %d", speed, frame, laps, limit)
			}
		}
	}
}

func TestCompleteFiresATimerOfTheMostTimes(t *testing.T) {
	for _, merge := range []bool{false, true} {
		t.Run(fmt.Sprint("Merge ", merge), func(t *testing.T) {
			g := rig.New(t)
			firings, periods := 0, 0
			var last components.Firing
			timer := systems.StartTimer(g.W, timerData{Interval: sec, Times: math.MaxInt, Merge: merge, OnFire: func(_ world, f components.Firing) {
				firings++
				periods += f.Count
				last = f
				if firings > 2000 { // far past the limit of a frame, so this would never end
					f.Timer.Stop()
				}
			}})
			timer.Complete()
			rig.Equal(t, "the periods fired", periods, math.MaxInt)
			rig.Equal(t, "Last", last.Last, true)
			rig.Equal(t, "Completed", timer.Completed(), true)
		})
	}
}

func TestFiringIsPublishedThoughItsCallbackSetsAQuietTimerAndPanics(t *testing.T) {
	g := rig.With(t, systems.Config{Recover: true})
	events.Listen(g.W, events.TimerFired, func(f components.Firing) { g.Log("heard %s", f.Tag) })
	rig.Put(g, components.Timer, timerData{Delay: ms, Tag: "loud", OnFire: func(_ world, f components.Firing) {
		*f.Timer = timerData{Delay: time.Hour, Quiet: true}
		explode()
	}})
	g.Run(100 * ms)
	g.Want("heard loud")
	g.WantReport("boom")
}
