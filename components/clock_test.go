package components_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestScalingCarriesItsRemainder(t *testing.T) {
	for scale, want := range map[float64]time.Duration{0.3: 3 * sec, 0.05: 500 * ms, 1.0 / 3: 3333333333, 2.5: 25 * sec, 0: 0, 1e-9: 10} {
		for _, fps := range []int{1, 60, 144, 1000} {
			g := rig.New(t)
			g.Clock().SetScale(scale)
			g.Frames(10*fps, sec/time.Duration(fps))
			rig.Equal(t, fmt.Sprintf("10 s at scale %v and %d fps", scale, fps), g.Clock().Now(), want)
		}
	}
}

func TestChangeTakesEffectFromTheNextFrame(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	systems.After(g.W, 100*ms, func() {
		c.Pause()
		c.SetScale(2)
		g.Log("%v %v", c.Paused(), c.Scale())
	})
	systems.After(g.W, 200*ms, g.Marks("same frame"))
	systems.After(g.W, 2*sec, g.Marks("later"))
	g.Frames(3, sec)
	g.Want("true 2 same frame@200ms")
	rig.Equal(t, "Now", c.Now(), sec)
	rig.Equal(t, "Delta", c.Delta(), 0)
	c.Resume()
	g.Frame(sec)
	g.Want("later@2s")
	rig.Equal(t, "Delta", c.Delta(), 2*sec)
}

func TestChildInheritsScaleAndPause(t *testing.T) {
	g := rig.New(t)
	g.Frame(sec)
	group := systems.NewClock(g.W, components.Scaled)
	enemy, menu := systems.NewClock(g.W, group.ID()), systems.NewClock(g.W, components.Unscaled)
	show := func() { g.Log("%v,%v,%v", group.Now(), enemy.Now(), menu.Now()) }
	show()
	g.Clock().SetScale(2)
	group.SetScale(0.25)
	enemy.SetScale(0.5)
	g.Frame(sec)
	show()
	rig.Equal(t, "its own Scale", enemy.Scale(), 0.5)
	g.Clock().Pause()
	rig.Equal(t, "Paused from above", enemy.Paused(), true)
	g.Frame(sec)
	show()
	g.Want("0s,0s,0s 500ms,250ms,1s 500ms,250ms,2s")
	rig.Equal(t, "the clock of the ID", systems.Clock(g.W, enemy.ID()), enemy)
}

func TestStoppingAClockStopsAllOnIt(t *testing.T) {
	for name, stop := range map[string]func(*rig.Game, *components.Clock){
		"Stop": func(_ *rig.Game, c *components.Clock) { c.Stop() },
		"its owner's removal": func(g *rig.Game, c *components.Clock) {
			owner := g.Entity()
			c.OwnedBy(owner)
			g.W.Remove(owner)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			parent := systems.NewClock(g.W, components.Scaled)
			id := systems.NewClock(g.W, parent.ID()).ID()
			timer := systems.StartTimer(g.W, components.TimerData{Interval: sec, Clock: id, OnFire: logFirings(g)})
			listener := systems.AddListener(g.W, components.ListenerData{Clock: id, OnDestroy: func(donburi.World, donburi.Entity) { g.Log("destroyed") }})
			co := systems.StartCoroutine(g.W, components.CoroutineData{Clock: id, Run: func(co *components.Co) {
				defer g.Log("unwound")
				co.Wait(sec)
			}})
			rig.Put(g, components.StateEvents, components.StateEventsData{Clock: id, States: []components.State{{Name: "a"}}, OnEvent: logEvents(g)})
			g.Frame(ms)
			stop(g, parent)
			g.Want("+a@0s -a@1ms unwound")
			rig.Equal(t, "all done", timer.Done() && listener.Done() && co.Done(), true)
			g.Run(2 * sec)
			timer.Restart()
			rig.Equal(t, "a restarted timer's Done", timer.Done(), true)
			rig.Equal(t, "a new timer's Done", systems.StartTimer(g.W, components.TimerData{Delay: sec, Clock: id}).Done(), true)
			rig.Equal(t, "a new child's Paused", systems.NewClock(g.W, id).Paused(), true)
			if next := systems.NewClock(g.W, components.Scaled).ID(); next <= id {
				t.Errorf("ID %d follows %d", next, id)
			}
			g.Want("")
		})
	}
}

