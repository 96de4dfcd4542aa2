package timers

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// Due implements lifecycle.Driver: it fires the timer.
func (t *driver) Due(at time.Duration) {
	s := &t.State
	if !t.confirm() {
		return
	}
	if s.Status == timer.Completing {
		t.complete()
		return
	}
	if (t.edited() || t.Data.Times < components.Forever) && !s.Warned {
		t.warn()
	}
	count := 1
	if s.Merging {
		count, _ = s.MergedBy(at)
	} else if t.merges() {
		putOff := t.putOff(at)
		if putOff {
			return
		}
	}
	t.fire(at, count)
}

var errEdited = errors.New("its Phase, Clock, Owner or Key was edited, or a Schedule added or removed, while it ran, " +
	"which has no effect; call Restart after the edit, or use OwnedBy")

func (t *driver) warn() {
	fault := errEdited
	if t.Data.Times < components.Forever {
		fault = timesError(t.Data.Times)
	}
	t.State.Warned = true
	t.all.Calls.Report(fmt.Errorf("toki: the timer on %v: %w", t.Entity, fault))
}

// fire completes up to count periods.
func (t *driver) fire(at time.Duration, count int) {
	if t.key != nil {
		t.rememberUnfired()
	}
	count = t.State.Fire(at, count, t.runningSettings(), t.all.Run.Frame)
	t.announce(at, count)
}

// runningSettings is settingsOf for a timer that has begun, and keeps to the Schedule that it began with.
func (t *driver) runningSettings() timer.Settings {
	settings := settingsOf(t.Data)
	settings.Scheduled = t.State.Calendar != nil
	return settings
}

// What is left to do for a firing.
type firingStage uint8

const (
	toPublish firingStage = iota
	toDespawn
	announced
)

// announce follows a firing of the state. It sets the next deadline, then calls OnFire, and then publishes
// events.TimerFired.
func (t *driver) announce(at time.Duration, count int) {
	all, d, s := t.all, t.Data, &t.State

	// Filled in place and early: copying a struct that was written a moment ago stalls the processor.
	var f components.Firing
	f.Timer, f.Owner, f.Tag, f.Key, f.Data = d, t.Owner, d.Tag, t.keyName(), d.Data
	f.N, f.Count, f.Last, f.At = s.Fired, count, s.Status == timer.Completed, at

	s.FiredIn = all.Run.SystemCalls[t.Phase] + 1
	switch {
	case f.Last:
		t.Cancel()
		t.Release()
		t.reportFaultySchedule()
	case s.ZeroDelay:
		t.ScheduleNextRun()
	default:
		t.Repeat(s.Next)
	}
	t.noteChange()

	outer, left, quiet := s.Firing, toPublish, d.Quiet
	if outer {
		// Complete, inside the timer's own firing: subscribers hear of them in the order they began.
		all.Calls.Soon(t.restOf(f, toPublish, quiet))
		left = announced
	}
	s.Firing = true
	defer func() {
		s.Firing = outer
		if left != announced {
			t.all.Calls.AfterPanic(t.restOf(f, left, quiet))
		}
	}()
	if d.OnFire != nil {
		d.OnFire(all.Game, f)
	}
	if left == announced {
		return
	}
	left = toDespawn
	if !t.isQuiet(quiet) {
		all.fired.Publish(&f)
	}
	left = announced
	if f.Last {
		t.despawnSoon()
	}
}

// isQuiet returns the Quiet setting, or what it was before if a callback has replaced the component.
func (t *driver) isQuiet(before bool) bool {
	if t.Holds() {
		return t.Data.Quiet
	}
	return before
}

// restOf returns a function that does what is left of a firing, for one that cannot be finished in line.
func (t *driver) restOf(f components.Firing, left firingStage, wasQuiet bool) func() {
	return func() {
		if f.Last {
			defer t.despawnSoon()
		}
		if left == toPublish && !t.isQuiet(wasQuiet) {
			t.all.fired.Publish(&f)
		}
	}
}

// despawnSoon lets what the firing emitted be delivered first, also to the owner's own listeners.
func (t *driver) despawnSoon() {
	if !t.Data.Despawn && t.Holds() {
		return
	}
	t.all.Calls.Soon(func() {
		t.confirm() // takes in a copy that the callback wrote back
		if t.State.Status == timer.Completed && t.Holds() && t.Data.Despawn && t.Owner != donburi.Null {
			t.all.Despawn(t.Owner)
		}
	})
}

// complete fires all the periods that are left.
func (t *driver) complete() {
	s := &t.State
	t.halt()
	s.Dormant = false
	s.Status = timer.Running
	s.Follow(t.Data.Schedule)
	t.aim()
	if s.Done() { // its Schedule has no more
		t.carryOn()
	}
	t.completeFrom(s.Edits)
}

// completeFrom fires period by period, until a callback changes the timer.
func (t *driver) completeFrom(edits uint16) {
	calls, s, returned := &t.all.Calls, &t.State, false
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
