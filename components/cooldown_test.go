package components_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func wallOf(g *rig.Game) *components.Clock { return systems.Clock(g.W, components.Wall) }

func TestCooldownRemembersItsClock(t *testing.T) {
	g := rig.New(t)
	slow := systems.NewClock(g.W, components.Scaled)
	slow.SetScale(0.5)
	var cd components.Cooldown
	show := func() { g.Log("%v,%v,%v", cd.Active(), cd.Left(), cd.Length) }
	show()
	rig.WantMisuse(t, func() { cd.Restart(sec) }, "Restart(1s)", "no clock", "SetRemaining")
	cd.Continue(slow)
	show()
	cd.Restart(2 * sec)
	g.Frame(sec)
	show()
	cd.Restart(0)
	show()
	cd.SetRemaining(g.Clock(), 0)
	cd.Restart(2 * sec)
	g.Frame(sec)
	show()
	g.Frame(sec)
	show()
	g.Want("false,0s,0s false,0s,0s true,1.5s,2s false,0s,2s true,1s,2s false,0s,2s")
}

func TestClearedCooldownIsReadyForEarlierDeadlines(t *testing.T) {
	g := rig.New(t)
	cd := components.Cooldown{Length: time.Hour}
	cd.Start(g.Clock())
	systems.OnUpdate(g.W, func(time.Duration) { cd.Restart(0) })
	systems.StartTimer(g.W, components.TimerData{Delay: ms, Phase: components.LateUpdate, OnFire: func(donburi.World, components.Firing) {
		g.Log("%v %v", cd.Active(), cd.Ready(g.Clock()))
	}})
	g.Frame(sec)
	g.Want("false true")
}

func TestCooldownAfterItsClockOrWorldEnds(t *testing.T) {
	g := rig.New(t)
	child := systems.NewClock(g.W, components.Scaled)
	onChild, onGame := components.Cooldown{Length: 3 * sec}, components.Cooldown{Length: 3 * sec}
	onChild.Start(child)
	onGame.Start(g.Clock())
	systems.OnDestroy(g.W, g.Entity(), func() { g.Log("%v", onGame.Left()) })
	g.Frame(sec)
	child.Stop()
	rig.Equal(t, "Active on a stopped clock", onChild.Active(), false)
	rig.Must(t, systems.Shutdown(g.W))
	g.Want("2s")
	rig.Equal(t, "Active after Shutdown", onGame.Active(), false)

	next := rig.New(t)
	next.Frame(time.Minute)
	onGame.Continue(next.Clock())
	next.Frame(500 * ms)
	rig.Equal(t, "Left in the next level", onGame.Left(), 1500*ms)
}

func TestRepeatKeepsItsRateAtAnyFrameRate(t *testing.T) {
	for _, c := range []struct {
		length    time.Duration
		fps, want int
	}{{40 * ms, 60, 250}, {100 * ms, 31, 100}, {100 * ms, 72, 100}, {100 * ms, 144, 100}, {ms, 50, 9981}} {
		g := rig.With(t, systems.Config{TPS: c.fps})
		gun, shots := components.Cooldown{Length: c.length}, 0
		for range 10 * c.fps {
			systems.Advance(g.W)
			shots += gun.Repeat(g.Clock())
		}
		rig.Equal(t, fmt.Sprintf("the shots of %v at %d TPS", c.length, c.fps), shots, c.want)
	}
}

func TestTryLosesTheRemainder(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	gun, shots := components.Cooldown{Length: 40 * ms}, 0
	for range 600 {
		systems.Advance(g.W)
		if gun.Try(g.Clock()) {
			shots++
		}
	}
	rig.Equal(t, "the shots", shots, 200)
}

func TestRepeatInFixedSteps(t *testing.T) {
	for _, fps := range []int{1, 25, 144} {
		g := rig.New(t)
		gun, shots := components.Cooldown{Length: 40 * ms}, 0
		systems.OnFixedUpdate(g.W, func(time.Duration) { shots += gun.Repeat(g.Clock()) })
		g.Frames(10*fps, sec/time.Duration(fps))
		rig.Equal(t, fmt.Sprintf("the shots at %d fps", fps), shots, 250)
	}
}

func TestReleasedTriggerSavesNoShotsUp(t *testing.T) {
	g := rig.New(t)
	gun := components.Cooldown{Length: 100 * ms}
	pull := func() { g.Log("%d,%v", gun.Repeat(g.Clock()), gun.Left()) }
	pull()
	pull()
	g.Frame(250 * ms)
	pull()
	g.Want("1,100ms 0,100ms 2,50ms")

	g.Frame(10 * ms) // let go for one frame, in which nothing was due
	g.Frame(sec)
	pull()
	g.Want("1,100ms")

	g.Clock().ScaleFor(0, sec) // the game's systems miss these frames, with the trigger still down
	g.Run(sec)
	g.Frame(230 * ms)
	pull()
	g.Want("2,70ms")
}

