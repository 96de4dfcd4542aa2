package systems_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

type (
	guardData struct {
		Anim, Brain components.StateEventsData
		Shoot       components.TimerData
		gear        struct{ fuses [2]components.TimerData }
		components.TweenData
		Patrol   components.CoroutineData
		Hooks    components.ListenerData
		Template *components.TimerData
		X        float64
	}
	dasherData struct {
		Stun      components.Cooldown
		Abilities []struct{ components.Cooldown }
		Age       components.Stopwatch
		Outside   *components.Cooldown
	}
)

var (
	guard  = donburi.NewComponentType[guardData]()
	dasher = donburi.NewComponentType[dasherData]()
	brain  = donburi.NewComponentType[components.StateEventsData]().SetName("Brain")
)

func marksAfter(g *rig.Game, word string, delay time.Duration) components.TimerData {
	return components.TimerData{Delay: delay, OnFire: func(donburi.World, components.Firing) { g.Mark(word) }}
}

func oneState(name string) components.StateEventsData {
	return components.StateEventsData{States: []components.State{{Name: name, Length: sec}}}
}

func TestEveryKindRunsAsAField(t *testing.T) {
	g := rig.New(t)
	e, d := rig.Put(g, guard, guardData{Anim: oneState("walk"), Brain: oneState("think"), Shoot: marksAfter(g, "shoot", 300*ms)})
	template := marksAfter(g, "template", 100*ms)
	d.Template, d.gear.fuses[1] = &template, marksAfter(g, "fuse", 200*ms)
	d.Step = tween.To(&d.X, 8, 2*sec)
	d.Patrol.Run = func(co *components.Co) {
		defer g.Mark("unwound")
		co.Wait(time.Hour)
	}
	d.Hooks.OnDestroy = func(donburi.World, donburi.Entity) { g.Mark("destroyed") }
	events.Listen(g.W, events.StateEvent, func(event components.StateEvent) {
		if event.Table == &d.Brain {
			g.Mark(event.State + ":" + event.Kind.String())
		}
	})
	g.Run(250 * ms)
	edited := guard.GetValue(g.W.Entry(e))
	edited.Anim.Pause()
	guard.SetValue(g.W.Entry(e), edited)
	g.Run(250 * ms)
	rig.Equal(t, "the positions and x", fmt.Sprint(d.Anim.Position(), d.Brain.Position(), d.X), "0.25 0.5 2")
	rig.Equal(t, "the zero timer has fired", d.gear.fuses[0].Done(), false)

	checkpoint, err := rewind.Take(g.W)
	rig.Equal(t, "a checkpoint beside a coroutine", checkpoint, nil)
	rig.WantError(t, err, "coroutine")
	g.W.Remove(e)
	g.Want("think:StateEntered@0s fuse@200ms shoot@300ms destroyed@500ms think:StateExited@500ms unwound@500ms")
}

func TestFieldsMoveWithTheirComponentAndEndWithIt(t *testing.T) {
	g := rig.New(t)
	e, _ := rig.Put(g, guard, guardData{Shoot: marksAfter(g, "shoot", sec)})
	guard.Get(g.W.Entry(e)).gear.fuses[0] = marksAfter(g, "fuse", 2*sec)
	g.Run(500 * ms)
	moved := guard.GetValue(g.W.Entry(e))
	guard.Set(g.W.Entry(e), &moved)
	g.Run(sec)
	g.W.Entry(e).RemoveComponent(guard)
	g.Run(sec)
	g.Want("shoot@1s")
	rig.Equal(t, "the fuse is done", moved.gear.fuses[0].Done(), true)
}

func TestAStructThatTwoEntitiesShareRunsOnce(t *testing.T) {
	g := rig.New(t)
	_, d := rig.Put(g, guard, guardData{Shoot: marksAfter(g, "shoot", sec)})
	other := g.W.Entry(g.W.Create(rig.Body, guard))
	guard.Set(other, d)
	g.Run(2 * sec)
	g.Want("shoot@1s")
	rig.Equal(t, "the second entity's pointer", guard.Get(other), d)
}

