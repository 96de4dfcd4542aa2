package main

import (
	"fmt"
	"slices"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// race is toki against a baseline. floor and aim are how many times faster toki is to be, if that was set.
type race struct {
	name           string
	floor, aim     float64
	baseline, toki func() side
}

func timerRace(name string, floor, aim float64, n load, quiet bool, start func(donburi.World, components.TimerData)) race {
	return race{name, floor, aim,
		func() side { return countdownLoop(n, quiet) }, func() side { return timers(n, quiet, start) }}
}

var races = []race{
	timerRace("10,000 spawned timers", 8, 15, spread(10_000), false, spawn),
	timerRace("100,000 spawned timers", 5, 10, spread(100_000), false, spawn),
	timerRace("10,000 `Quiet`", 40, 110, spread(10_000), true, spawn),
	timerRace("100,000 `Quiet`", 15, 50, spread(100_000), true, spawn),
	timerRace("10,000 on the game's own entities", 2.5, 5, spread(10_000), false, onOwnEntity),
	{"1,000,000 timers, none due, against an empty world", 1.0 / 2, 1,
		func() side { return noneDue(0) }, func() side { return noneDue(1_000_000) }},
	{"10,000 state tables, against a query loop", 1.5, 3,
		func() side { return animationLoop(10_000) }, func() side { return stateTables(10_000) }},
	{"10,000 spawned tweens with `OutQuad`, against gween in a query", 2.5, 8,
		func() side { return gweenLoop(10_000) }, func() side { return tweens(10_000, spawnSlide) }},
	{name: "10,000 such tweens on the game's own entities",
		baseline: func() side { return gweenLoop(10_000) }, toki: func() side { return tweens(10_000, slideOnOwnEntity) }},
	{"100,000 tweens in a `Wait`, against an empty world", 1.0 / 2, 1,
		func() side { return waitingTweens(0) }, func() side { return waitingTweens(100_000) }},
	{"10,000 coroutines, against channels", 1.3, 2,
		func() side { return channels(10_000) }, func() side { return coroutines(10_000) }},
	{"1,000 of `After` then `Stop`, against `Create` then `Remove`", 1 / 2.5, 1 / 1.5, createAndRemove, afterAndStop},
	{"`Restart` of one timer among 10,000, against `time.Timer.Reset`", 1, 2,
		func() side { return timerResets(1) }, func() side { return restarts(1) }},
	{"`Restart` of each of them in turn", 1, 2,
		func() side { return timerResets(10_000) }, func() side { return restarts(10_000) }},
	{name: "10,000 spawned timers, with cold caches",
		baseline: func() side { return cold(countdownLoop(spread(10_000), false)) }, toki: func() side { return cold(timers(spread(10_000), false, spawn)) }},
	timerRace("10 spawned timers", 0, 1, spread(10), false, spawn),
	{name: "10,000 timers that fire in every frame", aim: 1,
		baseline: func() side { return countdownLoop(everyFrame, false) }, toki: func() side { return timers(everyFrame, false, spawn) }},
}

func speed() table {
	t := table{columns: []string{"Work", "Baseline", "toki", "Times as fast", "Floor", "Aim"}}
	for _, r := range slices.Concat(races, clockRaces, transitionRaces) {
		t.rows = append(t.rows, row{r.name, func() []string {
			baseline, toki := r.baseline(), r.toki()
			if baseline.count != nil {
				check(sameWork(200, baseline, toki))
			}
			c := compare(baseline, toki)
			return []string{short(c.first), short(c.second), times(c.ratio), times(r.floor), times(r.aim)}
		}})
	}
	return t
}

func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.3g×", ratio)
}