func TestRepeatAtTheExtremes(t *testing.T) {
	g := rig.New(t)
	var gun components.Cooldown
	for range 3 {
		rig.Equal(t, "the shots with no Length", gun.Repeat(g.Clock()), 1)
		g.Frame(sec)
	}
	gun.Length = 1
	gun.Repeat(g.Clock())
	g.Frame(sec)
	rig.Equal(t, "the shots of 1 ns", gun.Repeat(g.Clock()), 1e9)
	gun.Length = math.MaxInt64
	rig.Equal(t, "the shots on another clock, with 1 ns to go", gun.Repeat(wallOf(g)), 0)
	g.Frame(time.Hour)
	gun.Repeat(wallOf(g))
	rig.Equal(t, "the shots of an endless Length", gun.Repeat(wallOf(g)), 0)
}

func TestCooldownAndStopwatchAllocateNothing(t *testing.T) {
	g := rig.New(t)
	c, cd := g.Clock(), components.Cooldown{Length: sec}
	var watch components.Stopwatch
	var sum time.Duration
	allocations := testing.AllocsPerRun(100, func() {
		cd.Start(c)
		cd.Restart(sec)
		watch.Start(c)
		watch.Pause()
		watch.Resume()
		if cd.Active() && !cd.Ready(c) && !cd.Try(c) && cd.Repeat(c) == 0 && cd.Progress(c) == 0 {
			sum += cd.Left() + cd.Remaining(c) + watch.Elapsed()
		}
	})
	rig.Equal(t, "the allocations", allocations, 0)
	rig.Equal(t, "the sum of the readings", sum, 202*sec)
}

func TestCooldownAndStopwatchKeepNoWorldAlive(t *testing.T) {
	cd := components.Cooldown{Length: sec}
	var watch, onWall components.Stopwatch
	ballast := donburi.NewComponentType[*[1024]byte]()
	inWorld := func() weak.Pointer[[1024]byte] {
		w, data := donburi.NewWorld(), new([1024]byte)
		ballast.SetValue(w.Entry(w.Create(ballast)), data)
		c := systems.NewClock(w, components.Scaled)
		c.ScaleFor(0.5, time.Hour)
		systems.After(w, time.Hour, func() { data[0]++ })
		cd.Start(c)
		watch.Start(systems.Clock(w, components.Scaled))
		onWall.Start(systems.Clock(w, components.Wall))
		systems.AdvanceBy(w, 400*ms)
		return weak.Make(data)
	}()
	runtime.GC()
	runtime.GC()
	rig.Equal(t, "the dropped world is gone", inWorld.Value() == nil, true)
	rig.Equal(t, "Left", cd.Left(), 800*ms)
	rig.Equal(t, "Elapsed", watch.Elapsed(), 400*ms)
	onWall.Restart()
	rig.Equal(t, "Elapsed on the dropped world's Wall", onWall.Elapsed(), 0)
}

func TestStartingOnANilClockSaysSo(t *testing.T) {
	var cd components.Cooldown
	var watch components.Stopwatch
	for _, start := range []func(*components.Clock){cd.Start, cd.Continue, watch.Start, watch.Continue, func(c *components.Clock) { cd.Repeat(c) }} {
		rig.WantMisuse(t, func() { start(nil) }, "Clock is nil", "systems.Clock")
	}
}

func TestSleepBeforeAStartOnWallIsNotCharged(t *testing.T) {
	for name, start := range map[string]func(*components.Cooldown, *components.Stopwatch, *components.Clock){
		"Start":             func(cd *components.Cooldown, _ *components.Stopwatch, c *components.Clock) { cd.Start(c) },
		"Try":               func(cd *components.Cooldown, _ *components.Stopwatch, c *components.Clock) { cd.Try(c) },
		"Repeat":            func(cd *components.Cooldown, _ *components.Stopwatch, c *components.Clock) { cd.Repeat(c) },
		"Restart":           func(cd *components.Cooldown, _ *components.Stopwatch, _ *components.Clock) { cd.Restart(cd.Length) },
		"a watch's Start":   func(_ *components.Cooldown, s *components.Stopwatch, c *components.Clock) { s.Start(c) },
		"a watch's Restart": func(_ *components.Cooldown, s *components.Stopwatch, _ *components.Clock) { s.Restart() },
		"a watch's Resume":  func(_ *components.Cooldown, s *components.Stopwatch, _ *components.Clock) { s.Resume() },
	} {
		g := rig.New(t)
		wall := wallOf(g)
		rig.Must(t, systems.Shutdown(g.W)) // the handle is kept for the next game
		systems.Setup(g.W, g.Config(systems.Config{}))
		chest := components.Cooldown{Length: 4 * time.Hour}
		var watch components.Stopwatch
		chest.Start(wall)
		watch.Start(wall)
		watch.Pause()
		runtime.GC()
		g.Wall = g.Wall.Add(5 * time.Hour)
		start(&chest, &watch, wall)
		g.Frame(time.Hour)
		want := "3h0m0s 0s"
		if strings.HasPrefix(name, "a watch") {
			want = "0s 1h0m0s"
		}
		rig.Equal(t, "what is left and elapsed after "+name, fmt.Sprint(chest.Left(), watch.Elapsed()), want)
	}
}
