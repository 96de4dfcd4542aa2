package systems_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// specimen is a kind of component, with a value that logs a word once in every 100 ms.
type specimen[T any] struct {
	component *donburi.ComponentType[T]
	value     func(g *rig.Game, word string) T
}

var (
	timerSpecimen = specimen[timerData]{components.Timer, func(g *rig.Game, word string) timerData {
		return timerData{Interval: 100 * ms, OnFire: fires(g.Logs(word))}
	}}
	tableSpecimen = specimen[components.StateEventsData]{components.StateEvents, func(g *rig.Game, word string) components.StateEventsData {
		return components.StateEventsData{
			States: []components.State{{Name: "spin", Length: 100 * ms, Mode: components.PlayLoop}},
			OnEvent: func(_ world, e components.StateEvent) {
				if e.Kind == components.StateLooped {
					g.Log("%s", word)
				}
			},
		}
	}}
	listenerSpecimen = specimen[components.ListenerData]{components.Listener, func(g *rig.Game, word string) components.ListenerData {
		return components.ListenerData{OnUpdate: updates(g.Logs(word))}
	}}
	coroutineSpecimen = specimen[components.CoroutineData]{components.Coroutine, func(g *rig.Game, word string) components.CoroutineData {
		return components.CoroutineData{Run: func(co *components.Co) {
			for {
				co.Wait(100 * ms)
				g.Log("%s", word)
			}
		}}
	}}
)

// running returns an entity whose component has run for two frames.
func (s specimen[T]) running(g *rig.Game, word string) *donburi.Entry {
	g.Entity() // donburi cannot Create with a layout that RemoveComponent made first
	e, _ := rig.Put(g, s.component, s.value(g, word))
	g.Run(200 * ms)
	g.Want(word + " " + word)
	return g.W.Entry(e)
}

// withoutPanic fails this test alone if fn panics.
func withoutPanic(t *testing.T, fn func()) {
	t.Helper()
	if value := rig.Caught(fn); value != nil {
		t.Fatalf("panic: %v", value)
	}
}

func TestOldCopyPutBackRunsAsANewValue(t *testing.T) {
	t.Run("timer", timerSpecimen.testOldCopy)
	t.Run("table", tableSpecimen.testOldCopy)
	t.Run("listener", listenerSpecimen.testOldCopy)
	t.Run("coroutine", coroutineSpecimen.testOldCopy)
}

func (s specimen[T]) testOldCopy(t *testing.T) {
	t.Run("after another value", func(t *testing.T) {
		g := rig.New(t)
		entry := s.running(g, "old")
		old := s.component.GetValue(entry)
		s.component.SetValue(entry, s.value(g, "other"))
		g.Run(200 * ms)
		g.Want("other other")
		s.component.SetValue(entry, old)
		g.Run(200 * ms)
		g.Want("old old")
	})
	t.Run("after zero", func(t *testing.T) {
		g := rig.New(t)
		entry := s.running(g, "old")
		old := s.component.GetValue(entry)
		var zero T
		s.component.SetValue(entry, zero)
		g.Run(200 * ms)
		g.Want("")
		s.component.SetValue(entry, old)
		g.Run(200 * ms)
		g.Want("old old")
	})
	t.Run("its pointer, after another was Set", func(t *testing.T) {
		g := rig.New(t)
		entry := s.running(g, "old")
		old := s.component.Get(entry)
		other := s.value(g, "other")
		s.component.Set(entry, &other)
		g.Run(200 * ms)
		g.Want("other other")
		s.component.Set(entry, old)
		g.Run(200 * ms)
		g.Want("old old")
	})
	t.Run("its pointer, after RemoveComponent", func(t *testing.T) {
		g := rig.New(t)
		entry := s.running(g, "old")
		old := s.component.Get(entry)
		entry.RemoveComponent(s.component)
		g.Run(200 * ms)
		g.Want("")
		donburi.Add(entry, s.component, old)
		g.Run(200 * ms)
		g.Want("old old")
	})
}

