package main

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// clockRaces is the rows of the speed table for clocks.
var clockRaces = []race{
	{name: "10,000 idle child clocks, against a query that reads 10,000 entities", floor: 1,
		baseline: func() side { return readingLoop(10_000) }, toki: func() side { return idleClocks(10_000) }},
	{name: "10,000 of `Cooldown.Ready`, against the same query",
		baseline: func() side { return readingLoop(10_000) }, toki: func() side { return readyCooldowns(10_000) }},
}

// clockGrowth is the rows of the growth table for clocks.
var clockGrowth = []growth{
	{"A frame with n idle child clocks", idleClocks},
	{"A one-hour frame with a fixed timer on each of n/2 clocks", fixedTimersOnClocks},
	{"Making n nested clocks, a frame, and `Stop` of the first", stoppingNestedClocks},
	{"`Paused` and `WhileRunning` on each of n nested clocks", askingNestedClocks},
	{"`Inspect` with n nested clocks", func(n int) side {
		w := newWorld()
		nestClocks(w, components.Scaled, n)
		return inspecting(w)
	}},
	{"n overlapping `ScaleFor`s, a frame, and `Stop` of each", overlappingScalings},
}

// readingLoop is the baseline: a query that gets one small component of each entity.
func readingLoop(n int) side {
	w, sum := donburi.NewWorld(), 0.0
	w.CreateMany(n, body)
	return side{step: func() {
		body.Each(w, func(e *donburi.Entry) { sum += body.Get(e)[0] })
	}}
}

// idleClocks is a clock for each of n enemies, with a timer that is not due.
func idleClocks(n int) side {
	w := newWorld()
	for range n {
		c := systems.NewClock(w, components.Scaled).OwnedBy(w.Create(body))
		spawn(w, components.TimerData{Delay: 100_000 * time.Hour, Clock: c.ID()})
	}
	return frames(w, nil)
}

func readyCooldowns(n int) side {
	c, cooldowns, ready := systems.Clock(newWorld(), components.Scaled), make([]components.Cooldown, n), 0
	for i := range cooldowns {
		cooldowns[i].SetRemaining(c, time.Duration(i%2)*time.Second)
	}
	return side{step: func() {
		for i := range cooldowns {
			if cooldowns[i].Ready(c) {
				ready++
			}
		}
	}}
}

func fixedTimersOnClocks(n int) side {
	w := newWorld()
	spread(n / 2)(func(delay, _ time.Duration) {
		c := systems.NewClock(w, components.Scaled)
		spawn(w, components.TimerData{Delay: 360 * delay, Interval: time.Hour, Clock: c.ID(), Phase: components.FixedUpdate})
	})
	return side{step: func() { systems.AdvanceBy(w, time.Hour) }}
}

// nestClocks makes n clocks, each a child of the one before, and returns the last.
func nestClocks(w donburi.World, parent components.ClockID, n int) components.ClockID {
	for range n {
		parent = systems.NewClock(w, parent).ID()
	}
	return parent
}

func stoppingNestedClocks(n int) side {
	w := newWorld()
	return side{step: func() {
		first := systems.NewClock(w, components.Scaled)
		nestClocks(w, first.ID(), n-1)
		systems.Advance(w)
		first.Stop()
	}}
}

func askingNestedClocks(n int) side {
	w, running := newWorld(), 0
	game, clocks := ecs.NewECS(w), []*components.Clock{systems.Clock(w, components.Scaled)}
	var guarded []ecs.System
	for i := range n {
		clocks = append(clocks, systems.NewClock(w, clocks[i].ID()))
		guarded = append(guarded, systems.WhileRunning(clocks[i+1].ID(), func(*ecs.ECS) { running++ }))
	}
	return side{step: func() {
		clocks[0].Pause()
		clocks[0].Resume()
		for i, system := range guarded {
			if !clocks[i+1].Paused() {
				system(game)
			}
		}
	}}
}

// overlappingScalings makes each shorter than those before it, or as long as the last.
func overlappingScalings(n int) side {
	w, made := newWorld(), make([]*components.Scaling, n)
	c := systems.Clock(w, components.Scaled)
	return side{step: func() {
		for i := range made {
			made[i] = c.ScaleFor(0.5, time.Duration(max(n/2-i, 1))*time.Second)
		}
		systems.Advance(w)
		for _, s := range made {
			s.Stop()
		}
	}}
}
