package rewind_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func onWall(g *rig.Game, key string, delay time.Duration) *components.TimerData {
	return systems.StartTimer(g.W, components.TimerData{
		Key: key, Clock: components.Wall, Delay: delay, OnFire: func(donburi.World, components.Firing) { g.Log("%s", key) },
	})
}

func TestWallDoesNotGoBackButItsTimersDo(t *testing.T) {
	g := rig.New(t)
	wall := systems.Clock(g.W, components.Wall)
	onWall(g, "chest", time.Second)
	crop := onWall(g, "crop", 10*time.Second)
	cp := take(t, g.W)
	g.Run(3 * time.Second)
	g.Want("chest")
	crop.Stop()

	rig.Must(t, cp.Restore())
	rig.Equal(t, "Scaled", g.Clock().Now(), 0)
	rig.Equal(t, "Wall", wall.Now(), 3*time.Second)
	rig.Equal(t, "the crop's time left", crop.Remaining(), 7*time.Second)
	g.Frame(time.Second)
	g.Want("chest")
	rig.Equal(t, "Wall after a frame", wall.Now(), 4*time.Second)
	g.Run(5900 * ms)
	g.Want("")
	g.Frame(100 * ms)
	g.Want("crop")
}

func TestAMeasuredFrameAfterARestoreIsNoLonger(t *testing.T) {
	g := rig.New(t)
	frame := func() {
		g.Wall = g.Wall.Add(20 * ms)
		systems.Advance(g.W)
	}
	frame()
	cp := take(t, g.W)
	for range 10 {
		frame()
	}
	rig.Must(t, cp.Restore())
	frame()
	rig.Equal(t, "the frame's length", g.Clock().Delta(), 20*ms)
}

func TestTheSumIgnoresWall(t *testing.T) {
	type wishData struct {
		wait  components.Cooldown
		since components.Stopwatch
		clock *components.Clock
	}
	wish := donburi.NewComponentType[wishData]()
	sum := func(lag time.Duration) uint64 {
		g := rig.New(t)
		frame := func() {
			g.Wall = g.Wall.Add(lag)
			systems.AdvanceBy(g.W, 50*ms)
		}
		frame()
		wall := systems.Clock(g.W, components.Wall)
		_, w := rig.Put(g, wish, wishData{wait: components.Cooldown{Length: time.Hour}, clock: wall})
		w.wait.Start(wall)
		w.since.Start(wall)
		systems.StartTimer(g.W, components.TimerData{Clock: components.Wall, Interval: 70 * ms})
		rig.Put(g, components.StateEvents, components.StateEventsData{States: swing, Clock: components.Wall})
		systems.Every(g.W, 100*ms, func() {})
		for range 5 {
			frame()
		}
		return take(t, g.W).Sum()
	}
	rig.Equal(t, "the sum", sum(10*ms), sum(900*ms))
}

func TestADailyRewardThatWasUndoneIsPaidAgain(t *testing.T) {
	g := rig.New(t)
	wall := systems.Clock(g.W, components.Wall)
	systems.StartTimer(g.W, components.TimerData{
		Clock: components.Wall, Schedule: components.Daily(4, 0, time.UTC),
		OnFire: func(donburi.World, components.Firing) { g.Log("%s", wall.Time().Format("Jan2T15:04")) },
	})
	cp := take(t, g.W)
	g.Frame(24 * time.Hour)
	g.Want("Mar31T04:00")
	rig.Must(t, cp.Restore())
	g.Frame(24 * time.Hour)
	g.Want("Mar31T04:00 Apr1T04:00")
}

func TestManyWallTimersGoBackOverALongTime(t *testing.T) {
	g, fired := rig.New(t), 0
	for i := range 1000 {
		systems.StartTimer(g.W, components.TimerData{
			Clock: components.Wall, Delay: time.Duration(i+1) * 30 * ms, OnFire: func(_ donburi.World, f components.Firing) {
				fired++
				rig.Equal(t, "the firing's time", f.At, time.Duration((fired-1)%1000+1)*30*ms)
			},
		})
	}
	cp := take(t, g.W)
	g.Frame(time.Hour)
	rig.Must(t, cp.Restore())
	onWall(g, "later", time.Second)
	g.Frame(0)
	rig.Equal(t, "the firings", fired, 2000)
	g.Want("")
	g.Frame(time.Second)
	g.Want("later")
}