func TestComponentFromAWorldThatWasShutDownRunsInTheNext(t *testing.T) {
	t.Run("timer", timerSpecimen.testNextWorld)
	t.Run("table", tableSpecimen.testNextWorld)
	t.Run("listener", listenerSpecimen.testNextWorld)
	t.Run("coroutine", coroutineSpecimen.testNextWorld)
}

func (s specimen[T]) testNextWorld(t *testing.T) {
	for name, extraEntities := range map[string]int{"with the same entity id": 0, "from a larger world": 1000} {
		t.Run(name, func(t *testing.T) {
			first := rig.New(t)
			for range extraEntities {
				first.Entity()
			}
			old := s.running(first, "carried")
			rig.Must(t, systems.Shutdown(first.W))

			next := rig.New(t)
			next.Entity()
			entry := next.W.Entry(next.W.Create(rig.Body, s.component))
			s.component.Set(entry, s.component.Get(old))
			defer entry.RemoveComponent(s.component) // so that a failure does not come again in Shutdown
			withoutPanic(t, func() { next.Run(200 * ms) })
			first.Want("carried carried")
		})
	}
}

func TestCopyOnAnotherEntityStartsAfreshOrAsItWasSteered(t *testing.T) {
	t.Run("timer", func(t *testing.T) {
		g := rig.New(t)
		_, original := rig.Put(g, components.Timer, timerData{Delay: sec})
		g.Run(600 * ms)
		steered := *original
		steered.Pause()
		steered.Resume()
		_, plain := rig.Put(g, components.Timer, *original)
		_, twin := rig.Put(g, components.Timer, steered)
		g.Run(100 * ms)
		rig.Equal(t, "the plain copy's time left", plain.Remaining(), 900*ms)
		rig.Equal(t, "the steered one's", twin.Remaining(), 300*ms)
		rig.Equal(t, "the original's", original.Remaining(), 300*ms)
	})
	t.Run("table", func(t *testing.T) {
		g := rig.New(t)
		_, original := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{
			{Name: "fall", Length: sec, Frames: []components.Frame{{Name: "hit", At: 0.5, Until: 0.8}}},
		}})
		g.Run(600 * ms)
		copied := *original
		copied.OnEvent = func(_ donburi.World, e components.StateEvent) { g.Mark(e.Kind.String()) }
		copied.SetSpeed(2)
		_, twin := rig.Put(g, components.StateEvents, copied)
		g.Run(100 * ms)
		g.Want("StateEntered@600ms WindowOpened@600ms WindowClosed@700ms")
		rig.Equal(t, "the copy's time in its state", twin.TimeInState(), 700*ms)
		rig.Equal(t, "the original's position", original.Position(), 0.7)
	})
	t.Run("coroutine that was stopped", func(t *testing.T) {
		g := rig.New(t)
		copied := *components.Coroutine.Get(coroutineSpecimen.running(g, "step"))
		copied.Stop()
		_, twin := rig.Put(g, components.Coroutine, copied)
		g.Run(100 * ms)
		g.Want("step")
		rig.Equal(t, "the copy's error", twin.Err(), components.ErrStopped)
	})
}

func TestEntitiesFromOneSteeredPrefabShareNothing(t *testing.T) {
	g := rig.New(t)
	prefab := components.StateEventsData{States: []components.State{{Name: "idle"}, {Name: "walk", Length: sec, Mode: components.PlayLoop}}}
	prefab.Play("walk")
	prefab.Seek(0.25)
	_, first := rig.Put(g, components.StateEvents, prefab)
	_, second := rig.Put(g, components.StateEvents, prefab)
	second.Pause()
	g.Run(500 * ms)
	rig.Equal(t, "the positions", fmt.Sprint(prefab.Position(), first.Position(), second.Position()), "0.25 0.75 0.25")
}

