package systems

import (
	"time"
)

// merges reports whether the timer's next firing stands for all the periods that are due.
func (t *timerDriver) merges() bool { return t.State.Merge || t.State.AtLimit(t.rt.Run.Frame) }

// putOff moves a firing to the last period that is due. It reports false if this is that period.
func (t *timerDriver) putOff(at time.Duration) bool {
	_, horizon := t.Clock.Time.Run()
	if t.State.AtLimit(t.rt.Run.Frame) {
		horizon = t.Clock.Time.Horizon(t.Phase)
	}
	last, merging := t.State.MergeUntil(at, horizon, settingsOf(t.Data))
	if merging {
		t.Repeat(last)
	}
	return merging
}

// fireMerged fires the periods that a merging timer has completed before now.
func (t *timerDriver) fireMerged() {
	last, _ := t.Scheduled()
	before := min(t.Now(), last) - 1
	if before < t.State.Next {
		return
	}
	t.rt.Calls.Do(func() {
		if t.current() {
			count, at := t.State.MergedBy(before)
			t.fire(at, count)
		}
	})
}
