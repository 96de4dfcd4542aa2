package systems_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

var looping = []components.State{{Name: "a", Length: 300 * ms, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "w", Until: 1}}}}

// attachEverything gives owner one of each kind of thing. alive is called by those that are running.
func attachEverything(g *rig.Game, owner donburi.Entity, alive func()) {
	clock := systems.NewClock(g.W, components.Scaled).OwnedBy(owner).ID()
	systems.Every(g.W, 100*ms, alive).OwnedBy(owner)
	systems.StartTimer(g.W, timerData{Interval: 100 * ms, Clock: clock, OnFire: fires(alive)})
	systems.OnUpdate(g.W, func(time.Duration) { alive() }).OwnedBy(owner)
	events.On(g.W, "e", func(int) { alive() }).OwnedBy(owner)
	systems.Go(g.W, func(co *components.Co) {
		for {
			events.WaitNamed[int](co, "e")
			alive()
		}
	}).OwnedBy(owner)
	holder, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: looping, Clock: clock})
	s.On("a", 0.5, alive)
	systems.OnDestroy(g.W, owner, func() { systems.Despawn(g.W, holder) })
}

var removals = map[string]func(world, donburi.Entity){"Remove": world.Remove, "Despawn": systems.Despawn}

func eachRemoval(t *testing.T, test func(t *testing.T, g *rig.Game, remove func(donburi.Entity))) {
	for name, remove := range removals {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			test(t, g, func(e donburi.Entity) { remove(g.W, e) })
		})
	}
}

func TestNothingOutlivesItsOwner(t *testing.T) {
	eachRemoval(t, func(t *testing.T, g *rig.Game, remove func(donburi.Entity)) {
		defer rig.Goroutines(t)()
		empty, owner, calls := g.W.Len(), g.Entity(), 0
		attachEverything(g, owner, func() { calls++ })
		events.Emit(g.W, "e", 0)
		g.Frame(150 * ms)
		rig.Equal(t, "the count of calls", calls, 6)
		systems.After(g.W, ms, func() {
			events.Emit(g.W, "e", 0)
			remove(owner)
		})
		g.Frame(time.Minute)
		rig.Equal(t, "the count after the removal", calls, 6)
		rig.Equal(t, "the count of entities", g.W.Len(), empty)
	})
}

func TestOnDestroyReadsTheOwnerOnce(t *testing.T) {
	eachRemoval(t, func(_ *testing.T, g *rig.Game, remove func(donburi.Entity)) {
		read := func(w world, e donburi.Entity) {
			g.Log("%d", rig.Body.GetValue(w.Entry(e)))
			systems.Despawn(w, e)
		}
		e, _ := rig.Put(g, components.Listener, components.ListenerData{OnDestroy: read})
		rig.Body.SetValue(g.W.Entry(e), 7)
		systems.AddListener(g.W, components.ListenerData{Owner: e, Order: -1, OnDestroy: func(world, donburi.Entity) { g.Log("first") }})
		systems.OnDestroy(g.W, e, g.Logs("stopped")).Stop()
		remove(e)
		remove(e)
		g.Run(sec)
		g.Want("first 7")
	})
}

func TestOwnerThatIsGoneEndsTheThingAtOnce(t *testing.T) {
	eachRemoval(t, func(t *testing.T, g *rig.Game, remove func(donburi.Entity)) {
		defer rig.Goroutines(t)()
		empty, gone := g.W.Len(), g.Entity()
		remove(gone)
		for _, h := range []interface{ Done() bool }{
			systems.After(g.W, ms, g.Logs("timer")).OwnedBy(gone),
			systems.StartTimer(g.W, timerData{Owner: gone, Keep: true, OnFire: fires(g.Logs("timer"))}),
			systems.OnDestroy(g.W, gone, g.Logs("destroy")),
			systems.OnDestroy(g.W, donburi.Null, g.Logs("destroy")).OwnedBy(gone),
			events.On(g.W, "e", func(int) {}).OwnedBy(gone),
			systems.Go(g.W, func(co *components.Co) { co.Wait(ms); g.Log("woke") }).OwnedBy(gone),
			systems.StartCoroutine(g.W, components.CoroutineData{Owner: gone, Run: func(*components.Co) { g.Log("ran") }}),
		} {
			rig.Equal(t, fmt.Sprintf("Done of a %T", h), h.Done(), true)
		}
		g.Run(sec)
		g.Want("")
		rig.Equal(t, "the count of entities", g.W.Len(), empty)
	})
}

