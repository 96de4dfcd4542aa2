package systems

import (
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timer"
)

// complete fires all the periods that are left.
func (t *timerDriver) complete() {
	s := &t.State
	if t.Ended || s.Status == timer.Idle {
		if !t.prepare() {
			return
		}
	}
	t.halt()
	s.Dormant = false
	if s.Status != timer.Completing && t.rt.Calls.Chain >= ticks.PerFrame { // it restarts and completes itself
		s.Status = timer.Completing
		t.carryOn()
		return
	}
	s.Status = timer.Running
	s.Follow(t.Data.Schedule)
	t.aim()
	if s.Done() { // its Schedule has no more
		t.carryOn()
	}
	t.completeFrom(s.Edits)
}

// completeFrom fires period by period, until a callback changes the timer.
func (t *timerDriver) completeFrom(edits uint16) {
	calls, s, returned := &t.rt.Calls, &t.State, false
	defer func() {
		if !returned {
			calls.AfterPanic(func() { t.completeFrom(edits) })
		}
	}()
	for s.Edits == edits && s.Status == timer.Running && settingsOf(t.Data).Total() != timer.Forever {
		calls.Do(func() {
			if !t.confirm() {
				return
			}
			count := 1
			if t.merges() {
				count = s.PeriodsLeft(settingsOf(t.Data))
			}
			calls.Chain++
			t.fire(t.Now(), count)
		})
	}
	returned = true
}
