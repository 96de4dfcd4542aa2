package main

import (
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

var walk = []components.State{{
	Name: "walk", Length: time.Second, Mode: components.PlayLoop,
	Frames: []components.Frame{{Name: "left", At: 0.25}, {Name: "right", At: 0.75}},
}}

// staggered calls add with n places in a lap, so that the walkers are not in step.
func staggered(n int, add func(at time.Duration)) {
	random := rand.New(rand.NewPCG(3, 4))
	for range n {
		add(time.Duration(random.IntN(1000)) * time.Millisecond)
	}
}

type animationData struct {
	state   *components.State
	at      time.Duration
	onFrame func(name string)
}

var animation = donburi.NewComponentType[animationData]()

// animationLoop is the baseline: a query that moves every playhead and looks for the frames it passed.
func animationLoop(n int) side {
	w, count, next := donburi.NewWorld(), new(int), exactFrames()
	onFrame := func(string) { *count++ }
	staggered(n, func(at time.Duration) {
		animation.SetValue(w.Entry(w.Create(body, animation)), animationData{&walk[0], at, onFrame})
	})
	return side{count: count, step: func() {
		dt := next()
		animation.Each(w, func(e *donburi.Entry) {
			a := animation.Get(e)
			from := a.at
			a.at += dt
			for i := range a.state.Frames {
				f := &a.state.Frames[i]
				if at := time.Duration(f.At * float64(a.state.Length)); from < at && at <= a.at {
					a.onFrame(f.Name)
				}
			}
			if a.at >= a.state.Length {
				a.at -= a.state.Length
			}
		})
	}}
}

func stateTables(n int) side {
	w, count := newWorld(), new(int)
	onEvent := func(_ donburi.World, e components.StateEvent) {
		if e.Kind == components.FrameReached {
			*count++
		}
	}
	staggered(n, func(at time.Duration) {
		s := components.StateEvents.Get(w.Entry(w.Create(body, components.StateEvents)))
		*s = components.StateEventsData{States: walk, Quiet: true, OnEvent: onEvent}
		s.Seek(at.Seconds())
	})
	return frames(w, count)
}
