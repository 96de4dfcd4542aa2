package main

import (
	"testing"
)

// The times mean nothing unless both sides fire as often.
func TestBothSidesDoTheSameWork(t *testing.T) {
	for name, sides := range map[string][2]side{
		"spawned":    {countdownLoop(spread(500), false), timers(spread(500), false, spawn)},
		"quiet":      {countdownLoop(spread(500), true), timers(spread(500), true, spawn)},
		"own":        {countdownLoop(spread(500), false), timers(spread(500), false, onOwnEntity)},
		"states":     {animationLoop(500), stateTables(500)},
		"tweens":     {gweenLoop(50), tweens(50, spawnSlide)},
		"own tweens": {gweenLoop(50), tweens(50, slideOnOwnEntity)},
		"coroutines": {channels(50), coroutines(50)},
	} {
		if err := sameWork(333, sides[0], sides[1]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := sameWork(333, countdownLoop(spread(500), false), timers(spread(499), false, spawn)); err == nil {
		t.Error("unequal work was not noticed")
	}
}