func TestClockStoppedByItsOwnDeadline(t *testing.T) {
	g := rig.New(t)
	c := systems.NewClock(g.W, components.Scaled)
	systems.StartTimer(g.W, components.TimerData{Interval: sec, Clock: c.ID(), OnFire: func(donburi.World, components.Firing) { g.Log("once"); c.Stop() }})
	g.Frames(2, 5*sec)
	g.Want("once")
}

func TestEachClockHasItsOwnFixedGrid(t *testing.T) {
	g := rig.With(t, systems.Config{FixedRate: 10})
	slow := systems.NewClock(g.W, components.Scaled)
	slow.SetScale(0.5)
	for _, l := range []struct {
		name string
		id   components.ClockID
	}{{"game", components.Scaled}, {"slow", slow.ID()}, {"ui", components.Unscaled}} {
		systems.AddListener(g.W, components.ListenerData{Clock: l.id, OnFixedUpdate: func(w donburi.World, tick components.Tick) {
			g.Log("%s@%v", l.name, tick.Now)
			rig.Equal(t, "Delta", tick.Delta, 100*ms)
			rig.Equal(t, "the clock's Now", systems.Clock(w, l.id).Now(), tick.Now)
		}})
	}
	g.Frame(250 * ms)
	g.Want("game@100ms slow@100ms ui@100ms game@200ms ui@200ms")
	rig.Equal(t, "Alpha", g.Clock().Alpha(), 0.5)
	rig.Equal(t, "the slow Alpha", slow.Alpha(), 0.25)
	g.Clock().Pause()
	g.Frame(150 * ms)
	g.Want("ui@300ms ui@400ms")
	rig.Equal(t, "Alpha in a pause", g.Clock().Alpha(), 0.5)
}

func TestClocksRunInOrderOfCreation(t *testing.T) {
	g := rig.New(t)
	child := systems.NewClock(g.W, components.Scaled).ID()
	for i, id := range []components.ClockID{child, components.Wall, components.Unscaled, components.Scaled} {
		systems.StartTimer(g.W, components.TimerData{Delay: time.Duration(i+1) * ms, Clock: id, OnFire: logFirings(g)})
	}
	g.Frame(sec)
	g.Want("1@4ms! 1@3ms! 1@2ms! 1@1ms!")
}

func TestTimeSaturates(t *testing.T) {
	g := rig.New(t)
	g.Frame(sec)
	never := systems.After(g.W, math.MaxInt64, g.Marks("never"))
	systems.After(g.W, 200*365*24*time.Hour, g.Logs("in 200 years"))
	cd := components.Cooldown{Length: math.MaxInt64}
	cd.Start(g.Clock())
	rig.Equal(t, "Ready", cd.Ready(g.Clock()), false)
	g.Clock().SetScale(math.MaxFloat64)
	g.Frames(3, math.MaxInt64)
	rig.Equal(t, "Now", g.Clock().Now(), math.MaxInt64)
	rig.Equal(t, "Running", never.Running(), true)
	g.Want("in 200 years")
}

func TestCooldown(t *testing.T) {
	g := rig.New(t)
	c, cd := g.Clock(), components.Cooldown{Length: 2 * sec}
	show := func() { g.Log("%v,%v,%v", cd.Ready(c), cd.Remaining(c), cd.Progress(c)) }
	show()
	g.Log("%v %v", cd.Try(c), cd.Try(c))
	g.Frame(500 * ms)
	show()
	cd.SetRemaining(c, sec)
	show()
	g.Frame(sec)
	show()
	g.Want("true,0s,1 true false false,1.5s,0.25 false,1s,0.5 true,0s,1")
}

func TestCooldownIsReadyInAnyOtherWorld(t *testing.T) {
	g := rig.New(t)
	cd := components.Cooldown{Length: time.Hour}
	cd.Start(g.Clock())
	rig.Equal(t, "Ready on Unscaled", cd.Ready(systems.Clock(g.W, components.Unscaled)), false)
	rig.Equal(t, "Ready in another world", cd.Ready(rig.New(t).Clock()), true)
	rig.Equal(t, "Ready on its own", cd.Ready(g.Clock()), false)
	rig.Must(t, systems.Shutdown(g.W))
	systems.Setup(g.W, g.Config(systems.Config{}))
	rig.Equal(t, "Ready after a new Setup", cd.Ready(g.Clock()), true)
}
