package components_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
)

func TestTimerKeepsItsProgressOnAnotherClock(t *testing.T) {
	g := rig.New(t)
	old, slow := systems.NewClock(g.W, components.Scaled), systems.NewClock(g.W, components.Scaled)
	slow.SetScale(0.5)
	owner := g.Entity()
	timer := systems.Every(g.W, sec, func() { g.Log("%v", slow.Now()) }).OwnedBy(owner).OnClock(old.ID())
	g.Run(1600 * ms)
	g.Want("500ms")
	cp, err := rewind.Take(g.W)
	rig.Must(t, err)

	timer.OnClock(slow.ID())
	rig.Equal(t, "its progress", fmt.Sprint(timer.Fired(), timer.Remaining(), timer.Progress()), "1 400ms 0.6")
	old.Stop()
	g.Frame(4 * sec)
	g.Want("1.2s 2.2s")
	g.W.Remove(owner)
	rig.Equal(t, "Done without its owner", timer.Done(), true)

	rig.Must(t, cp.Restore())
	rig.Equal(t, "its Clock after a restore", timer.Clock, old.ID())
	g.Frame(400 * ms)
	g.Want("1s")
	timer.OnClock(slow.ID())
	slow.Stop()
	rig.Equal(t, "Done with its new clock", timer.Done(), true)
}

func TestMovedTimerFiresInTheSameFrame(t *testing.T) {
	for _, rate := range []components.Rate{7, 60, 144} {
		for movedAfter := range 7 {
			for _, copied := range []bool{false, true} {
				g := rig.With(t, systems.Config{TPS: int(rate)})
				_, timer := rig.Put(g, components.Timer, components.TimerData{Delay: sec})
				systems.RunFor(g.W, rate.Ticks(movedAfter))
				id := systems.NewClock(g.W, components.Scaled).ID()
				if value := *timer; copied {
					*timer = *value.OnClock(id)
				} else {
					timer.OnClock(id)
				}
				frames := movedAfter
				for ; !timer.Done(); frames++ {
					systems.Advance(g.W)
				}
				rig.Equal(t, fmt.Sprintf("the frames of 1 s, moved after %d (a copy: %v)", movedAfter, copied), frames, int(rate))
			}
		}
	}
}

func TestOnClockKeepsTheStatusOfATimer(t *testing.T) {
	g := rig.New(t)
	paused, done := systems.After(g.W, sec, g.Logs("paused")), systems.After(g.W, 0, g.Logs("done"))
	idle := systems.StartTimer(g.W, components.TimerData{Delay: sec, Manual: true})
	_, field := rig.Put(g, components.Timer, components.TimerData{Delay: 2 * sec})
	g.Frame(300 * ms)
	g.Want("done")
	paused.Pause()
	g.Clock().Pause()
	value := *field
	*field = *value.OnClock(components.Unscaled)
	for _, timer := range []*components.TimerData{paused, done, idle} {
		timer.OnClock(components.Unscaled)
	}
	g.Frame(sec)
	g.Want("")
	rig.Equal(t, "the times left", fmt.Sprint(paused.Remaining(), done.Remaining(), idle.Remaining(), field.Remaining()), "700ms 0s 1s 700ms")

	for _, timer := range []*components.TimerData{paused, done, idle} {
		timer.Start()
	}
	g.Frame(sec)
	g.Want("done paused")
	rig.Equal(t, "Completed of the idle one", idle.Completed(), true)
}

func TestTimerMovesItselfAsItFires(t *testing.T) {
	g := rig.New(t)
	var timer *components.TimerData
	timer = systems.Every(g.W, sec, func() {
		g.Log("%v", timer.Clock)
		timer.OnClock(components.Unscaled)
		g.Clock().Pause()
	})
	g.Run(3 * sec)
	g.Want("Scaled Unscaled Unscaled")
}

func TestMovedTimerIsSavedOnItsNewClock(t *testing.T) {
	g := rig.New(t)
	chest := systems.StartTimer(g.W, components.TimerData{Key: "chest", Delay: time.Hour})
	g.Frame(10 * time.Minute)
	g.Wall = g.Wall.Add(24 * time.Hour) // asleep before the move, which does not count
	chest.OnClock(components.Wall)
	saved, err := systems.SaveTimers(g.W)
	rig.Must(t, err)

	next := rig.New(t)
	next.Wall = g.Wall.Add(20 * time.Minute)
	next.Frame(0)
	rig.Must(t, systems.LoadTimers(next.W, saved))
	rig.Equal(t, "Remaining", systems.FindTimer(next.W, "chest").Remaining(), 30*time.Minute)
}

func TestOnClockWithBadClocks(t *testing.T) {
	g := rig.New(t)
	child := systems.NewClock(g.W, components.Scaled)
	keyed := systems.StartTimer(g.W, components.TimerData{Key: "chest", Delay: sec, Phase: components.FixedUpdate})
	daily := systems.StartTimer(g.W, components.TimerData{Clock: components.Wall, Schedule: components.Daily(4, 0, time.UTC)})
	rig.WantMisuse(t, func() { keyed.OnClock(child.ID()) }, "child clock")
	rig.WantMisuse(t, func() { keyed.OnClock(99) }, "no clock 99")
	rig.WantMisuse(t, func() { keyed.OnClock(components.Wall) }, "Wall")
	rig.WantMisuse(t, func() { daily.OnClock(components.Scaled) }, "Schedule")
	child.Stop()
	rig.Equal(t, "Done on a stopped clock", systems.After(g.W, 0, g.Logs("fired")).OnClock(child.ID()).Done(), true)
	g.Frame(sec)
	g.Want("")
	rig.Equal(t, "the timer that was refused", fmt.Sprint(keyed.Clock, keyed.Completed()), "Scaled true")
}
