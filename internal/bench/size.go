package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/yohamta/donburi"
)

// size shows what a large world costs in memory and in its slowest frame.
func size() table {
	t := table{columns: []string{"Spawned timers", "Bytes each", "Worst of 600 frames", "Frame with all due at once", "The same, `Quiet`"}}
	for _, r := range []struct {
		name string
		n    int
	}{{"100,000", 100_000}, {"1,000,000", 1_000_000}} {
		t.rows = append(t.rows, row{r.name, func() []string {
			before := heap()
			s := timers(spread(r.n), false, spawn)
			each := (heap() - before) / int64(r.n)
			return []string{fmt.Sprint(each), short(worst(s, 600)), short(worst(together(r.n, false), 200)), short(worst(together(r.n, true), 200))}
		}})
	}
	return t
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func worst(s side, frames int) (longest time.Duration) {
	defer s.close()
	runtime.GC()
	for range frames {
		longest = max(longest, s.time(1))
	}
	return longest
}

func together(n int, quiet bool) side {
	w, count := newWorld(), new(int)
	onFire := func(donburi.World, components.Firing) { *count++ }
	events.TimerFired.Subscribe(w, onFire)
	for range n {
		spawn(w, components.TimerData{Interval: time.Second, Quiet: quiet, OnFire: onFire})
	}
	return frames(w, count)
}
