package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// scaling compares an operation at two sizes, ten times apart. Where the size is that of the rest of
// the world, the cost should not grow; where it is that of the work, it should grow tenfold.
func scaling() table {
	t := table{columns: []string{"Work", "n = 10,000", "n = 100,000", "Growth"}}
	for _, r := range slices.Concat([]growth{
		{"`SaveTimers` of n timers", saving},
		{"`LoadTimers` of n timers", loading},
		{"Making and removing an owner of n timers", func(n int) side { return owning(n, 0) }},
		{"The same with 10 timers, among n others", func(n int) side { return owning(10, n) }},
		{"1,000 of `After` then `Stop`, among n/500 layouts of the game's", amongLayouts},
		{"`Trigger` with n listeners", func(n int) side { return triggering(n, 0) }},
		{"The same with 10 listeners, among n of other names", func(n int) side { return triggering(10, n) }},
		{"`PauseTimers` and `ResumeTimers` of half of n timers", tagging},
		{"Starting n tweens, a frame, and `StopTweens`", stoppingTweens},
		{"A frame with a tween replaced in its slot and one taken over, among n paused ones", replacingTweens},
		{"Playing a tween that is a `Stagger` of n steps", playingStagger},
		{"`Restart`, `Seek` and `Reverse` of that tween", steeringStagger},
		{"The same on a tween of one step with n laps", steeringLaps},
	}, tableGrowth, clockGrowth, tagGrowth, crowdGrowth) {
		t.rows = append(t.rows, row{r.name, func() []string {
			c := compare(r.at(100_000), r.at(10_000))
			return []string{short(c.second), short(c.first), times(c.ratio)}
		}})
	}
	return t
}

func keyed(n int) donburi.World {
	w, i := newWorld(), 0
	spread(n)(func(delay, period time.Duration) {
		i++
		spawn(w, components.TimerData{Delay: delay, Interval: period, Clock: components.Wall, Key: fmt.Sprint("plot ", i), Data: i})
	})
	return w
}

func saving(n int) side {
	w := keyed(n)
	return side{step: func() {
		_, err := systems.SaveTimers(w)
		check(err)
	}}
}

func loading(n int) side {
	data, err := systems.SaveTimers(keyed(n))
	check(err)
	return side{step: func() { check(systems.LoadTimers(newWorld(), data)) }}
}

func owning(own, others int) side {
	w := newWorld()
	for range others {
		systems.After(w, time.Hour, nil).OwnedBy(w.Create(body))
	}
	return side{step: func() {
		owner := w.Create(body)
		for range own {
			systems.After(w, time.Second, nil).OwnedBy(owner)
		}
		w.Remove(owner)
		systems.AdvanceBy(w, 0)
	}}
}

func amongLayouts(n int) side {
	w := newWorld()
	for range n / 500 {
		w.Create(body, donburi.NewTag())
	}
	return afterAndStopIn(w)
}

func triggering(listeners, others int) side {
	w, heard := newWorld(), 0
	for i := range listeners + others {
		events.On(w, fmt.Sprint(max(i+1-listeners, 0)), func(int) { heard++ })
	}
	return side{step: func() { events.Trigger(w, "0", 1) }}
}

func tagging(n int) side {
	w := newWorld()
	spread(n)(func(delay, period time.Duration) {
		spawn(w, components.TimerData{Interval: period, Tag: []string{"a", "b"}[delay%2]})
	})
	return side{step: func() {
		systems.PauseTimers(w, "a")
		systems.ResumeTimers(w, "a")
	}}
}
