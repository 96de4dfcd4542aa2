package timers

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/dispatch"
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
	"which has no effect; call Restart after the edit, or use OwnedBy or OnClock")

func (t *driver) warn() {
	fault := errEdited
	if t.Data.Times < components.Forever {
		fault = timesError(t.Data.Times)
	}
	t.State.Warned = true
	t.all.Calls.Report(fmt.Errorf("toki: the timer on %v: %w", t.Entity, fault))
}

// fire completes up to count periods, sets the next deadline, and tells the game.
func (t *driver) fire(at time.Duration, count int) {
	all, d, s := t.all, t.Data, &t.State
	if t.key != nil {
		t.rememberUnfired()
	}
	count = s.Fire(at, count, t.runningSettings(), all.Run.Frame)
	s.FiredIn = all.Run.SystemCalls[t.Phase] + 1
	event := components.Firing{
		Timer: d, Owner: t.Owner, Tag: d.Tag, Key: t.keyName(), Data: d.Data,
		N: s.Fired, Count: count, Last: s.Status == timer.Completed, At: at,
	}
	switch {
	case event.Last:
		t.Cancel()
		t.Release()
		t.reportFaultySchedule()
	case s.ZeroDelay:
		t.ScheduleNextRun()
	default:
		t.Repeat(s.Next)
	}
	t.noteChange()
	dispatch.Take(&all.Calls, firing{t, event, d.Quiet, s.Firing})
}

// firing is the game being told of one.
type firing struct {
	t      *driver
	event  components.Firing
	quiet  bool
	nested bool // it comes from Complete, inside another firing of this timer
}

// Step implements dispatch.Steps.
func (f firing) Step(n int) bool {
	t := f.t
	switch n {
	case 0:
		t.State.Firing = true
		if f.nested && !f.quiet {
			t.publishSoon(f.event) // so that subscribers hear of the firings in the order they began
		}
		if t.Data.OnFire != nil {
			t.Data.OnFire(t.all.Game, f.event)
		}
	case 1:
		if !f.nested && !f.quiet {
			t.all.fired.Publish(f.event)
		}
	case 2:
		t.State.Firing = f.nested
		if f.event.Last {
			t.despawnSoon()
		}
	}
	return n < 2
}

func (t *driver) publishSoon(event components.Firing) {
	t.all.Calls.Soon(func() { t.all.fired.Publish(event) })
}

// runningSettings is settingsOf for a timer that has begun, and keeps to the Schedule that it began with.
func (t *driver) runningSettings() timer.Settings {
	settings := settingsOf(t.Data)
	settings.Scheduled = t.State.Calendar != nil
	return settings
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
	dispatch.Take(&t.all.Calls, completion{t, s.Edits})
}

// completion fires a timer period by period, until a callback changes it.
type completion struct {
	t     *driver
	edits uint16
}

// Step implements dispatch.Steps.
func (c completion) Step(int) bool {
	t, s := c.t, &c.t.State
	if s.Edits != c.edits || s.Status != timer.Running || settingsOf(t.Data).Total() == timer.Forever {
		return false
	}
	t.all.Calls.Do(func() {
		if !t.confirm() {
			return
		}
		count := 1
		if t.merges() {
			count = s.PeriodsLeft(settingsOf(t.Data))
		}
		t.all.Calls.Chain++
		t.fire(t.Now(), count)
	})
	return true
}
