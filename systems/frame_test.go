package systems_test

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

type (
	timerData = components.TimerData
	world     = donburi.World
)

// fires returns an OnFire that calls fn.
func fires(fn func()) func(world, components.Firing) {
	return func(world, components.Firing) { fn() }
}

func logPhases(g *rig.Game) {
	systems.OnFixedUpdate(g.W, func(time.Duration) { g.Mark("fixed") })
	systems.OnUpdate(g.W, func(time.Duration) { g.Mark("update") })
	systems.OnLateUpdate(g.W, func(time.Duration) { g.Mark("late") })
}

func TestInstallRunsTheGameBetweenUpdateAndLateUpdate(t *testing.T) {
	g := rig.New(t)
	e := ecs.NewECS(g.W)
	systems.Install(e, g.Config(systems.Config{TPS: 10, FixedRate: 20}), func(*ecs.ECS) { g.Mark("game") })
	logPhases(g)
	e.Update()
	g.Want("fixed@50ms fixed@100ms update@100ms game@100ms late@100ms")
}

func TestSystemsWorkInAnyOrderAndSubset(t *testing.T) {
	const f, u, l = components.FixedUpdate, components.Update, components.LateUpdate
	for _, order := range [][]components.Phase{{f}, {u}, {l}, {u, f}, {l, u}, {f, l}, {f, u, l}, {l, u, f}, {u, l, f}} {
		g, fired := rig.With(t, systems.Config{TPS: 60}), 0
		for _, p := range order {
			systems.StartTimer(g.W, timerData{Interval: 250 * ms, Phase: p, OnFire: fires(func() { fired++ })})
		}
		for range 60 {
			for _, p := range order {
				systems.RunPhase(g.W, p)
			}
		}
		rig.Equal(t, fmt.Sprintf("Now after %d", order), g.Clock().Now(), sec)
		rig.Equal(t, fmt.Sprintf("the count of firings in %d", order), fired, 4*len(order))
	}
}

func TestNoSetupIsNeeded(t *testing.T) {
	w, fired := donburi.NewWorld(), false
	systems.After(w, sec, func() { fired = true })
	systems.AdvanceBy(w, sec)
	rig.Equal(t, "fired", fired, true)
}

func TestWorkOnAPhaseThatNeverRunsIsReportedOnce(t *testing.T) {
	for name, add := range map[string]func(world){
		"timer":     func(w world) { systems.StartTimer(w, timerData{Delay: sec, Phase: components.LateUpdate}) },
		"listener":  func(w world) { systems.OnLateUpdate(w, func(time.Duration) {}) },
		"coroutine": func(w world) { systems.Go(w, func(co *components.Co) { co.WaitPhase(components.LateUpdate) }) },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.With(t, systems.Config{TPS: 60})
			for frame := range 100 {
				if frame == 50 {
					add(g.W)
				}
				systems.RunPhase(g.W, components.Update)
			}
			g.WantReport("LateUpdate")
		})
	}
}

func TestEveryTickHasOneFixedStep(t *testing.T) {
	for _, rate := range []int{7, 60, 144} {
		g, steps := rig.With(t, systems.Config{TPS: rate, FixedRate: rate}), 0
		systems.OnFixedUpdate(g.W, func(time.Duration) { steps++ })
		for frame := 1; frame <= 600*rate; frame++ {
			if systems.Advance(g.W); steps != frame || g.Clock().Alpha() != 0 {
				t.Fatalf("at %d TPS, frame %d ends with %d steps and Alpha %v", rate, frame, steps, g.Clock().Alpha())
			}
		}
		rig.Equal(t, "Now", g.Clock().Now(), 10*time.Minute)
	}
}

func TestMeasuredFramesAreCapped(t *testing.T) {
	g, steps := rig.With(t, systems.Config{FixedRate: 50}), 0
	systems.OnFixedUpdate(g.W, func(time.Duration) { steps++ })
	for _, dt := range []time.Duration{time.Minute, 15 * ms, time.Hour, 5 * ms, -time.Hour, 10 * ms} {
		g.Wall, steps = g.Wall.Add(dt), 0
		systems.Advance(g.W)
		g.Log("%v:%d", g.Clock().Delta(), steps)
	}
	g.Want("0s:0 15ms:0 250ms:13 5ms:0 0s:0 10ms:1")
	systems.AdvanceBy(g.W, time.Hour)
	rig.Equal(t, "a given frame's Delta", g.Clock().Delta(), time.Hour)
}

func TestScaledObeysTheECS(t *testing.T) {
	g := rig.New(t)
	e, ran := ecs.NewECS(g.W), 0
	systems.Install(e, g.Config(systems.Config{TPS: 60}), systems.WhileRunning(components.Scaled, func(*ecs.ECS) { ran++ }))
	second := func() {
		for range 60 {
			e.Update()
		}
		g.Log("%v,%v,%d", g.Clock().Now(), g.Clock().Paused(), ran)
	}
	e.Time.SetTimeScale(0.05)
	second()
	e.Pause()
	second()
	e.Resume()
	g.Clock().SetScale(2)
	second()
	g.Want("50ms,false,60 50ms,true,60 150ms,false,120")
	rig.Equal(t, "Unscaled", systems.Clock(g.W, components.Unscaled).Now(), 3*sec)
	e.Time.SetTimeScale(math.NaN())
	second()
	g.WantReport("NaN")
}

