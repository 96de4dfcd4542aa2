package timer

import (
	"time"

	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
)

// Saved is a timer's progress, halted, as it comes out of a save. It is the Value of a call of Load.
type Saved struct {
	Progress
	Date time.Time // when it was halted; zero if that is not known, or is of no account on its clock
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

// Charge is for the calls of a timer on Wall. If call loads a running timer, it takes off the time
// that has passed since the save. A step backwards is no time passing.
func Charge(call steer.Call, now time.Duration, wall Reading) steer.Call {
	saved, ok := call.Value.(Saved)
	if !ok || saved.Date.IsZero() || saved.Status != Running {
		return call
	}
	left := ticks.Sub(saved.Next, max(wall.Date.Sub(saved.Date), 0))
	saved.ZeroDelay = saved.ZeroDelay && left >= 0 // after time away it is overdue, like any other
	// The clock may show a time long before the reading, as it does inside a deadline.
	saved.Next = ticks.Add(left, ticks.Sub(wall.Time, now))
	call.Value = Saved{Progress: saved.Progress}
	return call
}

func (s *State) load(saved Saved, settings Settings) {
	dormant := s.Dormant
	s.Progress = saved.Progress
	s.Interval = settings.Interval
	s.Dormant = dormant
	s.Afresh = true
	if s.Status == Completing && settings.Total() == Forever { // these settings have no end to complete
		s.Status = Running
	}
}
