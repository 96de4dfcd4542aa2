package components_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const tps = components.Rate(60)

// lasting are the things that have a length. Each starts one, and returns a test of whether it is over.
var lasting = map[string]func(g *rig.Game, d time.Duration) (over func() bool){
	"timer": func(g *rig.Game, d time.Duration) func() bool { return systems.After(g.W, d, func() {}).Done },
	"timer component": func(g *rig.Game, d time.Duration) func() bool {
		_, timer := rig.Put(g, components.Timer, components.TimerData{Delay: d})
		return timer.Done
	},
	"fixed timer": func(g *rig.Game, d time.Duration) func() bool {
		return systems.StartTimer(g.W, components.TimerData{Delay: d, Phase: components.FixedUpdate}).Done
	},
	"cooldown": func(g *rig.Game, d time.Duration) func() bool {
		cd := components.Cooldown{Length: d}
		cd.Start(g.Clock())
		return func() bool { return !cd.Active() }
	},
	"wait": func(g *rig.Game, d time.Duration) func() bool {
		return systems.Go(g.W, func(co *components.Co) { co.Wait(d) }).Done
	},
	"state": func(g *rig.Game, d time.Duration) func() bool {
		_, table := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: d}}})
		return table.Finished
	},
	"tween": func(g *rig.Game, d time.Duration) func() bool {
		return systems.Tween(g.W, tween.To(new(float64), 1, d)).Done
	},
	"slow motion": func(g *rig.Game, d time.Duration) func() bool { return g.Clock().ScaleFor(0.3, d).Done },
}

func TestTicksLastThatManyFramesFromAnyFrame(t *testing.T) {
	for name, start := range lasting {
		for _, rate := range []components.Rate{7, 30, 60, 144} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				g := rig.With(t, systems.Config{TPS: int(rate), FixedRate: int(rate)})
				for round := range 90 {
					systems.Advance(g.W)
					n := 1 + round%11
					over, frames := start(g, rate.Ticks(n)), 0
					for ; !over() && frames <= n; frames++ {
						systems.Advance(g.W)
					}
					rig.Equal(t, fmt.Sprint("the frames in round ", round), frames, n)
				}
			})
		}
	}
}

func TestRepeatingTicksKeepTheirFrames(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	fired := 0
	systems.StartTimer(g.W, components.TimerData{Interval: tps.Ticks(7), OnFire: func(donburi.World, components.Firing) { fired++ }})
	for frame := 1; frame <= 20_000 && !t.Failed(); frame++ {
		systems.Advance(g.W)
		rig.Equal(t, fmt.Sprint("the firings by frame ", frame), fired, frame/7)
	}
}

func TestStopwatchCountsWholeTicks(t *testing.T) {
	g := rig.With(t, systems.Config{TPS: 60})
	lengths := map[time.Duration]bool{}
	for range 3 {
		var watch components.Stopwatch
		watch.Start(g.Clock())
		for n := 1; n <= 10; n++ {
			systems.Advance(g.W)
			rig.Equal(t, "the ticks", tps.InTicks(watch.Elapsed()), n)
		}
		lengths[watch.Elapsed()] = true
	}
	rig.Equal(t, "the lengths that ten frames had", fmt.Sprint(lengths), "map[166.666666ms:true 166.666667ms:true]")
}

func TestRateArithmetic(t *testing.T) {
	for n, want := range map[int]time.Duration{0: 0, 1: 16_666_666, 60: sec, -10: -166_666_666, 60 * 3600: time.Hour} {
		rig.Equal(t, fmt.Sprint("Ticks of ", n), tps.Ticks(n), want)
		rig.Equal(t, fmt.Sprint("InTicks of ", want), tps.InTicks(want), n)
	}
	for d, want := range map[time.Duration]int{8 * ms: 0, 9 * ms: 1, 25*ms - 1: 1, 25 * ms: 2, -25 * ms: -2} {
		rig.Equal(t, fmt.Sprint("InTicks of ", d), tps.InTicks(d), want)
	}
	rig.Equal(t, "the most ticks", components.Rate(1e9).InTicks(math.MaxInt64), math.MaxInt)
	rig.Equal(t, "the fewest ticks", components.Rate(1e9).InTicks(math.MinInt64), -math.MaxInt)
	if math.MaxInt == math.MaxInt64 {
		rig.Equal(t, "the longest time", tps.Ticks(math.MaxInt), math.MaxInt64)
		rig.Equal(t, "the shortest time", tps.Ticks(math.MinInt), -math.MaxInt64)
	}
}

func TestRateOutOfRange(t *testing.T) {
	for _, rate := range []components.Rate{0, -1, 1e9 + 1} {
		rig.WantMisuse(t, func() { rate.Ticks(1) }, fmt.Sprint("Rate cannot be ", rate))
		rig.WantMisuse(t, func() { rate.InTicks(sec) }, fmt.Sprint("Rate cannot be ", rate))
	}
}

func TestClipInTicksShowsEachPictureThatManyFrames(t *testing.T) {
	for start := range 3 {
		g := rig.With(t, systems.Config{TPS: 60})
		for range start {
			systems.Advance(g.W)
		}
		walk := components.Clip("walk", 0, 7, tps.Ticks(4), components.PlayLoop)
		_, table := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{walk}})
		for frame := 1; frame <= 1000 && !t.Failed(); frame++ {
			systems.Advance(g.W)
			rig.Equal(t, fmt.Sprint("the picture in frame ", frame), table.Cel(), frame/4%7)
		}
	}
}
