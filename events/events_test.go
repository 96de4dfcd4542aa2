package events_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

type hit struct{ Damage int }

var hits = devents.NewEventType[hit]()

func say(g *rig.Game, name string) func(int) {
	return func(n int) { g.Log("%s%d", name, n) }
}

func TestEmitIsHeardOnceAtAnyFrameLength(t *testing.T) {
	g := rig.With(t, systems.Config{FixedRate: 50})
	events.On(g.W, "e", say(g, "e"))
	events.Emit(g.W, "e", 1)
	g.Want("")
	g.Frame(5 * ms)
	g.Want("e1")
	g.Frames(10, 5*ms)
	events.Emit(g.W, "e", 2)
	g.Frames(2, 60*ms)
	g.Want("e2")
}

func TestEmitIsDeliveredInAPause(t *testing.T) {
	g := rig.New(t)
	g.Clock().Pause()
	events.On(g.W, "e", say(g, "e"))
	events.Emit(g.W, "e", 1)
	g.Frame(ms)
	g.Want("e1")
}

func TestTriggerIsDeliveredBeforeItReturns(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "e", say(g, "e"))
	events.On(g.W, "outer", func(int) { events.Trigger(g.W, "e", 3); g.Log("returned") })
	events.Emit(g.W, "e", 1)
	events.Trigger(g.W, "e", 2)
	events.Trigger(g.W, "outer", 0)
	events.Trigger(g.W, "unheard", 0)
	g.Want("e2 e3 returned")
	g.Frame(ms)
	g.Want("e1")
}

func TestListenersFromOneFactoryStopOneByOne(t *testing.T) {
	g := rig.New(t)
	var handles []*components.EventListenerData
	for _, name := range []string{"a", "b", "c"} {
		handles = append(handles, events.On(g.W, "e", say(g, name)), events.Listen(g.W, hits, func(h hit) { say(g, name)(h.Damage) }))
	}
	handles[2].Stop()
	handles[3].Stop()
	events.Trigger(g.W, "e", 1)
	hits.Publish(g.W, hit{2})
	hits.ProcessEvents(g.W)
	g.Want("a1 c1 a2 c2")
}

func TestListenerEmitsItsOwnEvent(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "e", func(n int) {
		if g.Log("a%d", n); n == 1 {
			events.Emit(g.W, "e", 2)
		}
	})
	events.On(g.W, "e", say(g, "b"))
	events.Emit(g.W, "e", 1)
	g.Frame(ms)
	g.Want("a1 b1 a2 b2")
	systems.After(g.W, ms, func() { events.Emit(g.W, "e", 1) })
	systems.After(g.W, ms, g.Logs("next"))
	g.Frame(ms)
	g.Want("a1 b1 a2 b2 next")
}

func TestOrderAndOnce(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "e", say(g, "last")).WithOrder(1)
	once := events.On(g.W, "e", func(n int) { g.Log("once"); events.Trigger(g.W, "e", n+1) }).Once()
	events.On(g.W, "e", say(g, "first")).WithOrder(-1)
	events.Trigger(g.W, "e", 1)
	g.Want("first1 once first2 last2 last1")
	rig.Equal(t, "Done", once.Done(), true)
}

func TestEachOfACrowdOfListenersHearsInTurn(t *testing.T) {
	const crowd = 20_000
	g, next := rig.New(t), 0
	for i := range crowd {
		events.On(g.W, "roll call", func(int) {
			if i == next {
				next++
			}
		})
	}
	events.Trigger(g.W, "roll call", 1)
	rig.Equal(t, "listeners that heard in turn", next, crowd)
}

func TestListenersChangedDuringADelivery(t *testing.T) {
	g := rig.New(t)
	var second *components.EventListenerData
	events.On(g.W, "e", func(int) {
		second.Stop()
		events.On(g.W, "e", say(g, "added")).WithOrder(-1)
	}).Once()
	second = events.On(g.W, "e", say(g, "second"))
	events.On(g.W, "e", say(g, "third"))
	events.Emit(g.W, "e", 1)
	events.Emit(g.W, "e", 2)
	g.Frame(ms)
	g.Want("third1 added2 third2")
}

func TestPayloadOfAnotherTypeIsReported(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "died", say(g, "int")).Once()
	events.On(g.W, "died", func(v any) { g.Log("any:%v", v) })
	events.Trigger(g.W, "died", "text")
	g.WantReport(`"died"`, "string", "int")
	events.Trigger(g.W, "died", nil)
	g.WantReport(`"died"`, "nil", "int")
	events.Trigger(g.W, "died", 1)
	g.Want("any:text any:<nil> int1 any:1")

	events.On(g.W, "pointer", func(*hit) { g.Log("heard") })
	events.Trigger(g.W, "pointer", nil)
	g.WantReport("*events_test.hit")
	g.Want("")
}

