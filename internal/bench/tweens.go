package main

import (
	"math"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/tanema/gween"
	gweenease "github.com/tanema/gween/ease"
	"github.com/yohamta/donburi"
)

// A slide is so long that none ends while it is being timed.
const (
	slideLength = 10 * time.Hour
	slideTarget = 36_000
)

type float interface{ float32 | float64 }

type slidingData[F float] struct {
	x     F
	tween *gween.Tween // only in the baseline
}

// slideByHand adds n entities to w, and returns a system that updates each one's gween and stores its value.
func slideByHand[F float](w donburi.World, n int, done *tally) (system func()) {
	sliding := donburi.NewComponentType[slidingData[F]]()
	var last *slidingData[F]
	for range n {
		last = sliding.Get(w.Entry(w.Create(sliding)))
		last.tween = gween.New(0, slideTarget, float32(slideLength.Seconds()), gweenease.OutQuad)
	}
	return func() {
		sliding.Each(w, func(e *donburi.Entry) {
			s := sliding.Get(e)
			x, _ := s.tween.Update(1.0 / 60)
			s.x = F(x)
		})
		done.distance = n * int(math.Round(float64(last.x)))
	}
}

// slide adds n entities to w, each of which owns a tween. It returns a system that only notes how far they are.
func slide[F float](w donburi.World, n int, done *tally) (system func()) {
	sliding := donburi.NewComponentType[slidingData[F]]()
	var last *slidingData[F]
	for range n {
		e := w.Create(sliding)
		last = sliding.Get(w.Entry(e))
		systems.Tween(w, tween.To(&last.x, slideTarget, slideLength).Ease(ease.OutQuad)).OwnedBy(e)
	}
	return func() { done.distance = n * int(math.Round(float64(last.x))) }
}

// gweenLoop is the baseline.
func gweenLoop[F float](n int) side {
	done := new(tally)
	return side{done: done, step: slideByHand[F](donburi.NewWorld(), n, done)}
}

func tweens[F float](n int) side {
	w, done := newWorld(), new(tally)
	return frames(w, done, slide[F](w, n, done))
}
