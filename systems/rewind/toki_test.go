package rewind_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

const ms = time.Millisecond

var swing = []components.State{
	{Name: "swing", Length: time.Second, Next: "idle", Frames: []components.Frame{{Name: "hit", At: 0.25, Until: 0.75}}},
	{Name: "idle", Length: time.Second, Mode: components.PlayLoop},
}

// playsTheSameAgain takes a checkpoint, and checks the log of play before and after restoring it.
func playsTheSameAgain(t *testing.T, g *rig.Game, want string, play func()) {
	t.Helper()
	cp := take(t, g.W)
	for range 3 {
		play()
		g.Want(want)
		rig.Must(t, cp.Restore())
		g.Want("")
	}
}

func TestAnEntityWithATimerComesBackOverTheOneThatTookItsID(t *testing.T) {
	g := rig.New(t)
	bomb, fuse := rig.Put(g, components.Timer, components.TimerData{
		Delay: time.Second, OnFire: func(donburi.World, components.Firing) { g.Mark("boom") },
	})
	rig.Body.SetValue(g.W.Entry(bomb), 7)
	g.Run(300 * ms)
	cp := take(t, g.W)

	g.W.Remove(bomb)
	newcomer, other := rig.Put(g, components.Timer, components.TimerData{
		Delay: 500 * ms, OnFire: func(donburi.World, components.Firing) { g.Mark("newcomer") },
	})
	rig.Equal(t, "the newcomer's id", newcomer.Id(), bomb.Id())
	g.Run(200 * ms)
	rig.Must(t, cp.Restore())

	rig.Equal(t, "the bomb is valid", g.W.Valid(bomb), true)
	rig.Equal(t, "the newcomer is valid", g.W.Valid(newcomer), false)
	rig.Equal(t, "its timer is done", other.Done(), true)
	rig.Equal(t, "the bomb's body", rig.Body.GetValue(g.W.Entry(bomb)), 7)
	rig.Equal(t, "its timer", components.Timer.Get(g.W.Entry(bomb)), fuse)
	rig.Equal(t, "the time left", fuse.Remaining(), 700*ms)
	g.Run(2 * time.Second)
	g.Want("boom@1s")
}

func TestAPeerThatMispredictsASpawnAgreesAfterRollingBack(t *testing.T) {
	right, wrong := rig.New(t), rig.New(t)
	shoot := func(g *rig.Game, word string) donburi.Entity {
		e := g.Entity()
		systems.After(g.W, 200*ms, g.Marks(word)).OwnedBy(e)
		return e
	}
	cp := take(t, wrong.W)
	systems.OnDestroy(wrong.W, shoot(wrong, "phantom"), func() {}) // the first of toki's listeners
	systems.NewClock(wrong.W, components.Scaled)
	events.On(wrong.W, "hit", func(int) {})
	wrong.Frame(50 * ms)
	rig.Must(t, cp.Restore())

	var shots [2]donburi.Entity
	for i, g := range []*rig.Game{right, wrong} {
		events.On(g.W, "hit", func(int) {})
		shots[i] = shoot(g, "real")
		systems.OnDestroy(g.W, shots[i], func() {})
		rig.Equal(t, "the first child clock", systems.NewClock(g.W, components.Scaled).ID(), components.Wall+1)
		g.Frame(50 * ms)
	}
	rig.Equal(t, "the shot", shots[1], shots[0])
	rig.Equal(t, "the sum", take(t, wrong.W).Sum(), take(t, right.W).Sum())
	wrong.Run(time.Second)
	wrong.Want("real@200ms")
}

func TestFixedStepsFallInTheSameFramesAgain(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60, FixedRate: 64})
	systems.AddListener(g.W, components.ListenerData{
		OnFixedUpdate: func(_ donburi.World, tick components.Tick) { g.Log("%v+%v", tick.Now, tick.Delta) },
	})
	frames := func(n int) {
		for range n {
			systems.Advance(g.W)
			g.Log("|")
		}
	}
	frames(7)
	g.Take()
	cp := take(t, g.W)
	frames(60)
	want := g.Take()
	rig.Equal(t, "the steps in a second", strings.Count(want, "+"), 64)

	systems.Setup(g.W, g.Config(systems.Config{TPS: 30, FixedRate: 25}))
	frames(3)
	g.Take()
	rig.Must(t, cp.Restore())
	frames(60)
	g.Want(want)
}