func TestASecondComponentTypeOfTokisValueRuns(t *testing.T) {
	g := rig.New(t)
	_, table := rig.Put(g, brain, oneState("think"))
	g.Run(500 * ms)
	rig.Equal(t, "the position", table.Position(), 0.5)
	rig.Equal(t, "what the inspector calls it", systems.Inspect(g.W).States[0].Field, "Brain")
}

func TestValuesInASliceOrMapAreReportedOnce(t *testing.T) {
	type listData struct {
		Timers []struct{ Fuse components.TimerData }
	}
	type mapData struct {
		ByName map[string]components.TweenData
	}
	g := rig.New(t)
	list := donburi.NewComponentType[listData]()
	g.W.CreateMany(3, list)
	g.Run(sec)
	g.WantReport("listData.Timers[].Fuse", "slice", "use an array")
	g.W.Create(list, donburi.NewComponentType[mapData]())
	g.Run(sec)
	g.WantReport("mapData.ByName[]", "map")
}

func TestAnEventThatCarriesATimerIsNoComponent(t *testing.T) {
	g := rig.New(t)
	sent := devents.NewEventType[guardData]()
	sent.Publish(g.W, guardData{Shoot: marksAfter(g, "shoot", 100*ms)})
	g.Run(sec)
	g.Want("")
}

func TestACooldownGoesOnInTheNextWorld(t *testing.T) {
	for name, c := range map[string]struct {
		clock components.ClockID
		then  func(*components.Cooldown)
		ready time.Duration
	}{
		"as it is":       {components.Scaled, func(*components.Cooldown) {}, 2 * sec},
		"restarted":      {components.Scaled, func(cd *components.Cooldown) { cd.Restart(3 * sec) }, 3 * sec},
		"under Unscaled": {components.Unscaled, func(*components.Cooldown) {}, 2 * sec},
	} {
		t.Run(name, func(t *testing.T) {
			first, next := rig.New(t), rig.New(t)
			_, old := rig.Put(first, dasher, dasherData{})
			old.Stun.SetRemaining(systems.NewClock(first.W, c.clock), 5*sec)
			first.Run(3 * sec)
			rig.Must(t, systems.Shutdown(first.W))
			next.Run(time.Minute)
			_, d := rig.Put(next, dasher, *old)
			c.then(&d.Stun)
			if c.clock == components.Unscaled {
				next.Clock().Pause()
			}
			next.Run(c.ready - 100*ms)
			rig.Equal(t, "the time left", d.Stun.Left(), 100*ms)
			next.Run(100 * ms)
			rig.Equal(t, "ready", d.Stun.Ready(next.Clock()), true)
		})
	}
}

func TestLoadedCooldownsAndStopwatchesNeedNoContinue(t *testing.T) {
	first, g := rig.New(t), rig.New(t)
	saved := dasherData{Abilities: make([]struct{ components.Cooldown }, 2)}
	saved.Age.Start(first.Clock())
	first.Run(sec)
	saved.Stun.SetRemaining(first.Clock(), time.Minute)
	saved.Abilities[1].SetRemaining(systems.Clock(first.W, components.Wall), time.Hour)
	data, err := json.Marshal(saved)
	rig.Must(t, err)

	_, d := rig.Put(g, dasher, dasherData{})
	_, zero := rig.Put(g, dasher, dasherData{})
	rig.Must(t, json.Unmarshal(data, d))
	rig.Equal(t, "active and ready before pickup", fmt.Sprint(d.Stun.Active(), d.Stun.Ready(g.Clock())), "true false")
	g.Wall = g.Wall.Add(10*time.Minute + sec)
	g.Run(10 * sec)
	rig.Equal(t, "the stopwatch", d.Age.Elapsed(), 11*sec)
	rig.Equal(t, "the zero stopwatch", zero.Age.Elapsed(), 0)
	rig.Equal(t, "the time left on Wall", d.Abilities[1].Left(), 50*time.Minute-10*sec)
	rig.Equal(t, "the time left", d.Stun.Remaining(g.Clock()), 50*sec)
	g.Run(50 * sec)
	rig.Equal(t, "ready", d.Stun.Ready(g.Clock()), true)
	rig.WantMisuse(t, func() { zero.Stun.Restart(sec) }, "no clock")
}

