// Package timer is the state of a timer, and the rules by which it counts, fires and is
// steered. Each function is told the time; none knows of a world, a queue or a callback.
package timer

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Forever, as Times, makes a timer endless.
const Forever = -1

// Settings is the fields of components.TimerData that say when a timer fires.
type Settings struct {
	Delay, Interval   time.Duration
	Times             int
	Immediate, Manual bool
	Scheduled         bool // it has a Schedule
}

// Total returns how many firings the timer makes, or Forever.
func (s Settings) Total() int {
	switch {
	case s.Times != 0:
		return s.Times
	case s.Interval != 0 || s.Scheduled:
		return Forever
	}
	return 1
}

func (s Settings) firstPeriod() time.Duration {
	if s.Delay != 0 {
		return s.Delay
	}
	return s.Interval
}

// Status is where a timer is in its life.
type Status uint8

const (
	Idle Status = iota
	Running
	Paused
	Stopped
	Completing // Complete was called where it could not fire, and its firings come with the deadline
	Completed
)

// Progress is how far a timer has come. It is the part of the state that is saved, or handed from
// one timer to another.
type Progress struct {
	Next   time.Duration // the time of the next firing while Counting, and otherwise the time left to it
	Period time.Duration // the length of the current period
	Fired  int           // periods completed

	Interval time.Duration // the setting, as it was when the current period was chosen
	Calendar *Calendar     `checkpoint:"keep"` // nil unless it follows a Schedule

	Status    Status
	Armed     bool // Next and Period are set; otherwise the first period is still to be read
	Counting  bool
	ZeroDelay bool // the period ends in the next run, whenever that is
	Dormant   bool // loaded from a save, and not to fire until woken
	Afresh    bool // restarted or set on purpose, so that saved progress does not apply

	// Merging says that the timer's deadline is later than Next, and stands for all the periods
	// between. A firing for several periods comes at the last, so that time never runs backwards.
	Merging bool

	// These two are what methods leave for the driver, which clears them.
	Anew   bool        // it runs from the top, so its settings are to be read again
	Loaded *clock.Date `checkpoint:"keep"` // it was loaded; not zero if it has been counting since that date

	shutDownIn Status // one more than the Status in which Shutdown stopped it, or 0
}

// State is one timer.
type State struct {
	Progress
	Delay   time.Duration // the setting, as it was at the start
	Firings ticks.Tally   `checkpoint:"nosum"` // in this frame
	FiredIn uint32        `checkpoint:"nosum"` // the call of its system in which it last fired, from 1; 0 if it has not
	Edits   uint16        `checkpoint:"nosum"` // counts changes other than a period's end, which interrupt Complete
	Merge   bool          // the setting, as it was at the start
	Firing  bool          // transient: a firing is being delivered
	Warned  bool          `checkpoint:"nosum"` // an edit that needs a restart has been reported
}

// Fresh returns the progress of a timer that has only just been given its settings.
func Fresh(s Settings) Progress {
	if s.Manual {
		return Progress{Status: Idle}
	}
	return Progress{Status: Running}
}

// Done reports whether the timer is stopped or completed.
func (p *Progress) Done() bool { return p.Status >= Stopped }

// UnderWay reports whether the timer has firings to come.
func (p *Progress) UnderWay() bool {
	return p.Status == Running || p.Status == Paused || p.Status == Completing
}

// Left returns the time to the next firing, which is negative if that is overdue.
func (p *Progress) Left(now time.Duration) time.Duration {
	switch {
	case !p.Counting:
		return p.Next
	case p.ZeroDelay:
		return 0
	}
	return ticks.Sub(p.Next, now)
}

// Halted returns the progress as it would be if the count were stopped now.
func (p Progress) Halted(now time.Duration) Progress {
	p.Next = p.Left(now)
	p.Counting = false
	p.Merging = false
	return p
}

// Halt stops the count, so that the progress can be changed. Count takes it up again.
func (s *State) Halt(now time.Duration) {
	s.Next = s.Left(now)
	s.Counting = false
	s.Merging = false
	s.Edits++
}

// Count lets a halted timer count on from now, if it is running. A dormant one counts only on a
// clock that charges it for time away.
func (p *Progress) Count(now time.Duration, charged bool) {
	if p.Status == Running && p.Armed && !p.Counting && (!p.Dormant || charged) {
		p.Next = ticks.Add(now, p.Next)
		p.Counting = true
	}
}

// ArmFirst gives a halted timer its first period, unless it has one or is to get it from Aim.
func (p *Progress) ArmFirst(s Settings) {
	if p.Armed || s.Scheduled && !s.Immediate {
		return
	}
	p.Interval = s.Interval
	if !s.Immediate {
		p.arm(s.firstPeriod())
		return
	}
	p.arm(0)
	p.ZeroDelay = false
	p.leaveCalendar()
}

func (p *Progress) arm(period time.Duration) {
	p.Armed = true
	p.ZeroDelay = period <= 0
	p.Period = max(period, 0)
	p.Next = p.Period
}
