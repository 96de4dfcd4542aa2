package timer

import (
	"cmp"
	"time"

	"github.com/toki/toki/internal/clock"
)

// The methods of a timer, on its halted progress. Those that can have no effect report whether they had one.

// Driver is what runs a live timer. Unlike the other kinds it can refuse a method, so it is handed the
// progress that the method has led to.
type Driver interface {
	// Adopt goes on from halted progress, unless the timer cannot run.
	Adopt(Progress)
	// Move goes on from halted progress on the clock with that ID.
	Move(clock uint64, p Progress)
	// CheckLoad returns why the timer could not run with loaded progress, or nil.
	CheckLoad() error
}

// Start resumes a paused timer, and runs an idle or done one from the top.
func (p *Progress) Start() bool {
	switch p.Status {
	case Running:
		return false
	case Paused:
		return p.Resume()
	}
	p.begin(p.Status == Idle && p.Armed)
	return true
}

// Restart runs the timer from the top.
func (p *Progress) Restart() {
	p.Afresh = true
	p.begin(false)
}

// RunAgain is Restart with a first period of its own.
func (p *Progress) RunAgain(d time.Duration, settings Settings) {
	p.Afresh = true
	p.arm(d)
	p.Interval = settings.Interval
	p.leaveCalendar()
	p.begin(true)
}

// Reset makes the timer idle. It keeps its Calendar, which knows the last firing.
func (p *Progress) Reset() { *p = Progress{Status: Idle, Afresh: true, Calendar: p.Calendar} }

// Stop ends a timer that has firings to come.
func (p *Progress) Stop() {
	if p.Status != Stopped && p.Status != Completed {
		p.Status = Stopped
	}
}

// Complete has all the firings that are left come at once.
func (p *Progress) Complete() bool {
	if p.Done() {
		return false
	}
	p.Anew = p.Anew || p.Status == Idle
	p.Status = Completing
	return true
}

// Pause holds a running timer.
func (p *Progress) Pause() bool { return p.turn(Running, Paused) }

// Resume undoes Pause.
func (p *Progress) Resume() bool { return p.turn(Paused, Running) }

func (p *Progress) turn(from, to Status) bool {
	if p.Status != from {
		return false
	}
	p.Status = to
	return true
}

// SetRemaining sets the time to the next firing.
func (p *Progress) SetRemaining(d time.Duration, settings Settings) bool {
	if p.Done() {
		return false
	}
	p.ArmFirst(settings)
	period := p.Period
	// An edit of the Interval does not concern a Delay that was given beside one.
	inOwnDelay := p.Fired == 0 && settings.Delay != 0 && p.Interval != 0
	if settings.Interval != p.Interval && !inOwnDelay {
		p.Interval = settings.Interval
		period = max(cmp.Or(settings.Interval, settings.Delay), 0)
	}
	p.arm(d)
	p.Period = max(p.Period, period)
	p.Afresh = true
	p.Loaded = nil
	p.leaveCalendar()
	return true
}

// Load replaces the progress.
func (p *Progress) Load(saved Saved, settings Settings) {
	dormant := p.Dormant
	*p = saved.Progress
	p.Interval = settings.Interval
	p.Dormant = dormant
	p.Afresh = true
	p.Anew = true
	p.Loaded = new(clock.Date)
	if p.Status == Running {
		*p.Loaded = saved.Date
	}
	if p.Status == Completing && settings.Total() == Forever { // these settings have no end to complete
		p.Status = Running
	}
}

// begin runs the timer with no firings made. With armed, its first period has been chosen already.
func (p *Progress) begin(armed bool) {
	p.Status = Running
	p.Fired = 0
	p.Dormant = false
	p.Armed = armed
	p.Anew = true
	p.Loaded = nil
	p.shutDownIn = 0
}