func TestMethodsBeforePickupOutlastLaterSettings(t *testing.T) {
	g := rig.New(t)
	_, anim := rig.Put(g, components.StateEvents, components.StateEventsData{})
	anim.SetSpeed(2)
	anim.States = []components.State{{Name: "idle"}, {Name: "walk", Length: sec}}
	anim.Initial = "walk"
	var x float64
	_, tw := rig.Put(g, components.Tween, components.TweenData{Step: tween.To(&x, 8, sec)})
	tw.Complete()
	tw.Reverse()
	g.Run(250 * ms)
	rig.Equal(t, "the table", fmt.Sprint(anim.State(), " ", anim.Position()), "walk 0.5")
	rig.Equal(t, "x, on the way back from the end", x, 6)
}

// removeFromSpawned takes a component from the only entity that has it.
func removeFromSpawned[T any](t *testing.T, g *rig.Game, c *donburi.ComponentType[T]) {
	t.Helper()
	entry, found := c.First(g.W)
	if !found {
		t.Fatalf("no entity has a %s", c.Name())
	}
	if len(entry.Archetype().ComponentTypes()) == 1 { // donburi refuses to remove the last one
		entry.AddComponent(rig.Body)
	}
	entry.RemoveComponent(c)
}

func TestRemovingTheComponentOfASpawnedEntityStopsIt(t *testing.T) {
	t.Run("timer", func(t *testing.T) { timerSpecimen.testRemovedFromSpawned(t, systems.StartTimer) })
	t.Run("listener", func(t *testing.T) { listenerSpecimen.testRemovedFromSpawned(t, systems.AddListener) })
	t.Run("coroutine", func(t *testing.T) { coroutineSpecimen.testRemovedFromSpawned(t, systems.StartCoroutine) })
	t.Run("OnDestroy", func(t *testing.T) {
		g := rig.New(t)
		owner := g.Entity()
		systems.OnDestroy(g.W, owner, g.Logs("destroyed"))
		removeFromSpawned(t, g, components.Listener)
		g.Run(100 * ms)
		g.W.Remove(owner)
		g.Want("")
	})
	t.Run("event listener", func(t *testing.T) {
		g := rig.New(t)
		g.Entity()
		events.On(g.W, "ping", func(n int) { g.Log("heard %d", n) })
		events.Trigger(g.W, "ping", 1)
		removeFromSpawned(t, g, components.EventListener)
		g.Run(100 * ms)
		events.Trigger(g.W, "ping", 2)
		g.Want("heard 1")
	})
}

func (s specimen[T]) testRemovedFromSpawned(t *testing.T, helper func(world, T) *T) {
	g := rig.New(t)
	helper(g.W, s.value(g, "called"))
	g.Run(200 * ms)
	g.Want("called called")
	removeFromSpawned(t, g, s.component)
	g.Run(200 * ms)
	g.Want("")
}

func TestChildRemovedByItsParentAtShutdownReadsItsOwnComponents(t *testing.T) {
	for name, onDestroy := range map[string]func(g *rig.Game, value int, fn func(donburi.Entity)) donburi.Entity{
		"spawned listeners": func(g *rig.Game, value int, fn func(donburi.Entity)) donburi.Entity {
			e := g.Entity()
			rig.Body.SetValue(g.W.Entry(e), value)
			systems.OnDestroy(g.W, e, func() { fn(e) })
			return e
		},
		"listener components": func(g *rig.Game, value int, fn func(donburi.Entity)) donburi.Entity {
			e, _ := rig.Put(g, components.Listener, components.ListenerData{OnDestroy: func(_ world, e donburi.Entity) { fn(e) }})
			rig.Body.SetValue(g.W.Entry(e), value)
			return e
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			var child donburi.Entity
			onDestroy(g, 1, func(donburi.Entity) { g.W.Remove(child) })
			child = onDestroy(g, 2, func(e donburi.Entity) {
				g.Log("valid:%v body:%d", g.W.Valid(e), rig.Body.GetValue(g.W.Entry(e)))
			})
			onDestroy(g, 3, func(donburi.Entity) {})
			g.Run(100 * ms)
			withoutPanic(t, func() { rig.Must(t, systems.Shutdown(g.W)) })
			g.Want("valid:true body:2")
		})
	}
}