func TestTiesKeepTheirOrder(t *testing.T) {
	g := rig.New(t)
	a := systems.After(g.W, time.Second, g.Logs("a"))
	b := systems.After(g.W, time.Second, g.Logs("b"))
	a.Restart()
	cp := take(t, g.W)
	b.Restart()
	if take(t, g.W).Sum() == cp.Sum() {
		t.Error("the sum does not count the order of ties")
	}
	rig.Must(t, cp.Restore())
	systems.After(g.W, time.Second, g.Logs("c"))
	g.Run(time.Second)
	g.Want("b a c")
}

func TestAStateTableGoesBackIntoItsWindow(t *testing.T) {
	g := rig.New(t)
	_, anim := rig.Put(g, components.StateEvents, components.StateEventsData{
		States: swing,
		OnEvent: func(_ donburi.World, e components.StateEvent) {
			if e.Kind == components.WindowClosed {
				g.Mark("closed")
			}
		},
	})
	sound := anim.On("swing", 0.9, g.Marks("sound"))
	g.Run(500 * ms)
	playsTheSameAgain(t, g, "closed@750ms sound@900ms", func() {
		rig.Equal(t, "in the window", anim.InWindow("hit"), true)
		rig.Equal(t, "the position", anim.Position(), 0.5)
		g.Run(time.Second)
		sound.Stop()
		anim.On("swing", 0.8, g.Marks("a later callback"))
		anim.SetSpeed(3)
	})
}

func TestClocksGoBackWithTheirScalesPausesAndCooldowns(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	slow := systems.NewClock(g.W, components.Scaled).OwnedBy(owner)
	slow.SetScale(0.5)
	systems.StartTimer(g.W, components.TimerData{
		Delay: time.Second, Clock: slow.ID(), OnFire: func(donburi.World, components.Firing) { g.Log("slow") },
	})
	dash := components.Cooldown{Length: time.Second}
	dash.Start(slow)
	g.Run(time.Second)
	playsTheSameAgain(t, g, "500ms slow", func() {
		g.Log("%v", dash.Remaining(slow))
		g.Run(time.Second)
		g.W.Remove(owner)
		g.Clock().Pause()
		g.Run(time.Second)
	})
}

func TestListenersAndQueuedEventsGoBack(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	systems.OnDestroy(g.W, owner, g.Logs("destroyed"))
	events.On(g.W, "loot", func(coins []int) {
		g.Log("once%v", coins)
		coins[0]++
	}).Once()
	events.Emit(g.W, "loot", []int{1})
	systems.Despawn(g.W, g.Entity())
	before := g.W.Len()
	playsTheSameAgain(t, g, "once[1] destroyed", func() {
		rig.Equal(t, "the entities", g.W.Len(), before)
		g.Frame(ms)
		rig.Equal(t, "the entities after a frame", g.W.Len(), before-2)
		g.W.Remove(owner)
		events.On(g.W, "loot", func([]int) { g.Log("a later listener") })
		events.Emit(g.W, "loot", []int{5})
	})
}

func TestCallsBeforePickupGoBack(t *testing.T) {
	g := rig.New(t)
	_, timer := rig.Put(g, components.Timer, components.TimerData{
		Delay: time.Second, OnFire: func(donburi.World, components.Firing) { g.Mark("fired") },
	})
	timer.SetRemaining(300 * ms)
	_, anim := rig.Put(g, components.StateEvents, components.StateEventsData{States: swing})
	anim.Play("idle")
	step := anim.On("idle", 0.5, g.Marks("step"))
	playsTheSameAgain(t, g, "fired@300ms step@500ms", func() {
		g.Run(time.Second)
		step.Stop()
	})
}

