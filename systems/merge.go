package systems

import (
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/ticks"
)

// A firing that stands for several periods comes at the last of them, so that time never runs
// backwards in a run. Until then the timer is gathering: its Mark stays at the first.

// atLimit reports whether the next firing is the last that the timer has in this frame.
func (t *timer) atLimit() bool { return t.frame == t.World.Frame && t.inFrame >= core.PerFrame-1 }

// gather puts the firing off to the last period that is due. It reports false if this is that period.
func (t *timer) gather(at time.Duration) bool {
	interval, horizon := t.interval(), t.Clock.Limit
	if interval == 0 {
		return false
	}
	if t.atLimit() {
		horizon = t.Clock.Horizon(t.Phase)
	}
	more := min(int64(ticks.Sub(horizon, at)/interval), int64(t.periodsLeft()-1))
	if more > 0 {
		t.Gathering, t.Mark, t.Period = true, at, interval
		t.Repeat(at + time.Duration(more)*interval)
	}
	return more > 0
}

// periodsBy returns how many periods a gathering timer has completed by a time.
func (t *timer) periodsBy(at time.Duration) int {
	return ticks.Count(1, int64(ticks.Sub(at, t.Mark)/t.Period))
}

// CatchUp implements core.TimerDriver.
func (t *timer) CatchUp() {
	last, _ := t.Scheduled()
	if before := min(t.Clock.Now, last) - 1; before >= t.Mark {
		t.World.Do(func() {
			if t.current() {
				t.fire(before-ticks.Sub(before, t.Mark)%t.Period, t.periodsBy(before))
			}
		})
	}
}