func TestBadStatesAreReportedHoweverTheyArrive(t *testing.T) {
	bad := components.State{Name: "spin", Length: -sec}
	for name, writeBack := range map[string]func(*donburi.Entry, components.StateEventsData){
		"written back by SetValue": components.StateEvents.SetValue,
		"written back by Set":      func(entry *donburi.Entry, s components.StateEventsData) { components.StateEvents.Set(entry, &s) },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			entry := tableSpecimen.running(g, "lap")
			edited := components.StateEvents.GetValue(entry)
			edited.States = []components.State{bad}
			writeBack(entry, edited)
			g.Run(200 * ms)
			g.WantReport("Length")
		})
	}
	t.Run("in a slice that was sound before", func(t *testing.T) {
		g := rig.New(t)
		states := []components.State{{Name: "spin", Length: sec}}
		first, _ := rig.Put(g, components.StateEvents, components.StateEventsData{States: states})
		g.Run(100 * ms)
		g.W.Remove(first)
		states[0] = bad
		rig.Put(g, components.StateEvents, components.StateEventsData{States: states})
		g.Run(200 * ms)
		g.WantReport("Length")
	})
}

func TestSavingChangesNothing(t *testing.T) {
	t.Run("the order of a tie", func(t *testing.T) {
		order := func(saves bool) string {
			g := rig.New(t)
			rig.Put(g, components.Timer, timerData{Delay: sec, OnFire: fires(g.Logs("component"))})
			if saves {
				save(t, g)
			}
			systems.After(g.W, sec, g.Logs("helper"))
			g.Run(sec)
			return g.Take()
		}
		rig.Equal(t, "the order without a save", order(false), "helper component")
		rig.Equal(t, "the order with one", order(true), "helper component")
	})
	t.Run("the Wall clock", func(t *testing.T) {
		g := rig.New(t)
		g.Run(sec)
		g.Wall = g.Wall.Add(time.Minute)
		save(t, g)
		rig.Equal(t, "the time on Wall", systems.Clock(g.W, components.Wall).Now(), sec)
	})
}

func TestIdenticalWorldsGiveTheSameClockIDs(t *testing.T) {
	ids := func() [2]components.ClockID {
		g := rig.New(t)
		parent := systems.NewClock(g.W, components.Scaled).ID()
		return [2]components.ClockID{parent, systems.NewClock(g.W, parent).ID()}
	}
	first := ids()
	rig.Equal(t, "the second world's pair of IDs", ids(), first)
}

func TestHelpersWorkAfterRemoveComponentMadeALayout(t *testing.T) {
	for name, c := range map[string]struct {
		component donburi.IComponentType
		helper    func(g *rig.Game, fn func())
	}{
		"timer":     {components.Timer, func(g *rig.Game, fn func()) { systems.After(g.W, ms, fn) }},
		"listener":  {components.Listener, func(g *rig.Game, fn func()) { systems.OnUpdate(g.W, func(time.Duration) { fn() }) }},
		"coroutine": {components.Coroutine, func(g *rig.Game, fn func()) { systems.Go(g.W, func(*components.Co) { fn() }) }},
		"event listener": {components.EventListener, func(g *rig.Game, fn func()) {
			events.On(g.W, "ping", func(int) { fn() })
			events.Emit(g.W, "ping", 1)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			g.W.Entry(g.W.Create(rig.Body, c.component)).RemoveComponent(rig.Body)
			withoutPanic(t, func() { c.helper(g, g.Logs("called")) })
			g.Frame(100 * ms)
			g.Want("called")
		})
	}
}

// afterAChildIsRemoved leaves a transform parent with a stale *Entry, which donburi reuses for the next
// entity that anyone creates. removeParent then removes that entity too.
func afterAChildIsRemoved(t *testing.T, name string, test func(g *rig.Game, removeParent func())) {
	for how, remove := range removals {
		t.Run(name+"/"+how, func(t *testing.T) {
			g := rig.New(t)
			parent := g.W.Entry(g.W.Create(transform.Transform))
			child := g.W.Entry(g.W.Create(transform.Transform))
			transform.AppendChild(parent, child, false)
			remove(g.W, child.Entity())
			g.Frame(0)
			test(g, func() { transform.RemoveRecursive(parent) })
		})
	}
}

