package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// growth times the whole life of 1,000 things, and of 10,000: starting them in a new world, ten frames of a
// tenth of a second, and removing their entities. The second should take about ten times as long as the first.
// start is given a new entity to own each.
func growth(b *testing.B, start func(w donburi.World, owner *donburi.Entry, delay time.Duration)) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			delays := staggered(n)
			for b.Loop() {
				w := newWorld()
				owners := w.CreateMany(n, body)
				for i, owner := range owners {
					start(w, w.Entry(owner), 1+delays[i])
				}
				for range 10 {
					systems.AdvanceBy(w, time.Second/10)
				}
				for _, owner := range owners {
					w.Remove(owner)
				}
				systems.Advance(w)
				check(systems.Shutdown(w))
			}
		})
	}
}

func BenchmarkTimers(b *testing.B) {
	growth(b, func(w donburi.World, owner *donburi.Entry, delay time.Duration) {
		systems.Every(w, time.Second/2+delay, func() {}).OwnedBy(owner.Entity())
	})
}

func BenchmarkTables(b *testing.B) {
	table := walker(new(tally))
	growth(b, func(_ donburi.World, owner *donburi.Entry, delay time.Duration) {
		owner.AddComponent(components.StateEvents)
		startWalking(components.StateEvents.Get(owner), table, delay)
	})
}

func BenchmarkTweens(b *testing.B) {
	growth(b, func(w donburi.World, owner *donburi.Entry, delay time.Duration) {
		systems.Tween(w, tween.To(&body.Get(owner)[0], 1, 2*delay)).OwnedBy(owner.Entity())
	})
}

func BenchmarkCoroutines(b *testing.B) {
	growth(b, func(w donburi.World, owner *donburi.Entry, delay time.Duration) {
		systems.Go(w, func(co *components.Co) {
			for {
				co.Wait(time.Second/2 + delay)
			}
		}).OwnedBy(owner.Entity())
	})
}

func BenchmarkListeners(b *testing.B) {
	growth(b, func(w donburi.World, owner *donburi.Entry, _ time.Duration) {
		systems.OnUpdate(w, func(time.Duration) {}).OwnedBy(owner.Entity())
	})
}

func BenchmarkClocks(b *testing.B) {
	growth(b, func(w donburi.World, owner *donburi.Entry, delay time.Duration) {
		clock := systems.NewClock(w, components.Scaled).OwnedBy(owner.Entity())
		spawn(w, components.TimerData{Delay: 2 * delay, Clock: clock.ID()})
	})
}
