package main

import (
	"iter"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// spread yields the first delays and the periods of n endless timers. The periods are spread evenly
// from 1 to 10 s, in no order, and the delays are random.
func spread(n int) iter.Seq2[time.Duration, time.Duration] {
	return func(yield func(delay, period time.Duration) bool) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, i := range random.Perm(n) {
			period := time.Second + 9*time.Second*time.Duration(i)/time.Duration(n)
			if !yield(1+time.Duration(random.Int64N(int64(period))), period) {
				return
			}
		}
	}
}

type countdownData struct {
	left, period time.Duration
	onFire       func()
}

var (
	countdown = donburi.NewComponentType[countdownData]()
	rang      = devents.NewEventType[donburi.Entity]()
)

func publishingCountdowns(n int) side { return countdownLoop(n, false) }

func quietCountdowns(n int) side { return countdownLoop(n, true) }

// countdownLoop is the baseline: a query that counts every timer down in every frame.
func countdownLoop(n int, quiet bool) side {
	w, done, next := donburi.NewWorld(), new(tally), exactFrames()
	onFire := func() { done.calls++ }
	rang.Subscribe(w, func(donburi.World, donburi.Entity) { done.events++ })
	for delay, period := range spread(n) {
		countdown.SetValue(w.Entry(w.Create(countdown)), countdownData{delay, period, onFire})
	}
	return side{done: done, step: func() {
		dt := next()
		countdown.Each(w, func(e *donburi.Entry) {
			c := countdown.Get(e)
			for c.left -= dt; c.left <= 0; c.left += c.period {
				c.onFire()
				if !quiet {
					rang.Publish(w, e.Entity())
				}
			}
		})
		if !quiet {
			rang.ProcessEvents(w)
		}
	}}
}

func spawnedTimers(n int) side { return timers(n, false, spawn) }

func quietTimers(n int) side { return timers(n, true, spawn) }

func timersOnOwnEntities(n int) side {
	return timers(n, false, func(w donburi.World, t components.TimerData) {
		components.Timer.SetValue(w.Entry(w.Create(body, components.Timer)), t)
	})
}

func spawn(w donburi.World, t components.TimerData) { systems.StartTimer(w, t) }

func timers(n int, quiet bool, start func(donburi.World, components.TimerData)) side {
	w, done := newWorld(), new(tally)
	onFire := func(donburi.World, components.Firing) { done.calls++ }
	events.TimerFired.Subscribe(w, func(donburi.World, components.Firing) { done.events++ })
	for delay, period := range spread(n) {
		start(w, components.TimerData{Delay: delay, Interval: period, Quiet: quiet, OnFire: onFire})
	}
	return frames(w, done)
}

func emptyWorld(int) side { return frames(newWorld(), nil) }

func timersNotDue(n int) side {
	w := newWorld()
	for delay, period := range spread(n) {
		spawn(w, components.TimerData{Delay: 10_000*time.Hour + delay, Interval: period})
	}
	return frames(w, nil)
}
