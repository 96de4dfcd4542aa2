package systems_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

func ExampleRunFor() {
	w := donburi.NewWorld()
	frames := 0
	systems.Install(ecs.NewECS(w), systems.Config{}, func(*ecs.ECS) { frames++ })
	systems.After(w, 2*time.Second, func() { fmt.Println("boom") })

	systems.RunFor(w, 2*time.Second)
	fmt.Println(frames, "frames")
	// Output:
	// boom
	// 120 frames
}

func TestRunForRunsWholeFramesUntilTheTimeHasPassed(t *testing.T) {
	for tps, rate := range map[int]components.Rate{-1: 60, 0: 60, 7: 7, 50: 50, 144: 144} {
		for _, installed := range []bool{false, true} {
			g := rig.With(t, systems.Config{TPS: tps})
			frames := 0
			if installed {
				systems.Install(ecs.NewECS(g.W), g.Config(systems.Config{TPS: tps}), func(*ecs.ECS) { frames++ })
			} else {
				systems.OnUpdate(g.W, func(time.Duration) { frames++ })
			}
			for d, want := range map[time.Duration]int{0: 0, 1: 1, rate.Ticks(5): 5, sec: int(rate), sec + 1: int(rate) + 1} {
				frames = 0
				start, timer := g.Clock().Now(), systems.After(g.W, d, func() {})
				systems.RunFor(g.W, d)
				got := fmt.Sprint(frames, rate.InTicks(g.Clock().Now()-start), timer.Done())
				rig.Equal(t, fmt.Sprintf("%v at TPS %d (installed: %v)", d, tps, installed), got, fmt.Sprint(want, want, d > 0))
			}
		}
	}
}

func TestRunForFollowsThePauseOfTheECS(t *testing.T) {
	g := rig.New(t)
	e := ecs.NewECS(g.W)
	systems.Install(e, g.Config(systems.Config{}))
	e.Pause()
	systems.RunFor(g.W, sec)
	rig.Equal(t, "Scaled and Unscaled", fmt.Sprint(g.Clock().Now(), systems.Clock(g.W, components.Unscaled).Now()), "0s 1s")
}

func TestFramesAreMeasuredAgainAfterRunFor(t *testing.T) {
	g := rig.New(t)
	systems.After(g.W, sec, func() { panic("boom") })
	rig.Equal(t, "the panic", rig.Caught(func() { systems.RunFor(g.W, 2*sec) }), any("boom"))
	for range 2 {
		g.Wall = g.Wall.Add(40 * ms)
		systems.Advance(g.W)
	}
	rig.Equal(t, "Delta", g.Clock().Delta(), 40*ms)
	rig.WantMisuse(t, func() { systems.RunFor(g.W, -sec) }, "-1s")
}

func TestRunForOutlastsTheWorld(t *testing.T) {
	for _, wipe := range []bool{false, true} {
		g := rig.New(t)
		systems.Every(g.W, sec, func() {
			g.Mark("end")
			if wipe {
				g.RemoveAll(false)
			} else {
				rig.Must(t, systems.Shutdown(g.W))
			}
		})
		systems.RunFor(g.W, 3*sec)
		g.Want("end@1s")
	}
}
