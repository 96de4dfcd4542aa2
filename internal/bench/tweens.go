package main

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/toki/toki/components"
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

func slide(x *float64) tween.Step { return tween.To(x, slideTarget, slideLength).Ease(ease.OutQuad) }

type slidingData struct {
	x     float64
	tween *gween.Tween
}

var sliding = donburi.NewComponentType[slidingData]()

// gweenLoop is the baseline: a query that updates each entity's tween, and stores its value.
func gweenLoop(n int) side {
	w, count := donburi.NewWorld(), new(int)
	var last *slidingData
	for range n {
		last = sliding.Get(w.Entry(w.Create(sliding)))
		last.tween = gween.New(0, slideTarget, float32(slideLength.Seconds()), gweenease.OutQuad)
	}
	return side{count: count, step: func() {
		sliding.Each(w, func(e *donburi.Entry) {
			s := sliding.Get(e)
			x, _ := s.tween.Update(1.0 / 60)
			s.x = float64(x)
		})
		*count = n * int(math.Round(last.x))
	}}
}

// tweens moves a float in a component of each of n entities.
func tweens(n int, start func(donburi.World) *float64) side {
	w, count := newWorld(), new(int)
	var last *float64
	for range n {
		last = start(w)
	}
	s := frames(w, count)
	s.step = func() {
		systems.Advance(w)
		*count = n * int(math.Round(*last))
	}
	return s
}

func spawnSlide(w donburi.World) *float64 {
	e := w.Create(sliding)
	x := &sliding.Get(w.Entry(e)).x
	systems.Tween(w, slide(x)).OwnedBy(e)
	return x
}

func slideOnOwnEntity(w donburi.World) *float64 {
	entry := w.Entry(w.Create(sliding, components.Tween))
	x := &sliding.Get(entry).x
	components.Tween.SetValue(entry, components.TweenData{Step: slide(x)})
	return x
}

func waitingTweens(n int) side {
	w, values := newWorld(), make([]float64, n)
	for i := range values {
		systems.Tween(w, tween.Wait(10_000*time.Hour+time.Duration(i)*time.Millisecond), slide(&values[i]))
	}
	systems.Advance(w)
	return frames(w, nil)
}

// tweenSize shows what running tweens cost in memory. The variables are not counted.
func tweenSize() table {
	const n = 100_000
	return table{[]string{"Running tweens of one step", "Bytes each, with step and entity", "Allocations in a frame"}, []row{
		{"100,000 tweens of 10 s, begun in one frame", func() []string {
			values := make([]float64, n)
			before := heap()
			w := newWorld()
			for i := range values {
				systems.Tween(w, tween.To(&values[i], 1, 10*time.Second).Ease(ease.OutQuad))
			}
			systems.Advance(w)
			each := (heap() - before) / n
			return []string{fmt.Sprint(each), fmt.Sprint(testing.AllocsPerRun(200, func() { systems.Advance(w) }))}
		}},
	}}
}

// idleTweens returns a world with n tweens that hold a slot and a variable each, and are paused.
func idleTweens(n int) donburi.World {
	w, values := newWorld(), make([]float64, n)
	all := make([]*components.TweenData, n)
	for i := range all {
		all[i] = systems.Tween(w, slide(&values[i])).InSlot(w.Create(body), "slide")
	}
	systems.Advance(w)
	for _, t := range all {
		t.Pause()
	}
	return w
}

func replacingTweens(others int) side {
	w := idleTweens(others)
	owner, x, y := w.Create(body), 0.0, 0.0
	return side{step: func() {
		systems.Tween(w, slide(&x)).InSlot(owner, "slide")
		systems.Tween(w, tween.To(&y, 1, time.Second/20))
		systems.Advance(w)
	}}
}

func stoppingTweens(n int) side {
	w, values := newWorld(), make([]float64, n)
	return side{step: func() {
		for i := range values {
			systems.Tween(w, slide(&values[i]))
		}
		systems.Advance(w)
		systems.StopTweens(w, systems.All)
		systems.Advance(w)
	}}
}

func staggerOf(n int) tween.Step {
	values, steps := make([]float64, n), make([]tween.Step, n)
	for i := range steps {
		steps[i] = tween.To(&values[i], 1, time.Second)
	}
	return tween.Stagger(time.Microsecond, steps...)
}

func playingStagger(n int) side {
	w, step := newWorld(), staggerOf(n)
	return side{step: func() {
		systems.Tween(w, step)
		for range 4 {
			systems.AdvanceBy(w, time.Second/2)
		}
	}}
}

func steeringTween(step tween.Step) side {
	t := systems.Tween(newWorld(), step)
	return side{step: func() {
		t.Restart()
		t.Seek(step.Length() - time.Second/2)
		t.Reverse()
		t.Seek(time.Second / 2)
	}}
}

func steeringStagger(n int) side { return steeringTween(staggerOf(n)) }

func steeringLaps(n int) side { return steeringTween(tween.To(new(float64), 1, time.Second).Repeat(n)) }
