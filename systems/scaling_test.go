package systems_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi/ecs"
	"pgregory.net/rapid"
)

// A scaling starts with the next frame, so how far a game gets depends on its frames. As far as two
// games both get, they tell the same story.
func TestScalingsChangeNoEventAtAnyFrameRate(t *testing.T) {
	moves := append(slices.Clone(randomgame.Promised), randomgame.ScaleTime, randomgame.ScaleTime)
	scaled := 0
	rig.Property(t, "40", func(t *rapid.T) {
		plan := drawPlan(t, moves)
		play := func(fps int) randomgame.Story {
			story := playPlan(t, plan, slices.Repeat([]time.Duration{sec / time.Duration(fps)}, 2*fps))
			return story[:slices.IndexFunc(story, func(line string) bool { return strings.HasSuffix(line, " Shutdown") })]
		}
		want := play(500)
		for _, fps := range []int{3, 60, 144} {
			got := play(fps)
			both := min(len(got), len(want))
			rig.Equal(t, "the story", got[:both].String(), want[:both].String())
			scaled += strings.Count(got[:both].String(), randomgame.ScaleTime.Name)
		}
	})
	rig.Equal(t, "many scalings were compared", scaled > 50 || testing.Short() && scaled > 0, true) // -short plays one game
}

func TestInspectShowsScalings(t *testing.T) {
	g := rig.New(t)
	systems.NewClock(g.W, components.Scaled)
	g.Clock().ScaleFor(0.25, 3*sec)
	g.Clock().ScaleFor(2, 2*sec)
	g.Clock().ScaleFor(0, 500*ms)
	for range 4 {
		clocks := systems.Inspect(g.W).Clocks
		g.Log("%d,%v,%v", clocks[0].Scalings, clocks[0].ScaledBy, clocks[0].ScaledFor)
		rig.Equal(t, "the child's own scalings", clocks[1].Scalings, 0)
		g.Frame(sec)
	}
	g.Want("3,0,3s 2,0.5,2s 1,0.25,1s 0,0,0s")
}

func TestFrameWithScalingsAllocatesNothing(t *testing.T) {
	g := rig.New(t)
	for i := range 200 {
		g.Clock().ScaleFor(1.01, time.Duration(i)*ms)
	}
	rig.Equal(t, "the allocations", testing.AllocsPerRun(100, func() { g.Frame(ms) }), 0)
}

func TestSetupAgainFollowsANewTPS(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	timer := systems.After(g.W, sec, func() {})
	for range 30 {
		systems.Advance(g.W)
	}
	systems.Setup(g.W, g.Config(systems.Config{TPS: 30}))
	frames := 0
	for ; !timer.Done(); frames++ {
		systems.Advance(g.W)
	}
	rig.Equal(t, "the frames of the second half", frames, 15)
}

func TestSleepAndCapOfTheECSAreIgnored(t *testing.T) {
	g := rig.New(t)
	e := ecs.NewECS(g.W)
	systems.Install(e, g.Config(systems.Config{TPS: 10}))
	e.Time.SetSleep(time.Hour)
	e.Time.SetMaxDeltaTime(ms)
	e.Update()
	rig.Equal(t, "Now", g.Clock().Now(), 100*ms)
}
