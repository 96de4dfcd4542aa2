package main

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// race is toki against a baseline. must and aim are how many times faster toki is to be.
type race struct {
	name           string
	must, aim      float64
	steps          int
	baseline, toki func() side
}

func timerRace(name string, must, aim float64, n int, quiet bool, start func(donburi.World, components.TimerData)) race {
	return race{name, must, aim, 18_000_000 / n,
		func() side { return countdownLoop(n, quiet) }, func() side { return timers(n, quiet, start) }}
}

var races = []race{
	timerRace("10,000 spawned timers", 8, 15, 10_000, false, spawn),
	timerRace("100,000 spawned timers", 5, 10, 100_000, false, spawn),
	timerRace("10,000 `Quiet`", 40, 110, 10_000, true, spawn),
	timerRace("100,000 `Quiet`", 15, 30, 100_000, true, spawn),
	timerRace("10,000 on the game's own entities", 2.5, 5, 10_000, false, onOwnEntity),
	{"1,000,000 timers, none due, against an empty world", 1.0 / 2, 1, 20_000,
		func() side { return noneDue(0) }, func() side { return noneDue(1_000_000) }},
	{"10,000 state tables, against a query loop", 1.5, 3, 120,
		func() side { return animationLoop(10_000) }, func() side { return stateTables(10_000) }},
	{"10,000 coroutines, against channels", 1.3, 2, 10,
		func() side { return channels(10_000) }, func() side { return coroutines(10_000) }},
	{"1,000 of `After` then `Stop`, against `Create` then `Remove`", 1 / 2.5, 1 / 1.5, 200, createAndRemove, afterAndStop},
	{"`Restart`, against `time.Timer.Reset`", 1, 2, 300_000, timerResets, restarts},
}

func speed() table {
	t := table{columns: []string{"Work", "Baseline", "toki", "Times as fast", "Must reach", "Aim", "Reached"}}
	for _, r := range races {
		t.rows = append(t.rows, row{r.name, func() []string {
			c, err := compare(r.steps, r.baseline(), r.toki())
			check(err)
			reached := "**neither**"
			switch {
			case c.ratio >= r.aim:
				reached = "aim"
			case c.ratio >= r.must:
				reached = "must"
			}
			return []string{short(c.first), short(c.second), times(c.ratio), times(r.must), times(r.aim), reached}
		}})
	}
	return t
}

func times(ratio float64) string { return fmt.Sprintf("%.3g×", ratio) }