func TestALoadedCooldownBehindAPointerIsReported(t *testing.T) {
	g := rig.New(t)
	_, d := rig.Put(g, dasher, dasherData{})
	rig.Must(t, json.Unmarshal([]byte(`{"Outside": {"CooldownState": "v2 left=1s"}}`), d))
	for range 5 {
		rig.Equal(t, "ready", d.Outside.Ready(g.Clock()), false)
		g.Run(sec)
	}
	g.WantReport("Continue")
	rig.Equal(t, "Try, which gives it a clock", d.Outside.Try(g.Clock()), false)
	g.Run(sec)
	rig.Equal(t, "active", d.Outside.Active(), false)
}

func TestLoadingInPlaceReplacesProgressAndKeepsTheClock(t *testing.T) {
	g := rig.New(t)
	haste := systems.NewClock(g.W, components.Scaled)
	haste.SetScale(2)
	cd := components.Cooldown{Length: 4 * sec}
	unused, err := json.Marshal(cd)
	rig.Must(t, err)
	cd.Start(haste)
	started, err := json.Marshal(cd)
	rig.Must(t, err)
	rig.Must(t, json.Unmarshal(unused, &cd))
	rig.Equal(t, "ready, as it was saved", cd.Ready(g.Clock()), true)
	rig.Must(t, json.Unmarshal(started, &cd))
	g.Run(sec)
	rig.Equal(t, "the time left", cd.Left(), 2*sec)
}

func TestACooldownIsReadOnItsOwnClock(t *testing.T) {
	g := rig.New(t)
	cd := components.Cooldown{Length: sec}
	rig.Equal(t, "two tries", fmt.Sprint(cd.Try(systems.NewClock(g.W, components.Scaled)), cd.Try(g.Clock())), "true false")
	cd.Restart(0)
	rig.Equal(t, "cleared", fmt.Sprint(cd.Active(), cd.Length), "false 1s")

	var stun components.Cooldown
	stun.SetRemaining(g.Clock(), 2*sec)
	g.Run(sec)
	rig.Equal(t, "the progress with no Length", stun.Progress(g.Clock()), 0.5)
}

func TestInspectListsFieldsWithTheActiveFirst(t *testing.T) {
	g := rig.New(t)
	e, d := rig.Put(g, dasher, dasherData{Abilities: make([]struct{ components.Cooldown }, 2)})
	rig.Put(g, guard, guardData{Shoot: components.TimerData{Delay: 5 * sec}})
	d.Abilities[1].SetRemaining(g.Clock(), 4*sec)
	d.Age.Start(g.Clock())
	g.Run(sec)
	s := systems.Inspect(g.W)
	rig.Equal(t, "the first cooldown", s.Cooldowns[0], systems.CooldownInfo{Entity: e, Field: "dasherData.Abilities[1].Cooldown", Remaining: 3 * sec, Progress: 0.25})
	rig.Equal(t, "the cooldowns", s.Totals.Cooldowns, 3)
	rig.Equal(t, "the stopwatch", s.Stopwatches[0], systems.StopwatchInfo{Entity: e, Field: "dasherData.Age", Elapsed: sec, Running: true})
	rig.Equal(t, "the timer's field", systems.InspectSome(g.W, "guardData.Shoot", 9).Timers[0].Field, "guardData.Shoot")
}
