package systems_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestComponentSetByAnyDonburiCall(t *testing.T) {
	for name, put := range map[string]func(w world, d timerData){
		"SetValue": func(w world, d timerData) { components.Timer.SetValue(w.Entry(w.Create(components.Timer)), d) },
		"Set":      func(w world, d timerData) { components.Timer.Set(w.Entry(w.Create(components.Timer)), &d) },
		"Add":      func(w world, d timerData) { donburi.Add(w.Entry(w.Create(rig.Body)), components.Timer, &d) },
		"Get": func(w world, d timerData) {
			t := components.Timer.Get(w.Entry(w.Create(components.Timer)))
			t.Delay, t.OnFire = d.Delay, d.OnFire
		},
		"CreateMany": func(w world, d timerData) {
			components.Timer.SetValue(w.Entry(w.CreateMany(3, components.Timer)[1]), d)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			g.Run(sec)
			put(g.W, timerData{Delay: 250 * ms, OnFire: fires(g.Marks("fired"))})
			g.Run(sec)
			g.Want("fired@1.25s")
		})
	}
}

func TestZeroValueWaits(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, fires(g.Marks("fired")))
	entry := g.W.Entry(g.W.Create(components.Timer, components.StateEvents, components.Listener, components.Coroutine, components.EventListener))
	g.Run(sec)
	components.Timer.Get(entry).Delay = 50 * ms
	g.Run(sec)
	g.Want("fired@1.05s")
}

func TestEntityCreatedInADeadlineIsPickedUpAtOnce(t *testing.T) {
	g := rig.New(t)
	systems.After(g.W, sec, func() {
		rig.Put(g, components.Timer, timerData{Delay: sec, OnFire: fires(g.Marks("timer"))})
		rig.Put(g, components.Coroutine, components.CoroutineData{Run: func(*components.Co) { g.Mark("coroutine") }})
		rig.Put(g, components.StateEvents, components.StateEventsData{
			States: []components.State{{Name: "a"}}, OnEvent: func(world, components.StateEvent) { g.Mark("state") },
		})
	})
	g.Frame(time.Minute)
	g.Want("coroutine@1s state@1s timer@2s")
}

func TestWhatTheGameDoesToALiveComponent(t *testing.T) {
	for name, c := range map[string]struct {
		change func(g *rig.Game, entry *donburi.Entry)
		want   string
	}{
		"a new value by SetValue": {func(g *rig.Game, e *donburi.Entry) {
			components.Timer.SetValue(e, timerData{Delay: sec, OnFire: fires(g.Marks("new"))})
		}, "new@1.5s"},
		"a new value by Set": {func(g *rig.Game, e *donburi.Entry) {
			components.Timer.Set(e, &timerData{Delay: sec, OnFire: fires(g.Marks("new"))})
		}, "new@1.5s"},
		"a zero value":      {func(_ *rig.Game, e *donburi.Entry) { components.Timer.SetValue(e, timerData{}) }, ""},
		"RemoveComponent":   {func(_ *rig.Game, e *donburi.Entry) { e.RemoveComponent(components.Timer) }, ""},
		"another component": {func(_ *rig.Game, e *donburi.Entry) { e.RemoveComponent(rig.Body) }, "old@1s"},
		"an edited copy by SetValue": {func(g *rig.Game, e *donburi.Entry) {
			d := components.Timer.GetValue(e)
			d.OnFire = fires(g.Marks("edited"))
			components.Timer.SetValue(e, d)
		}, "edited@1s"},
		"an edited copy by Set": {func(g *rig.Game, e *donburi.Entry) {
			d := components.Timer.GetValue(e)
			d.OnFire = fires(g.Marks("edited"))
			components.Timer.Set(e, &d)
		}, "edited@1s"},
		"a copy that is stopped": {func(_ *rig.Game, e *donburi.Entry) {
			d := components.Timer.GetValue(e)
			d.Stop()
			d.Restart()
		}, "old@1s"},
		"a paused copy, written back": {func(_ *rig.Game, e *donburi.Entry) {
			d := components.Timer.GetValue(e)
			d.Pause()
			components.Timer.SetValue(e, d)
		}, ""},
		"a copy on another entity": {func(g *rig.Game, e *donburi.Entry) {
			rig.Put(g, components.Timer, components.Timer.GetValue(e))
		}, "old@1s old@1.5s"},
		"the same pointer on another entity": {func(g *rig.Game, e *donburi.Entry) {
			components.Timer.Set(g.W.Entry(g.W.Create(components.Timer)), components.Timer.Get(e))
		}, "old@1s old@1.5s"},
		"a move to another entity": {func(g *rig.Game, e *donburi.Entry) {
			components.Timer.Set(g.W.Entry(g.W.Create(components.Timer)), components.Timer.Get(e))
			e.RemoveComponent(components.Timer)
		}, "old@1.5s"},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			e, _ := rig.Put(g, components.Timer, timerData{Delay: sec, OnFire: fires(g.Marks("old"))})
			g.Run(500 * ms)
			c.change(g, g.W.Entry(e))
			g.Run(2 * sec)
			g.Want(c.want)
		})
	}
}

