package main

import (
	"testing"
)

// The times mean nothing unless both sides fire as often, which compare checks.
func TestBothSidesDoTheSameWork(t *testing.T) {
	rounds = 1
	for name, sides := range map[string][2]side{
		"spawned":    {countdownLoop(500, false), timers(500, false, spawn)},
		"quiet":      {countdownLoop(500, true), timers(500, true, spawn)},
		"own":        {countdownLoop(500, false), timers(500, false, onOwnEntity)},
		"states":     {animationLoop(500), stateTables(500)},
		"coroutines": {channels(50), coroutines(50)},
	} {
		if _, err := compare(333, sides[0], sides[1]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := compare(333, countdownLoop(500, false), timers(499, false, spawn)); err == nil {
		t.Error("unequal work was not noticed")
	}
}
