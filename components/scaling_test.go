package components_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi/ecs"
	"pgregory.net/rapid"
)

func TestOverlappingHitStopsLastAsLongAsTheLonger(t *testing.T) {
	for _, fps := range []int{1, 7, 60, 144, 1000} {
		g := rig.New(t)
		g.Clock().ScaleFor(0, 100*ms)
		g.Clock().ScaleFor(0, 200*ms)
		g.Frames(fps, sec/time.Duration(fps))
		rig.Equal(t, fmt.Sprintf("the time after 1 s at %d fps", fps), g.Clock().Now(), 800*ms)
	}
}

func TestScalingsMultiplyAndEndByThemselves(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	slow, haste := c.ScaleFor(0.25, 2*sec), c.ScaleFor(2, 500*ms)
	for range 3 {
		g.Frame(sec)
		g.Log("%v,%v,%v,%v", c.Delta(), slow.Remaining(), slow.Done(), haste.Done())
	}
	g.Want("375ms,1s,false,true 250ms,0s,true,true 1s,0s,true,true")
}

func TestScalingStartsAndStopsWithTheNextFrame(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	var stop *components.Scaling
	systems.After(g.W, 100*ms, func() { stop = c.ScaleFor(0, time.Hour) })
	systems.After(g.W, 200*ms, g.Marks("same frame"))
	systems.After(g.W, 1100*ms, g.Marks("later"))
	g.Frame(sec)
	rig.Equal(t, "Remaining", stop.Remaining(), time.Hour)
	g.Frame(sec)
	g.Want("same frame@200ms")
	rig.Equal(t, "Scale", c.Scale(), 1)
	rig.Equal(t, "Paused", c.Paused(), false)
	stop.Stop()
	stop.Stop()
	rig.Equal(t, "Done", stop.Done(), true)
	g.Frame(sec)
	g.Want("later@1.1s")
}

func TestStopEndsOnlyItsOwnScaling(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	old := c.ScaleFor(0, sec)
	g.Frame(sec)
	first, second, third := c.ScaleFor(2, sec), c.ScaleFor(3, sec), c.ScaleFor(5, sec)
	old.Stop()
	second.Stop()
	rig.Equal(t, "which are Done", fmt.Sprint(old.Done(), first.Done(), second.Done(), third.Done()), "true false true false")
	g.Frame(sec)
	rig.Equal(t, "Delta", c.Delta(), 10*sec)
}

func TestHitStopMakesASystemMissExactlyItsFrames(t *testing.T) {
	for _, place := range []string{"before", "among", "after"} {
		for _, onChild := range []bool{false, true} {
			for first := range 7 {
				g := rig.New(t)
				id := components.Scaled
				if onChild {
					id = systems.NewClock(g.W, id).ID()
				}
				frame, ran := 0, []byte(strings.Repeat("-", 14))
				fight := systems.WhileRunning(id, func(*ecs.ECS) {
					ran[frame] = 'x'
					if frame == first {
						g.Clock().ScaleFor(0, tps.Ticks(4))
					}
				})
				e, cfg := ecs.NewECS(g.W), g.Config(systems.Config{TPS: 60})
				switch place {
				case "before":
					systems.Install(e.AddSystem(fight), cfg)
				case "among":
					systems.Install(e, cfg, fight)
				case "after":
					systems.Install(e, cfg)
					e.AddSystem(fight)
				}
				for frame = range ran {
					e.Update()
				}
				want := strings.Repeat("x", first+1) + "----" + strings.Repeat("x", 9-first)
				rig.Equal(t, fmt.Sprintf("the frames of a system %s the three (on a child: %v)", place, onChild), string(ran), want)
			}
		}
	}
}

func TestHitStopHoldsAFrameAsAPauseDoes(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	child := systems.NewClock(g.W, components.Scaled)
	systems.Go(g.W, func(co *components.Co) {
		for {
			co.NextFrame()
			g.Log("co")
		}
	})
	systems.OnFixedUpdate(g.W, func(time.Duration) { g.Log("step") })
	systems.OnUpdate(g.W, func(dt time.Duration) { g.Log("%d", tps.InTicks(dt)) })
	systems.After(g.W, 0, g.Logs("zero"))
	systems.StartCoroutine(g.W, components.CoroutineData{Clock: child.ID(), Run: func(co *components.Co) {
		co.NextFrame()
		g.Log("child")
	}})
	g.Clock().ScaleFor(0, tps.Ticks(2))
	for range 3 {
		systems.Advance(g.W)
	}
	g.Want("0 0 step zero co child 1")
}

func TestScalingInTicksKeepsOneStepToATick(t *testing.T) {
	for scale, want := range map[float64]string{0: "0 0 1 1 1", 2: "2 2 1 1 1", 3: "3 3 1 1 1"} {
		g := rig.With(t, systems.Config{TPS: 60})
		steps := 0
		systems.OnFixedUpdate(g.W, func(time.Duration) { steps++ })
		for range 6 {
			g.Clock().ScaleFor(scale, tps.Ticks(2))
			for range 5 {
				steps = 0
				systems.Advance(g.W)
				g.Log("%d", steps)
			}
			g.Want(want)
		}
	}
}

func TestMenuPausesDuringAHitStop(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	stop := c.ScaleFor(0, 100*ms)
	g.Frame(40 * ms)
	c.Pause()
	g.Run(5 * sec)
	rig.Equal(t, "Paused", c.Paused(), true)
	rig.Equal(t, "Remaining", stop.Remaining(), 60*ms)
	c.Resume()
	g.Frame(100 * ms)
	rig.Equal(t, "Now", c.Now(), 40*ms)
}