func TestComponentRemovedEarlierInTheFrameIsSilent(t *testing.T) {
	g := rig.New(t)
	entry := g.W.Entry(g.W.Create(rig.Body, components.Timer, components.StateEvents, components.Listener, components.Coroutine))
	components.Timer.SetValue(entry, timerData{Delay: 2 * sec, OnFire: fires(g.Logs("timer"))})
	components.Listener.SetValue(entry, components.ListenerData{
		OnUpdate:  func(world, components.Tick) { g.Log("listener") },
		OnDestroy: func(world, donburi.Entity) { g.Log("destroy") },
	})
	components.Coroutine.SetValue(entry, components.CoroutineData{Run: func(co *components.Co) { co.Wait(2 * sec); g.Log("coroutine") }})
	components.StateEvents.SetValue(entry, components.StateEventsData{States: []components.State{{Name: "a", Length: 4 * sec}}})
	components.StateEvents.Get(entry).On("a", 0.5, g.Logs("frame"))
	systems.After(g.W, sec, func() {
		for _, c := range []donburi.IComponentType{components.Timer, components.StateEvents, components.Listener, components.Coroutine} {
			entry.RemoveComponent(c)
		}
	})
	g.Frame(time.Minute)
	entry.Remove()
	g.Want("")
}

func TestNewValueOnASpawnedEntityReplacesTheOld(t *testing.T) {
	g := rig.New(t)
	empty := g.W.Len()
	timer := systems.After(g.W, sec, g.Marks("old"))
	*timer = timerData{Delay: 2 * sec, OnFire: fires(g.Logs("new"))}
	g.Run(5 * sec)
	g.Want("new")
	rig.Equal(t, "the count of entities", g.W.Len(), empty)
}

func TestLayoutsAreNeverChanged(t *testing.T) {
	g := rig.New(t)
	e := g.Entity()
	attachEverything(g, e, func() {})
	bomb, _ := rig.Put(g, components.Timer, timerData{Delay: ms})
	archetypes := len(g.W.Archetypes())
	g.Run(sec)
	rig.Equal(t, "the count of archetypes", len(g.W.Archetypes()), archetypes)
	rig.Equal(t, "the size of the layout", len(g.W.Entry(bomb).Archetype().ComponentTypes()), 2)
}

func TestStoppingInsideAQueryVisitsEachOnce(t *testing.T) {
	g := rig.New(t)
	empty := g.W.Len()
	var timers []*timerData
	for range 5 {
		timers = append(timers, systems.After(g.W, sec, nil).OwnedBy(g.Entity()))
	}
	visits := 0
	components.Timer.Each(g.W, func(*donburi.Entry) {
		visits++
		timers[0].Stop()
		systems.Despawn(g.W, timers[1].Owner)
		systems.StopTimers(g.W, systems.All)
	})
	rig.Equal(t, "the count of visits", visits, 5)
	g.Frame(0)
	rig.Equal(t, "the count of entities", g.W.Len(), empty+4)
}

func TestHelpersWorkInsideTheGamesOnCreate(t *testing.T) {
	g := rig.New(t)
	g.W.OnCreate(func(w world, e donburi.Entity) {
		if w.Entry(e).HasComponent(rig.Body) {
			systems.After(w, sec, g.Marks("fired")).OwnedBy(e)
		}
	})
	systems.After(g.W, sec, func() { g.Entity() })
	g.Frame(time.Minute)
	g.Want("fired@2s")
}
