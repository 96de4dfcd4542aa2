package systems

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/timer"
	"github.com/yohamta/donburi"
)

// Due implements lifecycle.Driver: it fires the timer.
func (t *timerDriver) Due(at time.Duration) {
	s := &t.State
	if !t.current() {
		return
	}
	if s.Status == timer.Completing {
		t.complete()
		return
	}
	if (t.edited() || t.Data.Times < components.Forever) && !s.Warned {
		t.warn()
	}
	switch {
	case s.Merging:
		count, _ := s.MergedBy(at)
		t.fire(at, count)
	case !t.merges() || !t.putOff(at):
		t.fire(at, 1)
	}
}

var errEdited = errors.New("its Phase, Clock, Owner or Key was edited, or a Schedule added or removed, while it ran, " +
	"which has no effect; call Restart after the edit, or use OwnedBy")

func (t *timerDriver) warn() {
	fault := errEdited
	if t.Data.Times < components.Forever {
		fault = timesError(t.Data.Times)
	}
	t.State.Warned = true
	t.rt.Calls.Report(fmt.Errorf("toki: the timer on %v: %w", t.Entity, fault))
}

// fire completes up to count periods. It updates the timer, then calls OnFire, then publishes.
func (t *timerDriver) fire(at time.Duration, count int) {
	rt, d, s := t.rt, t.Data, &t.State
	if t.key != nil {
		t.rememberUnfired()
	}
	// Filled in place and early: copying a struct that was written a moment ago stalls the processor.
	var f components.Firing
	f.Timer, f.Owner, f.At = d, t.Owner, at
	f.Tag, f.Key, f.Data = d.Tag, t.keyName(), d.Data
	f.Count = s.Fire(at, count, t.runningSettings(), rt.Run.Frame)
	s.FiredIn = rt.Run.Calls[t.Phase] + 1
	f.N = s.Fired
	f.Last = s.Status == timer.Completed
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
	t.announce(&f)
}

// runningSettings is settingsOf for a timer that has begun, and keeps to the Schedule that it began with.
func (t *timerDriver) runningSettings() timer.Settings {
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

// announce calls OnFire, and then publishes the firing.
func (t *timerDriver) announce(f *components.Firing) {
	timers, d := &t.rt.timers, t.Data
	outer, left, quiet := timers.firing, toPublish, d.Quiet
	if outer == t {
		// Complete, inside the timer's own firing: subscribers hear of them in the order they began.
		t.rt.Calls.Soon(t.restOf(*f, toPublish))
		left = announced
	}
	timers.firing = t
	defer func() {
		timers.firing = outer
		if left != announced {
			t.rt.Calls.AfterPanic(t.restOf(*f, left))
		}
	}()
	if d.OnFire != nil {
		d.OnFire(t.rt.Game, *f)
	}
	if left == announced {
		return
	}
	if t.Holds() {
		quiet = t.Data.Quiet
	}
	left = toDespawn
	if !quiet {
		timers.fired.Publish(f)
	}
	left = announced
	if f.Last {
		t.despawnSoon()
	}
}

// restOf returns a function that does what is left of a firing, for one that cannot be finished in line.
func (t *timerDriver) restOf(f components.Firing, left firingStage) func() {
	return func() {
		if f.Last {
			defer t.despawnSoon()
		}
		if left == toPublish && !f.Timer.Quiet {
			t.rt.timers.fired.Publish(&f)
		}
	}
}

// despawnSoon lets what the firing emitted be delivered first, also to the owner's own listeners.
func (t *timerDriver) despawnSoon() {
	if !t.Data.Despawn && t.Holds() {
		return
	}
	t.rt.Calls.Soon(func() {
		t.current() // takes in a copy that the callback wrote back
		if t.State.Status == timer.Completed && t.Holds() && t.Data.Despawn && t.Owner != donburi.Null {
			t.rt.Despawn(t.Owner)
		}
	})
}