func TestRecycledIDIsNotTheOwner(t *testing.T) {
	g := rig.New(t)
	old := g.Entity()
	timer := systems.Every(g.W, sec, g.Logs("old")).OwnedBy(old)
	g.W.Remove(old)
	heir := g.Entity()
	rig.Equal(t, "the id", heir.Id(), old.Id())
	entry := g.W.Entry(heir)
	systems.After(g.W, sec, g.Logs("heir")).OwnedBy(heir)
	timer.Restart()
	systems.Despawn(g.W, old)
	systems.After(g.W, sec, g.Logs("late")).OwnedBy(old)
	g.Run(sec)
	g.Want("heir")
	rig.Equal(t, "the heir's entry's validity", entry.Valid(), true)
}

func TestOwnerMadeAgainHasOneListener(t *testing.T) {
	eachRemoval(t, func(_ *testing.T, g *rig.Game, remove func(donburi.Entity)) {
		systems.OnUpdate(g.W, func(time.Duration) { g.Log("other") }).OwnedBy(g.Entity())
		for range 4 {
			e, _ := rig.Put(g, components.Listener, components.ListenerData{OnUpdate: func(world, components.Tick) { g.Log("own") }})
			g.Frames(2, ms)
			g.Want("other own other own")
			remove(e)
		}
	})
}

func TestOwnerFieldNamesAnother(t *testing.T) {
	g := rig.New(t)
	for _, removeOwner := range []bool{true, false} {
		owner := g.Entity()
		carrier, timer := rig.Put(g, components.Timer, timerData{Interval: sec, Owner: owner})
		g.Frame(ms)
		if removeOwner {
			owner, carrier = carrier, owner
		}
		g.W.Remove(carrier)
		g.Frame(ms)
		rig.Equal(t, "Done", timer.Done(), true)
		rig.Equal(t, "the other's validity", g.W.Valid(owner), true)
	}
}

func TestChangingOwners(t *testing.T) {
	g := rig.New(t)
	first, second := g.Entity(), g.Entity()
	timer := systems.Every(g.W, sec, nil).OwnedBy(first).OwnedBy(second)
	free := systems.Every(g.W, sec, nil).OwnedBy(first).OwnedBy(donburi.Null)
	g.W.Remove(first)
	g.Run(sec)
	rig.Equal(t, "Running", timer.Running() && free.Running(), true)
	g.W.Remove(second)
	rig.Equal(t, "Done", timer.Done(), true)
}

func TestCallbackRemovesItsOwnEntity(t *testing.T) {
	eachRemoval(t, func(t *testing.T, g *rig.Game, remove func(donburi.Entity)) {
		empty := g.W.Len()
		events.TimerFired.Subscribe(g.W, fires(g.Logs("event")))
		events.StateEvent.Subscribe(g.W, func(_ world, e components.StateEvent) { g.Log("%d", e.Kind) })
		for range 2 {
			rig.Put(g, components.Timer, timerData{Interval: sec, Despawn: true, OnFire: func(_ world, f components.Firing) { remove(f.Owner) }})
			rig.Put(g, components.Listener, components.ListenerData{
				OnUpdate:     func(_ world, tick components.Tick) { g.Log("update"); remove(tick.Owner) },
				OnLateUpdate: func(world, components.Tick) { g.Log("late") },
			})
		}
		rig.Put(g, components.StateEvents, components.StateEventsData{States: looping, OnEvent: func(_ world, e components.StateEvent) {
			if e.Kind == components.WindowOpened {
				remove(e.Entity)
			}
		}})
		g.Frames(2, time.Minute)
		g.Want("0 2 3 6 event event update update")
		rig.Equal(t, "the count of entities", g.W.Len(), empty)
	})
}

