package main

import (
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// load calls add with the settings of some endless timers.
type load func(add func(delay, period time.Duration))

// spread is n timers with periods spread evenly from 1 to 10 s, in no order, and random first delays.
func spread(n int) load {
	return func(add func(delay, period time.Duration)) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, i := range random.Perm(n) {
			period := time.Second + 9*time.Second*time.Duration(i)/time.Duration(n)
			add(1+time.Duration(random.Int64N(int64(period))), period)
		}
	}
}

func everyFrame(add func(delay, period time.Duration)) {
	spread(10_000)(func(delay, _ time.Duration) { add(1+delay%(time.Second/60), time.Second/60) })
}

func newWorld() donburi.World {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	return w
}

// frames returns the side whose step is a frame of w.
func frames(w donburi.World, count *int) side {
	return side{step: func() { systems.Advance(w) }, count: count, close: func() { check(systems.Shutdown(w)) }}
}

// exactFrames returns frame lengths that add up as toki's do, so that both sides fire alike.
func exactFrames() func() time.Duration {
	var n time.Duration
	return func() time.Duration {
		n++
		return n*time.Second/60 - (n-1)*time.Second/60
	}
}

type countdownData struct {
	left, period time.Duration
	onFire       func()
}

var (
	countdown = donburi.NewComponentType[countdownData]()
	rang      = devents.NewEventType[donburi.Entity]()
	body      = donburi.NewComponentType[[2]float64]()
)

// countdownLoop is the baseline: a query that counts every timer down in every frame.
func countdownLoop(workload load, quiet bool) side {
	w, count, next := donburi.NewWorld(), new(int), exactFrames()
	onFire := func() { *count++ }
	rang.Subscribe(w, func(donburi.World, donburi.Entity) { *count++ })
	workload(func(delay, period time.Duration) {
		countdown.SetValue(w.Entry(w.Create(countdown)), countdownData{delay, period, onFire})
	})
	return side{count: count, step: func() {
		dt := next()
		countdown.Each(w, func(e *donburi.Entry) {
			c := countdown.Get(e)
			for c.left -= dt; c.left <= 0; c.left += c.period {
				if c.onFire(); !quiet {
					rang.Publish(w, e.Entity())
				}
			}
		})
		rang.ProcessEvents(w)
	}}
}

func spawn(w donburi.World, t components.TimerData) { systems.StartTimer(w, t) }

func onOwnEntity(w donburi.World, t components.TimerData) {
	components.Timer.SetValue(w.Entry(w.Create(body, components.Timer)), t)
}

func timers(workload load, quiet bool, start func(donburi.World, components.TimerData)) side {
	w, count := newWorld(), new(int)
	onFire := func(donburi.World, components.Firing) { *count++ }
	events.TimerFired.Subscribe(w, onFire)
	workload(func(delay, period time.Duration) {
		start(w, components.TimerData{Delay: delay, Interval: period, Quiet: quiet, OnFire: onFire})
	})
	return frames(w, count)
}

func noneDue(n int) side {
	w := newWorld()
	spread(n)(func(delay, period time.Duration) {
		spawn(w, components.TimerData{Delay: 10_000*time.Hour + delay, Interval: period})
	})
	return frames(w, nil)
}

// churn does what a game does between two frames, and then runs a frame, which is when toki removes
// the entities of stopped timers.
const churn = 1000

func createAndRemove() side {
	w := donburi.NewWorld()
	return side{step: func() {
		for range churn {
			w.Remove(w.Create(components.Timer))
		}
	}}
}

func afterAndStop() side { return afterAndStopIn(newWorld()) }

func afterAndStopIn(w donburi.World) side {
	fn := func() {}
	return side{step: func() {
		for range churn {
			systems.After(w, time.Second, fn).Stop()
		}
		systems.Advance(w)
	}}
}

// restarting returns the side whose step restarts the next of the first n of 10,000 live timers.
func restarting[T any](n int, start func(period time.Duration) T, restart, stop func(T)) side {
	var all []T
	spread(10_000)(func(_, period time.Duration) { all = append(all, start(period)) })
	i := 0
	return side{
		step: func() {
			restart(all[i])
			if i++; i == n {
				i = 0
			}
		},
		close: func() {
			for _, timer := range all {
				stop(timer)
			}
		},
	}
}

func timerResets(n int) side {
	type timer struct {
		*time.Timer
		period time.Duration
	}
	return restarting(n, func(period time.Duration) timer { return timer{time.AfterFunc(period, func() {}), period} },
		func(t timer) { t.Reset(t.period) }, func(t timer) { t.Stop() })
}

func restarts(n int) side {
	w := newWorld()
	return restarting(n, func(period time.Duration) *components.TimerData { return systems.After(w, period, func() {}) },
		(*components.TimerData).Restart, (*components.TimerData).Stop)
}
