package timer

import (
	"time"

	"github.com/toki/toki/internal/steer"
)

// The calls that steer a timer.
const (
	Start steer.Op = iota // also resumes
	Restart
	Reset
	Stop
	Complete
	Pause
	Resume
	SetRemaining // to Time
	RunAgain     // from the top, with Time as the first period
	Load         // Value, a Saved
	CheckLoad    // changes nothing; the driver sets Value, an *error, if the timer cannot take progress
)

// Begins reports whether a call would run the timer from the top, with its settings read anew.
func (s *State) Begins(op steer.Op) bool {
	return op == Restart || op == RunAgain || op == Load || op == Start && !s.UnderWay() || op == Start && s.Status == Completing
}

// Apply carries out a call, and reports whether it changed anything. If so, the timer is left halted.
func (s *State) Apply(call *steer.Call, settings Settings, now time.Duration) bool {
	if !s.heeds(call.Op, settings) {
		return false
	}
	s.Halt(now)
	s.shutDownIn = 0
	switch call.Op {
	case Start, Resume:
		if s.Status != Paused {
			s.begin(s.Status == Idle && s.Armed)
		}
		s.Status = Running
	case Restart:
		s.Afresh = true
		s.begin(false)
	case RunAgain:
		s.Afresh = true
		s.arm(call.Time)
		s.Interval = settings.Interval
		s.leaveCalendar()
		s.begin(true)
	case Reset:
		s.Progress = Progress{Status: Idle, Afresh: true, Calendar: s.Calendar} // which knows the last firing
	case Stop:
		s.Status = Stopped
	case Complete:
		s.Status = Completing
	case Pause:
		s.Status = Paused
	case SetRemaining:
		s.setRemaining(call.Time, settings)
	case Load:
		s.load(call.Value.(Saved), settings)
	}
	return true
}

// heeds reports whether a call has any effect in the timer's present status.
func (s *State) heeds(op steer.Op, settings Settings) bool {
	switch op {
	case Start:
		return s.Status != Running
	case Stop:
		return s.Status != Stopped && s.Status != Completed
	case Complete:
		return !s.Done() && settings.Total() != Forever
	case Pause:
		return s.Status == Running
	case Resume:
		return s.Status == Paused
	case SetRemaining:
		return !s.Done()
	}
	return true
}

// begin runs the timer with no firings made. With armed, its first period has been chosen already.
func (s *State) begin(armed bool) {
	s.Status = Running
	s.Fired = 0
	s.Dormant = false
	s.Armed = armed
}

func (s *State) setRemaining(d time.Duration, settings Settings) {
	s.ArmFirst(settings)
	period := s.Period
	if settings.Interval != s.Interval && !s.inOwnDelay(settings) {
		s.Interval = settings.Interval
		period = s.interval(settings)
	}
	s.arm(d)
	s.Period = max(s.Period, period)
	s.Afresh = true
	s.leaveCalendar()
}

// inOwnDelay reports whether the current period is a Delay that was given beside an Interval, so that
// an edit of the Interval does not concern it.
func (s *State) inOwnDelay(settings Settings) bool {
	return s.Fired == 0 && settings.Delay != 0 && s.Interval != 0
}