func TestHandlesMadeSinceAreDone(t *testing.T) {
	g := rig.New(t)
	cp := take(t, g.W)
	clock := systems.NewClock(g.W, components.Scaled)
	_, started := rig.Put(g, components.Timer, components.TimerData{Delay: time.Second})
	handles := map[string]interface {
		Done() bool
		Stop()
	}{
		"a helper's timer": systems.After(g.W, time.Second, g.Logs("timer")),
		"a component":      started,
		"a listener":       systems.OnDestroy(g.W, g.Entity(), g.Logs("destroyed")),
		"a subscription":   events.On(g.W, "hit", func(int) { g.Log("heard") }),
		"a coroutine":      systems.Go(g.W, func(co *components.Co) { co.Wait(time.Hour) }),
	}
	g.Frame(ms)
	_, handles["a timer before pickup"] = rig.Put(g, components.Timer, components.TimerData{Delay: time.Second})
	rig.Must(t, cp.Restore())

	systems.After(g.W, time.Second, g.Marks("the replay's own"))
	sum := take(t, g.W).Sum()
	for name, handle := range handles {
		rig.Equal(t, name+" is done", handle.Done(), true)
		handle.Stop()
	}
	rig.Equal(t, "the clock is stopped", clock.Paused(), true)
	clock.Stop()
	rig.Equal(t, "the sum after stopping them", take(t, g.W).Sum(), sum)
	events.Emit(g.W, "hit", 1)
	g.Run(2 * time.Second)
	g.Want("the replay's own@1s")
}

func TestAHelperWhoseEntityWasRemovedGoesBackToo(t *testing.T) {
	g := rig.New(t)
	timer := systems.After(g.W, time.Second, g.Marks("fired"))
	running := take(t, g.W)
	g.Run(2 * time.Second)
	completed := take(t, g.W)
	timer.Restart()
	g.Run(300 * ms)
	timer.Stop()
	g.Frame(0)
	stopped := take(t, g.W)
	timer.Restart()
	g.Run(400 * ms)
	restarted := take(t, g.W)
	g.Want("fired@1s")

	want := map[*rewind.Checkpoint]string{
		running: "1s false false", completed: "0s true true", stopped: "0s true false", restarted: "600ms false false",
	}
	for from := range want {
		for to, state := range want {
			rig.Must(t, from.Restore())
			rig.Must(t, to.Restore())
			rig.Equal(t, "the timer", fmt.Sprint(timer.Remaining(), timer.Done(), timer.Completed()), state)
		}
	}
	rig.Must(t, completed.Restore())
	timer.Restart()
	g.Run(5 * time.Second)
	g.Want("fired@3s")
}

func TestAHandleInAComponentHasItsSettingsBack(t *testing.T) {
	type spawnerData struct{ timer *components.TimerData }
	g := rig.New(t)
	_, spawner := rig.Put(g, donburi.NewComponentType[spawnerData](), spawnerData{systems.After(g.W, time.Second, g.Marks("wave"))})
	g.Run(2 * time.Second)
	g.Want("wave@1s")
	playsTheSameAgain(t, g, "wave@2.5s", func() {
		spawner.timer.Delay /= 2
		spawner.timer.Restart()
		g.Run(time.Second)
	})
}

func TestAStoppedClockKeepsItsLastTime(t *testing.T) {
	g := rig.New(t)
	clock := systems.NewClock(g.W, components.Scaled)
	running := take(t, g.W)
	g.Run(time.Second)
	clock.Stop()
	g.Run(time.Second)
	stopped := take(t, g.W)
	rig.Must(t, running.Restore())
	g.Run(300 * ms)
	rig.Equal(t, "the running clock", clock.Now(), 300*ms)
	rig.Must(t, stopped.Restore())
	rig.Equal(t, "the stopped clock", clock.Now(), time.Second)
}

func TestACheckpointBetweenPhases(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 10})
	systems.StartTimer(g.W, components.TimerData{
		Delay: 50 * ms, Phase: components.LateUpdate, OnFire: func(donburi.World, components.Firing) { g.Mark("late") },
	})
	systems.RunPhase(g.W, components.FixedUpdate)
	systems.RunPhase(g.W, components.Update)
	playsTheSameAgain(t, g, "late@50ms 100ms", func() {
		systems.RunPhase(g.W, components.LateUpdate)
		g.Log("%v", g.Clock().Now())
		systems.Advance(g.W)
	})
}

func TestAnOldCheckpointDoesNotKeepLaterTimersAlive(t *testing.T) {
	g := rig.New(t)
	old := take(t, g.W)
	later := func() weak.Pointer[components.TimerData] {
		timer := systems.After(g.W, ms, func() {})
		recent := take(t, g.W)
		g.Frame(time.Second)
		timer.Restart()
		g.Frame(time.Second)
		rig.Must(t, recent.Restore())
		g.Frames(2, time.Second)
		return weak.Make(timer)
	}()
	systems.After(g.W, time.Hour, func() {}) // takes the slot in donburi's storage
	runtime.GC()
	rig.Equal(t, "the timer was collected", later.Value() == nil, true)
	runtime.KeepAlive(old)
}