func TestGamesOwnTypesAreLeftForTheGameToProcess(t *testing.T) {
	g := rig.New(t)
	events.Listen(g.W, hits, func(h hit) { g.Log("listener%d", h.Damage) })
	systems.Go(g.W, func(co *components.Co) { g.Log("coroutine%d", events.Wait(co, hits).Damage) })
	hits.Publish(g.W, hit{1})
	hits.Publish(g.W, hit{2})
	g.Run(sec)
	g.Want("")
	devents.ProcessAllEvents(g.W)
	g.Want("listener1 coroutine1 listener2")
}

func TestPlainSubscribersSeeOneOrderAcrossTypes(t *testing.T) {
	for _, processes := range []bool{false, true} {
		g := rig.New(t)
		process := func() {
			if processes {
				devents.ProcessAllEvents(g.W)
			}
		}
		events.TimerFired.Subscribe(g.W, func(donburi.World, components.Firing) { g.Mark("timer") })
		events.StateEvent.Subscribe(g.W, func(donburi.World, components.StateEvent) { g.Mark("state") })
		events.CoroutineEnded.Subscribe(g.W, func(donburi.World, components.CoroutineEnd) { g.Mark("coroutine") })
		events.Named.Subscribe(g.W, func(_ donburi.World, m events.Message) { g.Mark(m.Name) })
		systems.Every(g.W, 2*sec, func() { g.Mark("callback"); events.Emit(g.W, "named", nil); process() })
		systems.Go(g.W, func(co *components.Co) { co.Wait(sec) })
		_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: 3 * sec}}})
		g.Frame(4 * sec)
		process()
		g.Want("state@0s coroutine@1s callback@2s timer@2s named@2s state@3s callback@4s timer@4s named@4s")
		s.Quiet = true
	}
}

func TestProcessAllEventsDeliversWhatWasEmitted(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "e", say(g, "e"))
	for n := range 2 {
		events.Emit(g.W, "e", n)
		devents.ProcessAllEvents(g.W)
		g.Want(fmt.Sprint("e", n))
		g.Frame(ms)
		g.Want("")
	}
	events.Named.Publish(g.W, events.Message{Name: "e", Payload: 7})
	g.Frame(ms)
	g.Want("e7")
}

func TestClearLeavesWaitingCoroutines(t *testing.T) {
	g := rig.New(t)
	empty := g.W.Len()
	named := events.On(g.W, "e", say(g, "on"))
	events.Listen(g.W, events.Named, func(events.Message) { g.Log("listen") })
	systems.Go(g.W, func(co *components.Co) { say(g, "wait")(events.WaitNamed[int](co, "e")) })
	events.Clear(g.W)
	events.On(g.W, "e", say(g, "new")).Once()
	events.Emit(g.W, "e", 1)
	g.Frame(ms)
	g.Want("wait1 new1")
	rig.Equal(t, "Done", named.Done(), true)
	rig.Equal(t, "the count of entities", g.W.Len(), empty)
}

func TestWaitingCoroutineMissesNothing(t *testing.T) {
	g := rig.New(t)
	systems.Go(g.W, func(co *components.Co) {
		for {
			g.Mark(events.WaitNamed[string](co, "e"))
		}
	})
	systems.After(g.W, sec, func() {
		for _, payload := range []any{"a", 5, "b"} {
			events.Emit(g.W, "e", payload)
		}
	})
	g.Frame(time.Minute)
	g.Want("a@1s b@1s")
	g.WantReport("int", "string")
}

func TestWaitWithATimeout(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	systems.Go(g.W, func(co *components.Co) {
		for range 2 {
			g.Mark(fmt.Sprint(co.Race(
				func(co *components.Co) { events.Wait(co, events.TimerFired) },
				func(co *components.Co) { co.Wait(2 * sec) },
			)))
		}
	})
	systems.After(g.W, 3*sec, nil)
	g.Frame(time.Minute)
	g.Want("1@2s 0@3s")
	rig.Equal(t, "the count of listeners", len(systems.Inspect(g.W).Listeners), 0)
}

func TestListenerAddedAheadOfTheDispatcherWaitsForTheNextDelivery(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, func(w donburi.World, f components.Firing) {
		events.Listen(w, events.TimerFired, func(later components.Firing) { g.Log("%d:%d", f.N, later.N) })
	})
	events.Listen(g.W, events.Named, func(events.Message) { events.On(g.W, "e", say(g, "e")) }).WithOrder(-1).Once()
	systems.Every(g.W, sec, nil)
	g.Run(2 * sec)
	events.Trigger(g.W, "e", 1)
	events.Trigger(g.W, "e", 2)
	g.Want("1:2 e2")
}
