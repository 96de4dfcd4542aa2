package systems_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// eachWayToLeave runs a test for each thing that a game may do with the old entity, when it copies a struct to the next world.
func eachWayToLeave(t *testing.T, test func(t *testing.T, carry func(from *rig.Game, e donburi.Entity, to *rig.Game) *guardData)) {
	for name, leave := range map[string]func(*rig.Game, donburi.Entity){
		"left as it is":     func(*rig.Game, donburi.Entity) {},
		"shut down":         func(g *rig.Game, _ donburi.Entity) { _ = systems.Shutdown(g.W) },
		"removed":           func(g *rig.Game, e donburi.Entity) { g.W.Remove(e) },
		"without component": func(g *rig.Game, e donburi.Entity) { g.W.Entry(e).RemoveComponent(guard); g.Frame(0) },
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(from *rig.Game, e donburi.Entity, to *rig.Game) *guardData {
				value := guard.GetValue(from.W.Entry(e))
				leave(from, e)
				_, carried := rig.Put(to, guard, value)
				return carried
			})
		})
	}
}

func TestTimersAndTablesGoOnInTheNextWorld(t *testing.T) {
	eachWayToLeave(t, func(t *testing.T, carry func(*rig.Game, donburi.Entity, *rig.Game) *guardData) {
		first, next := rig.New(t), rig.New(t)
		e, old := rig.Put(first, guard, guardData{Shoot: marksAfter(next, "shoot", 3*sec)})
		old.gear.fuses = [2]components.TimerData{marksAfter(next, "finished", 100*ms), marksAfter(next, "paused", 2*sec)}
		old.Brain.States = []components.State{{Name: "wake", Length: 500 * ms, Next: "hunt"}, {Name: "hunt", Length: 2 * sec}}
		first.Run(sec)
		old.gear.fuses[1].Pause()
		next.Want("finished@0s")
		next.Run(time.Minute)
		d := carry(first, e, next)
		next.Run(500 * ms)
		rig.Equal(t, "the table", fmt.Sprint(d.Brain.State(), d.Brain.Position()), "hunt0.5")
		next.Run(2500 * ms)
		next.Want("shoot@1m2s")
		d.gear.fuses[1].Resume()
		next.Run(sec)
		next.Want("paused@1m4s")
	})
}

func TestWhatHasEndedStaysSoInLaterWorlds(t *testing.T) {
	eachWayToLeave(t, func(t *testing.T, carry func(*rig.Game, donburi.Entity, *rig.Game) *guardData) {
		first, next, last := rig.New(t), rig.New(t), rig.New(t)
		e, old := rig.Put(first, guard, guardData{Shoot: marksAfter(first, "stopped", 2*sec)})
		old.Step = tween.FromTo(&old.X, 0, 8, 100*ms)
		old.OnEnd = func(donburi.World, components.TweenEnd) { first.Log("slid") }
		old.Patrol.Run = func(*components.Co) { first.Log("ran") }
		old.Hooks.OnUpdate = updates(first.Logs("update"))
		first.Frame(100 * ms)
		old.Hooks.Stop()
		old.Shoot.Stop()
		first.Want("ran slid update")
		old.X = 3
		d := carry(first, e, next)
		next.Run(3 * sec)
		_, d = rig.Put(last, guard, *d)
		last.Run(3 * sec)
		first.Want("")
		rig.Equal(t, "what is done", fmt.Sprint(d.Shoot.Done(), d.Done(), d.Patrol.Done(), d.Patrol.Err(), d.Hooks.Done()), "true true true <nil> true")
		rig.Equal(t, "the old and the new x", fmt.Sprint(old.X, d.X), "3 3")
	})
}

func TestAPlayingTweenIsReportedInTheNextWorld(t *testing.T) {
	eachWayToLeave(t, func(t *testing.T, carry func(*rig.Game, donburi.Entity, *rig.Game) *guardData) {
		first, next := rig.New(t), rig.New(t)
		e, old := rig.Put(first, guard, guardData{})
		old.Step = tween.To(&old.X, 8, 2*sec)
		first.Run(sec)
		d := carry(first, e, next)
		next.Run(2 * sec)
		next.WantReport("guardData.TweenData", "another world", "new Step")
		rig.Equal(t, "the old and the new x", fmt.Sprint(old.X, d.X), "4 4")
		d.Step = tween.To(&d.X, 6, sec)
		next.Run(sec)
		rig.Equal(t, "x after a new step", d.X, 6)
	})
}

func TestATimerOnWallIsChargedTheTimeBetweenWorlds(t *testing.T) {
	first, next := rig.New(t), rig.New(t)
	_, old := rig.Put(first, guard, guardData{Shoot: components.TimerData{Delay: time.Hour, Clock: components.Wall}})
	first.Frame(0)
	rig.Must(t, systems.Shutdown(first.W))
	next.Frame(10 * time.Minute)
	_, d := rig.Put(next, guard, *old)
	next.Frame(0)
	rig.Equal(t, "the time left", d.Shoot.Remaining(), 50*time.Minute)
}

type skillData struct {
	Use      components.Cooldown
	Kids     []skillData
	Siblings []skillData `json:"-"`
}

var skill = donburi.NewComponentType[skillData]()

func TestCooldownsGoOnAtAnyDepthOfATypeThatContainsItself(t *testing.T) {
	first, g := rig.New(t), rig.New(t)
	saved := skillData{Kids: []skillData{{}, {Kids: []skillData{{}}}}}
	saved.Kids[1].Kids[0].Use.SetRemaining(first.Clock(), 3*sec)
	data, err := json.Marshal(saved)
	rig.Must(t, err)
	_, d := rig.Put(g, skill, skillData{})
	rig.Must(t, json.Unmarshal(data, d))
	d.Kids[1].Siblings = d.Kids
	g.Run(sec)
	rig.Equal(t, "the time left", d.Kids[1].Kids[0].Use.Left(), 2*sec)
	rig.Equal(t, "what the inspector calls it", systems.Inspect(g.W).Cooldowns[0].Field, "skillData.Kids[1].Kids[0].Use")
}

func TestTwoWorldsDoNotShareASliceOfCooldowns(t *testing.T) {
	first, next := rig.New(t), rig.New(t)
	_, old := rig.Put(first, skill, skillData{Kids: []skillData{{Kids: []skillData{{}}}}})
	old.Kids[0].Siblings = old.Kids
	old.Kids[0].Kids[0].Use.SetRemaining(first.Clock(), 3*sec)
	_, d := rig.Put(next, skill, *old)
	for range 10 {
		next.Frame(100 * ms)
		first.Frame(50 * ms)
	}
	rig.Equal(t, "the times left", fmt.Sprint(old.Kids[0].Kids[0].Use.Left(), d.Kids[0].Kids[0].Use.Left()), "2.5s 2s")
	rig.Equal(t, "the copy's sibling", &d.Kids[0].Siblings[0], &d.Kids[0])
}