func TestOwnersThatRemoveEachOther(t *testing.T) {
	for first, start := range removals {
		for second, answer := range removals {
			t.Run(first+" and "+second, func(t *testing.T) {
				g := rig.New(t)
				empty, a, b, bystander := g.W.Len(), g.Entity(), g.Entity(), g.Entity()
				systems.OnDestroy(g.W, a, func() { g.Log("a"); answer(g.W, b) })
				systems.OnDestroy(g.W, b, func() { g.Log("b"); answer(g.W, a) })
				systems.OnDestroy(g.W, a, g.Logs("a2"))
				start(g.W, a)
				g.Frame(ms)
				if first == "Remove" && second == "Remove" {
					g.WantReport("during its own removal", "Despawn")
				}
				g.Want("a b a2")
				rig.Equal(t, "the validity of either", g.W.Valid(a) || g.W.Valid(b), false)
				rig.Equal(t, "the bystander's", g.W.Valid(bystander), true)
				rig.Equal(t, "the count of entities", g.W.Len(), empty+1)
			})
		}
	}
}

func TestDespawnRemovesAfterTheDeadlineOrTheRun(t *testing.T) {
	var g *rig.Game
	g = rig.With(t, systems.Config{Remove: func(w world, e donburi.Entity) { g.Mark("removed"); w.Remove(e) }})
	a, b, c := g.Entity(), g.Entity(), g.Entity()
	systems.After(g.W, sec, func() { systems.Despawn(g.W, a); g.Log("%v", g.W.Valid(a)) })
	systems.After(g.W, sec, g.Marks("next"))
	systems.OnUpdate(g.W, func(time.Duration) { systems.Despawn(g.W, b) })
	systems.OnUpdate(g.W, func(time.Duration) { g.Log("%v", g.W.Valid(b)) })
	g.Frame(2 * sec)
	g.Want("true removed@1s next@1s true removed@2s")
	systems.Despawn(g.W, c)
	systems.Despawn(g.W, c)
	systems.Despawn(g.W, donburi.Null)
	g.Frame(0)
	g.Want("false removed@2s")
}

func TestSoakEndsWhereItBegan(t *testing.T) {
	owners := 1_000_000
	if !rig.Soak() {
		owners /= 50
	}
	g := rig.New(t)
	const batch = 200
	lasting := systems.NewClock(g.W, components.Scaled).ID()
	round := func(n int) {
		for range n / batch {
			var all [batch]donburi.Entity
			for i := range all {
				all[i] = g.Entity()
				attachEverything(g, all[i], func() {})
				systems.StartTimer(g.W, timerData{Delay: day, Clock: lasting, Owner: all[i]})
			}
			g.Frame(100 * ms)
			for i, e := range all {
				if i%2 == 0 {
					g.W.Remove(e)
				} else {
					systems.Despawn(g.W, e)
				}
			}
			g.Frame(ms)
		}
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	entities, noneLeft := g.W.Len(), rig.Goroutines(t)
	round(10 * batch) // lists and donburi's storage grow to the size of a batch
	before := heap()
	round(owners)
	noneLeft()
	rig.Equal(t, "the count of entities", g.W.Len(), entities)
	// A leak of one word for each owner would be several times this.
	if grown := heap() - before; grown > int64(max(owners, 100_000)) {
		t.Errorf("the heap grew by %d bytes over %d owners", grown, owners)
	}
}

func TestLastFiringRemovesItsOwnEntityBeforeDespawnCan(t *testing.T) {
	g := rig.New(t)
	e, _ := rig.Put(g, components.Timer, timerData{Delay: sec, Despawn: true, OnFire: func(w world, f components.Firing) { w.Remove(f.Owner) }})
	bystander := g.Entity()
	g.Run(sec)
	rig.Equal(t, "which are valid", fmt.Sprint(g.W.Valid(e), g.W.Valid(bystander)), "false true")
}
