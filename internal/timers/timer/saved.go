package timer

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Saved is a timer's progress, halted, as it comes out of a save.
type Saved struct {
	Progress
	Date clock.Date // when it was halted; zero if that is not known, or is of no account on its clock
}

// ShutDown stops a halted timer in such a way that it is still saved as it was.
func (p *Progress) ShutDown() {
	p.shutDownIn = p.Status + 1
	p.Status = Stopped
}

// BeforeShutdown returns the progress as it was before ShutDown, and whether that was called.
func (p Progress) BeforeShutdown() (Progress, bool) {
	if p.shutDownIn == 0 {
		return p, false
	}
	p.Status = p.shutDownIn - 1
	p.shutDownIn = 0
	return p, true
}

// Charge is for a timer on Wall that was Loaded, and takes off the time that it was away.
func (p *Progress) Charge(away, now time.Duration, wall Reading) {
	p.Next = ticks.Sub(p.Next, away)
	p.ZeroDelay = p.ZeroDelay && p.Next >= 0 // after time away it is overdue, like any other
	if p.Status == Running {
		// The clock may show a time long before the reading, as it does inside a deadline.
		p.Next = ticks.Add(p.Next, ticks.Sub(wall.Time, now))
	}
}