func TestWhileRunningSkipsExactlyThePausedFrames(t *testing.T) {
	g := rig.New(t)
	e := ecs.NewECS(g.W)
	watch := func(name string) ecs.System {
		return systems.WhileRunning(components.Scaled, func(*ecs.ECS) { g.Log("%s", name) })
	}
	e.AddSystem(watch("before"))
	systems.Install(e, g.Config(systems.Config{TPS: 10}), watch("among"))
	systems.After(g.W, 200*ms, g.Clock().Pause)
	systems.StartTimer(g.W, timerData{Delay: 400 * ms, Clock: components.Unscaled, OnFire: fires(g.Clock().Resume)})
	for range 5 {
		e.Update()
		g.Log("%v", g.Clock().Delta())
	}
	g.Want("before among 100ms before among 100ms 0s 0s before among 100ms")
}

func TestOrderWithinARun(t *testing.T) {
	g := rig.New(t)
	events.On(g.W, "e", func(word string) { g.Mark(word) })
	events.Emit(g.W, "e", "queued")
	systems.OnUpdate(g.W, func(time.Duration) { g.Mark("listener") })
	systems.Go(g.W, func(co *components.Co) { co.NextFrame(); g.Mark("frame") })
	systems.After(g.W, 5*ms, g.Marks("tie1"))
	systems.Go(g.W, func(co *components.Co) { co.Wait(5 * ms); g.Mark("tie2") })
	systems.After(g.W, 2*ms, func() {
		systems.After(g.W, 3*ms, g.Marks("tie3"))
		systems.After(g.W, 0, g.Marks("zero"))
		systems.StartTimer(g.W, timerData{Immediate: true, OnFire: fires(g.Marks("immediate"))})
		events.Emit(g.W, "e", "emitted")
		g.Mark("first")
	})
	g.Frame(10 * ms)
	g.Want("first@2ms emitted@2ms immediate@2ms tie1@5ms tie2@5ms tie3@5ms frame@10ms listener@10ms queued@10ms")
	g.Frame(10 * ms)
	g.Want("zero@10ms listener@20ms")
}

func TestFixedDeadlineRunsInTheStepThatHoldsIt(t *testing.T) {
	g := rig.With(t, systems.Config{FixedRate: 10})
	systems.OnFixedUpdate(g.W, func(time.Duration) { g.Mark("step") })
	systems.StartTimer(g.W, timerData{Interval: 150 * ms, Phase: components.FixedUpdate, OnFire: fires(g.Marks("timer"))})
	g.Frame(160 * ms)
	g.Want("step@100ms")
	g.Frame(160 * ms)
	g.Want("timer@150ms step@200ms timer@300ms step@300ms")
}

func TestSetupAgainKeepsWhatIsRunning(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 2, FixedRate: 2})
	systems.After(g.W, 750*ms, g.Marks("timer"))
	systems.OnFixedUpdate(g.W, func(dt time.Duration) { g.Mark(dt.String()) })
	systems.Advance(g.W)
	systems.Setup(g.W, g.Config(systems.Config{TPS: 4, FixedRate: 8}))
	systems.Advance(g.W)
	g.Want("500ms@500ms 125ms@625ms 125ms@750ms timer@750ms")
}

func TestAYearOfGameTime(t *testing.T) {
	const year = 365 * 24 * time.Hour
	g := rig.New(t)
	slow := systems.NewClock(g.W, components.Scaled)
	slow.SetScale(0.1)
	timer := systems.StartTimer(g.W, timerData{Interval: 7 * time.Minute, Phase: components.FixedUpdate})
	wakes, laps := 0, 0
	systems.StartCoroutine(g.W, components.CoroutineData{Clock: slow.ID(), Run: func(co *components.Co) {
		for ; ; wakes++ {
			co.Wait(time.Hour)
		}
	}})
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
		States:  []components.State{{Name: "orbit", Length: time.Hour, Mode: components.PlayLoop}},
		OnEvent: func(_ world, e components.StateEvent) { laps = e.Lap },
	})
	s.SetSpeed(0.7)
	g.Frames(365*24*3, 20*time.Minute)
	rig.Equal(t, "Now", g.Clock().Now(), year)
	rig.Equal(t, "the slow clock's Now", slow.Now(), year/10)
	rig.Equal(t, "Fired", timer.Fired(), int(year/(7*time.Minute)))
	rig.Equal(t, "the count of wakes", wakes, 876)
	rig.Equal(t, "the count of laps", laps, 6132)
	rig.Equal(t, "Position", s.Position(), 0)
}

func TestWorldsRunOnSeparateGoroutines(t *testing.T) {
	var games []*rig.Game
	for range 8 {
		games = append(games, rig.New(t))
	}
	var all sync.WaitGroup
	for _, g := range games {
		all.Go(func() {
			rig.Must(t, systems.Persist(g.W, new(memory)))
			for range 20 {
				e := g.Entity()
				attachEverything(g, e, func() {})
				events.Emit(g.W, "e", 1)
				systems.StartTimer(g.W, timerData{Delay: ms, Key: "k"})
				g.Run(sec)
				systems.PauseTimers(g.W, systems.All)
				rig.Equal(t, "the count of tables", len(systems.Inspect(g.W).States), 1)
				systems.Despawn(g.W, e)
			}
			rig.Must(t, systems.Shutdown(g.W))
		})
	}
	all.Wait()
}
