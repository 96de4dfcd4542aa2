package main

import (
	"fmt"
	"time"

	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// side is one of two ways to do the same work.
type side struct {
	step  func()
	done  *tally // optional
	close func() // optional
}

// tally is what a side has done. It must come out the same on both sides of a row.
type tally struct {
	calls, events int // callbacks called, and events delivered
	cels          int // the sum of the pictures that were read
	shots         int // cooldowns that were ready when tried
	distance      int // how far the tweens have gone, roughly
}

func (s side) run(steps int) {
	for range steps {
		s.step()
	}
}

func (s side) end() {
	if s.close != nil {
		s.close()
	}
}

// sameWork takes some steps on both sides, and returns an error unless they did the same.
func sameWork(baseline, toki side) error {
	const steps = 200
	baseline.run(steps)
	toki.run(steps)
	if *baseline.done != *toki.done || *toki.done == (tally{}) {
		return fmt.Errorf("the two sides did not do the same work: %+v and %+v", *baseline.done, *toki.done)
	}
	return nil
}

// body stands for the rest of one of the game's entities.
var body = donburi.NewComponentType[[2]float64]()

func newWorld() donburi.World {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	return w
}

// frames returns the side whose step is a frame of w, and then the game's own systems.
func frames(w donburi.World, done *tally, then ...func()) side {
	return side{
		step: func() {
			systems.Advance(w)
			for _, system := range then {
				system()
			}
		},
		done:  done,
		close: func() { check(systems.Shutdown(w)) },
	}
}

// exactFrames returns frame lengths that add up as toki's do, so that both sides fire alike.
func exactFrames() func() time.Duration {
	var n time.Duration
	return func() time.Duration {
		n++
		return n*time.Second/60 - (n-1)*time.Second/60
	}
}