func TestScalingCountsTheTimeItsClockWouldHave(t *testing.T) {
	g := rig.New(t)
	enemy := systems.NewClock(g.W, components.Scaled)
	enemy.SetScale(0.5)
	frozen := enemy.ScaleFor(0, sec)
	g.Clock().ScaleFor(0, sec)
	for range 4 {
		g.Frame(sec)
		g.Log("%v,%v", frozen.Remaining(), enemy.Now())
	}
	g.Want("1s,0s 500ms,0s 0s,0s 0s,500ms")
}

func TestScalingEndsWithItsClockOrWorld(t *testing.T) {
	g := rig.New(t)
	child := systems.NewClock(g.W, components.Scaled)
	onChild, onGame := child.ScaleFor(0.5, sec), g.Clock().ScaleFor(0, math.MaxInt64)
	child.Stop()
	rig.Equal(t, "Done on a stopped clock", onChild.Done() && child.ScaleFor(2, sec).Done(), true)
	g.Frames(2, time.Hour)
	rig.Equal(t, "Done of an endless one", onGame.Done(), false)
	rig.Must(t, systems.Shutdown(g.W))
	rig.Equal(t, "Done after Shutdown", onGame.Done() && g.Clock().ScaleFor(0, sec).Done(), true)
	systems.Setup(g.W, g.Config(systems.Config{}))
	g.Frame(sec)
	rig.Equal(t, "Now in the next game", g.Clock().Now(), sec)
}

func TestScaleForWithBadValues(t *testing.T) {
	g := rig.New(t)
	for _, scale := range []float64{-1, math.NaN(), math.Inf(1)} {
		rig.WantMisuse(t, func() { g.Clock().ScaleFor(scale, sec) }, fmt.Sprint(scale))
	}
	for _, id := range []components.ClockID{components.Unscaled, components.Wall} {
		rig.WantMisuse(t, func() { systems.Clock(g.W, id).ScaleFor(0, sec) }, id.String(), "use Scaled")
	}
	rig.Equal(t, "Done with no length", g.Clock().ScaleFor(0, 0).Done() && g.Clock().ScaleFor(0, -sec).Done(), true)
	g.Frame(sec)
	rig.Equal(t, "Now", g.Clock().Now(), sec)
	(*components.Scaling)(nil).Stop()
	new(components.Scaling).Stop()
}

// The model multiplies each millisecond by the scalings that are in force in it, in exact fractions.
func TestScalingsAgreeWithAModel(t *testing.T) {
	rig.Property(t, "200", func(t *rapid.T) {
		g := rig.New(t)
		type scaling struct {
			tenths, left int64
			handle       *components.Scaling
		}
		var all []*scaling
		want := new(big.Rat)
		for range 8 {
			for range rapid.IntRange(0, 2).Draw(t, "new") {
				s := &scaling{tenths: rig.OneOf[int64](t, "tenths", 0, 1, 3, 5, 20), left: rapid.Int64Range(1, 60).Draw(t, "length")}
				s.handle = g.Clock().ScaleFor(float64(s.tenths)/10, time.Duration(s.left)*ms)
				all = append(all, s)
			}
			frame := rig.OneOf(t, "frame", 0, 1, 5, 17, 40)
			g.Frame(time.Duration(frame) * ms)
			for range frame {
				passed := big.NewRat(int64(ms), 1)
				for _, s := range all {
					if s.left > 0 {
						s.left--
						passed.Mul(passed, big.NewRat(s.tenths, 10))
					}
				}
				want.Add(want, passed)
			}
			rig.Equal(t, "Now", int64(g.Clock().Now()), new(big.Int).Quo(want.Num(), want.Denom()).Int64())
			for _, s := range all {
				rig.Equal(t, "Remaining", s.handle.Remaining(), time.Duration(s.left)*ms)
			}
		}
	})
}

func TestAuraInASlotRunsAtHalfSpeed(t *testing.T) {
	for _, fps := range []int{1, 7, 60, 144} {
		g := rig.With(t, systems.Config{TPS: fps})
		for range 4 * fps {
			g.Clock().ScaleFor(0.5, 3*sec).InSlot("frost")
			systems.Advance(g.W)
		}
		rig.Equal(t, fmt.Sprintf("the time after 4 s at %d fps", fps), g.Clock().Now(), 2*sec)
	}
}

func TestSlotEndsOnlyItsOwnScaling(t *testing.T) {
	g := rig.New(t)
	c := g.Clock()
	elsewhere := systems.NewClock(g.W, components.Scaled).ScaleFor(0.5, sec).InSlot("frost")
	old, haste, plain := c.ScaleFor(0.1, time.Hour).InSlot("frost"), c.ScaleFor(2, sec).InSlot("haste"), c.ScaleFor(3, sec).InSlot("")
	frost := c.ScaleFor(0.5, sec).InSlot("frost").InSlot("frost")
	c.ScaleFor(5, sec).InSlot("")
	(*components.Scaling)(nil).InSlot("frost")
	rig.Equal(t, "which are Done", fmt.Sprint(old.Done(), frost.Done(), haste.Done(), plain.Done(), elsewhere.Done()), "true false false false false")
	g.Frame(sec)
	rig.Equal(t, "Delta", c.Delta(), 15*sec)

	c.ScaleFor(0, time.Hour).InSlot("frost")
	c.ScaleFor(0, 0).InSlot("frost")
	g.Frame(sec)
	rig.Equal(t, "Delta once the slot is emptied", c.Delta(), sec)
}
