package systems

import (
	"math"

	"github.com/toki/toki/internal/core"
)

// Complete implements core.TimerDriver.
func (t *timer) Complete() {
	if (t.Ended || t.Status == core.Idle) && !t.Enlist() {
		return
	}
	w := t.World
	t.Halt()
	t.Dormant = false
	if t.Status != core.Completing && w.Chain >= core.PerFrame { // it restarts and completes itself
		t.Status = core.Completing
		t.Schedule(t.Clock.Now)
		return
	}
	t.Status = core.Running
	t.completeFrom(t.Edits)
}

// completeFrom fires period by period, until a callback changes the timer.
func (t *timer) completeFrom(edits uint16) {
	w, returned := t.World, false
	defer func() {
		if !returned {
			w.Owe(func() { t.completeFrom(edits) })
		}
	}()
	for t.Edits == edits && t.periodsLeft() != math.MaxInt && t.Status == core.Running {
		w.Do(func() {
			if !t.current() {
				return
			}
			count := 1
			if t.merge || t.atLimit() {
				count = t.periodsLeft()
			}
			w.Chain++
			t.fire(t.Clock.Now, count)
		})
	}
	returned = true
}