func TestHelpersSurviveAStaleEntryInAHierarchy(t *testing.T) {
	afterAChildIsRemoved(t, "timer", func(g *rig.Game, removeParent func()) {
		systems.After(g.W, 100*ms, g.Logs("called"))
		removeParent()
		g.Frame(100 * ms)
		g.Want("called")
	})
	afterAChildIsRemoved(t, "listener", func(g *rig.Game, removeParent func()) {
		systems.AddListener(g.W, listenerSpecimen.value(g, "called"))
		removeParent()
		g.Frame(100 * ms)
		g.Want("called")
	})
	afterAChildIsRemoved(t, "coroutine", func(g *rig.Game, removeParent func()) {
		systems.StartCoroutine(g.W, coroutineSpecimen.value(g, "called"))
		removeParent()
		g.Frame(100 * ms)
		g.Want("called")
	})
	afterAChildIsRemoved(t, "event listener", func(g *rig.Game, removeParent func()) {
		events.On(g.W, "ping", func(int) { g.Log("called") })
		removeParent()
		events.Trigger(g.W, "ping", 1)
		g.Want("called")
	})
}

func TestListenSurvivesTheRemovalOfItsEventBus(t *testing.T) {
	afterAChildIsRemoved(t, "a listener from before", func(g *rig.Game, removeParent func()) {
		events.Listen(g.W, custom, func(n int) { g.Log("heard %d", n) })
		removeParent()
		g.Frame(0)
		custom.Publish(g.W, 1)
		custom.ProcessEvents(g.W)
		g.Want("heard 1")
	})
	afterAChildIsRemoved(t, "a listener from after", func(g *rig.Game, removeParent func()) {
		events.Listen(g.W, custom, func(int) {})
		removeParent()
		events.Listen(g.W, custom, func(n int) { g.Log("heard %d", n) })
		custom.Publish(g.W, 1)
		custom.ProcessEvents(g.W)
		g.Want("heard 1")
	})
}

// A donburi query keeps a cache for every world that it has met, so toki must use none that worlds share.
func TestDroppedWorldLeavesNothing(t *testing.T) {
	const worlds = 200
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	for range worlds {
		playAndDropAWorld(t)
	}
	inCaches, elsewhere := bytesKeptBy("playAndDropAWorld", "donburi.(*Query).evaluateQuery")
	if inCaches > 0 || elsewhere/worlds >= 8 {
		t.Errorf("each world leaves %d bytes in donburi's query caches, and %d elsewhere", inCaches/worlds, elsewhere/worlds)
	}
}

func playAndDropAWorld(t *testing.T) {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{})
	systems.Every(w, 10*ms, func() { events.Emit(w, "ping", 1) })
	systems.OnUpdate(w, func(time.Duration) {})
	systems.NewClock(w, components.Scaled)
	events.On(w, "ping", func(int) {})
	systems.AdvanceBy(w, 50*ms)
	rig.Must(t, systems.Shutdown(w))
}

// bytesKeptBy returns the live bytes that were allocated under one function: those that were also
// allocated under a second one, and the rest.
func bytesKeptBy(outer, inner string) (underInner, rest int64) {
	for range 3 { // the profile is two collections behind
		runtime.GC()
	}
	count, _ := runtime.MemProfile(nil, false)
	records := make([]runtime.MemProfileRecord, count+1000)
	count, _ = runtime.MemProfile(records, false)
	for _, record := range records[:count] {
		var stack strings.Builder
		frames := runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			stack.WriteString(frame.Function + "\n")
		}
		switch {
		case !strings.Contains(stack.String(), outer):
		case strings.Contains(stack.String(), inner):
			underInner += record.InUseBytes()
		default:
			rest += record.InUseBytes()
		}
	}
	return underInner, rest
}
