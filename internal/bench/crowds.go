package main

import (
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// crowdGrowth is the rows of the growth table for long chains, deep trees and full queues.
var crowdGrowth = []growth{
	{"A chain of n/2 `Remove`s from `OnDestroy`", func(n int) side { return removalChain(n/2, donburi.World.Remove) }},
	{"A chain of n `Despawn`s from `OnDestroy`", func(n int) side { return removalChain(n, systems.Despawn) }},
	{"Making n/5 nested coroutines, and `Pause`, `Resume` and `Stop` of the first", steeringNestedCoroutines},
	{"`Inspect` with n/5 nested coroutines", func(n int) side {
		w := newWorld()
		nestCoroutines(w, n/5)
		return inspecting(w)
	}},
	{"`Join` of n/5 children", joiningChildren},
	{"`Race` of n/5 children", racingChildren},
	{"An event for which n/5 coroutines wait", wakingWaiters},
	{"n `Emit`s, and the frame that delivers them", emitting},
	{"`On` and `Stop` of n event listeners, and a frame", subscribing},
	{"Adding n listeners in falling `Order`, a frame, and `Stop` of each", orderedListeners},
	{"A day of n `Daily` timers", dailyTimers},
	{"`FindTimer` and `ContinueTimer` of each of n keys", continuingByKey},
	{"`Inspect` with n timers, tweens and listeners, of n tags", func(n int) side {
		return inspecting(withTags(n, func(w donburi.World, tag string) {
			taggedTimer(w, tag)
			systems.Tween(w, tween.Wait(time.Hour)).Tag = tag
			events.On(w, tag, func(int) {})
		}))
	}},
}

func inspecting(w donburi.World) side {
	return side{step: func() { systems.Inspect(w) }, close: func() { check(systems.Shutdown(w)) }}
}

func removalChain(n int, remove func(donburi.World, donburi.Entity)) side {
	w := newWorld()
	var first donburi.Entity
	return side{
		before: func() {
			first = w.Create(body)
			for range n {
				next := first
				first = w.Create(body)
				systems.OnDestroy(w, first, func() { remove(w, next) })
			}
		},
		step: func() {
			remove(w, first)
			systems.Advance(w)
		},
	}
}

func sleep(co *components.Co) { co.Wait(100_000 * time.Hour) }

// nestCoroutines starts n coroutines, each a child of the one before, and returns the first.
func nestCoroutines(w donburi.World, n int) *components.CoroutineData {
	var run func(*components.Co)
	run = func(co *components.Co) {
		co.NextFrame()
		n--
		if n > 0 {
			co.Go(run)
		}
		sleep(co)
	}
	first := systems.Go(w, run)
	for n > 0 {
		systems.Advance(w)
	}
	return first
}

func steeringNestedCoroutines(n int) side {
	w := newWorld()
	return side{step: func() {
		first := nestCoroutines(w, n/5)
		first.Pause()
		first.Resume()
		first.Stop()
		systems.Advance(w)
	}}
}

// finishing returns the side whose step runs a coroutine to its end.
func finishing(run func(*components.Co)) side {
	w := newWorld()
	return side{step: func() {
		for c := systems.Go(w, run); !c.Done(); {
			systems.AdvanceBy(w, time.Second)
		}
	}}
}

func joiningChildren(n int) side {
	return finishing(func(co *components.Co) {
		children := make([]*components.CoroutineData, n/5)
		for i := range children {
			children[i] = co.Go(func(co *components.Co) { co.Wait(time.Duration(i+1) * time.Microsecond) })
		}
		check(co.Join(children...))
	})
}

func racingChildren(n int) side {
	runs := make([]func(*components.Co), n/5)
	for i := range runs {
		runs[i] = func(co *components.Co) { co.Wait(time.Duration(n-i) * time.Microsecond) }
	}
	return finishing(func(co *components.Co) { co.Race(runs...) })
}

func wakingWaiters(n int) side {
	w := newWorld()
	for range n / 5 {
		systems.Go(w, func(co *components.Co) {
			for {
				events.WaitNamed[int](co, "go")
			}
		})
	}
	s := frames(w, nil)
	s.step = func() {
		events.Emit(w, "go", 1)
		systems.Advance(w)
	}
	return s
}

func emitting(n int) side {
	w, heard := newWorld(), 0
	events.On(w, "hit", func(int) { heard++ })
	return side{step: func() {
		for range n {
			events.Emit(w, "hit", 1)
		}
		systems.Advance(w)
	}}
}

func subscribing(n int) side {
	w, all := newWorld(), make([]*components.EventListenerData, n)
	return side{step: func() {
		for i := range all {
			all[i] = events.On(w, "hit", func(int) {})
		}
		for _, l := range all {
			l.Stop()
		}
		systems.Advance(w)
	}}
}

func orderedListeners(n int) side {
	w, all := newWorld(), make([]*components.ListenerData, n)
	return side{step: func() {
		for i := range all {
			all[i] = systems.AddListener(w, components.ListenerData{Order: -i, OnUpdate: func(donburi.World, components.Tick) {}})
		}
		systems.Advance(w)
		for _, l := range all {
			l.Stop()
		}
	}}
}

func dailyTimers(n int) side {
	w, now := donburi.NewWorld(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	systems.Setup(w, systems.Config{TPS: 60, Now: func() time.Time { return now }})
	for i := range n {
		spawn(w, components.TimerData{Clock: components.Wall, Schedule: components.Daily(i/60%24, i%60, time.UTC)})
	}
	return side{step: func() {
		now = now.Add(24 * time.Hour)
		systems.Advance(w)
	}}
}

func continuingByKey(n int) side {
	w := withTags(n, taggedTimer)
	return side{step: func() {
		for i := range n {
			key := strconv.Itoa(i)
			systems.ContinueTimer(w, components.TimerData{Key: key, Delay: systems.FindTimer(w, key).Delay})
		}
		systems.AdvanceBy(w, 0)
	}}
}
