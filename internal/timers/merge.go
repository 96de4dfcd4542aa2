package timers

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// merges reports whether the timer's next firing stands for several periods, if they are due.
func (t *driver) merges() bool { return t.State.Merge || t.State.AtLimit(t.all.Run.Frame) }

// putOff moves a firing to the last period that it can stand for. It reports false if this is that period.
func (t *driver) putOff(at time.Duration) bool {
	var end time.Duration
	switch {
	case !t.State.AtLimit(t.all.Run.Frame):
		_, end = t.Clock.Time.Run()
	case t.State.Merge:
		end = t.Clock.Time.Horizon(t.Phase)
	default:
		end = t.lumpEnd(at)
	}
	last, merging := t.State.MergeUntil(at, end, t.runningSettings())
	if merging {
		t.Repeat(last)
	}
	return merging
}

// lumpEnd returns the latest time that a lump which begins at a time may reach. Package timer says why.
func (t *driver) lumpEnd(at time.Duration) time.Duration {
	c, crowd, frame := t.Clock.Time, &t.all.crowd, t.all.Run.Frame
	if t.State.ReachesLimit(frame) {
		crowd.Join(frame)
	}
	horizon := c.Horizon(t.Phase)
	span := crowd.LeastSpan(c.ID, ticks.Sub(horizon, min(at, c.FrameStart())))
	next, other := t.FirstDeadline()
	if other == nil {
		return horizon
	}
	// A period that ends together with the other deadline comes after it, and so is no part of this lump.
	// A Merge timer has no exact place among the periods of others, and is not worth that extra call.
	if o, ok := other.(*driver); !ok || !o.State.Merge {
		next = ticks.Sub(next, 1)
	}
	return min(max(next, ticks.Add(at, span-1)), horizon)
}

// fireMerged fires the periods that a merging timer has completed before now.
func (t *driver) fireMerged() {
	last, _ := t.Scheduled()
	before := min(t.Now(), last) - 1
	if before < t.State.Next {
		return
	}
	t.all.Calls.Do(func() {
		if t.confirm() {
			count, at := t.State.MergedBy(before)
			t.fire(at, count)
		}
	})
}
