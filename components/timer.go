package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// Timer is the component type of TimerData.
var Timer = donburi.NewComponentType[TimerData]()

// Forever, as Times, makes a timer endless.
const Forever = -1

type timerHolder = lifecycle.Holder[TimerData, timer.State]

// TimerData is a timer. It runs as the Timer component, or as a field of any other.
// The pointer that Timer.Get or a helper returns is its handle, and stays safe for good.
// To its getters, a nil timer is one that was stopped before it began.
//
// Interval and Times are read at each firing, before the callback; OnFire, Tag, Data, Keep, Despawn
// and Quiet when they are used; the rest when the timer starts. A period of zero or less is due in
// the next run of the timer's phase.
//
// Past 999 firings in one frame, as after hours away, a timer fires in lumps, with the number of
// periods in Count. A lump or a merged firing comes at the time of its last period. If another callback
// stops or changes the timer before that, the periods that were already due fire first, inside that call.
type TimerData struct {
	timerHolder `toki:"progress"`

	Delay    time.Duration // before the first firing; 0 means Interval
	Interval time.Duration // between firings; 0 means Delay
	Times    int           // firings in all; 0 means Forever with an Interval, else once
	Clock    ClockID
	Owner    donburi.Entity // the timer ends with it; by default, the game's entity that it is on
	Key      string         // a unique name; a timer with one is saved
	Tag      string         // a group name
	Data     any
	OnFire   func(w donburi.World, f Firing)

	// Schedule makes the timer fire by the calendar, in place of Delay and Interval. It needs the Wall
	// clock, and makes the default Times Forever. The timer is done when the Schedule has no more.
	Schedule Schedule `checkpoint:"keep"`

	Phase     Phase
	Immediate bool // the first firing is due at the start
	Manual    bool // wait for Start
	Keep      bool // keep a spawned timer's entity when it is done
	Despawn   bool // remove the owner after the last firing
	Merge     bool // at most one firing a run, with the number of periods in Count
	Quiet     bool // publish no event
}

// Firing is what a timer passes to OnFire and publishes as events.TimerFired.
type Firing struct {
	Timer    *TimerData
	Owner    donburi.Entity
	Tag, Key string
	Data     any
	N        int // periods completed, this firing included
	Count    int // periods that this firing stands for: 1, unless merged or lumped
	Last     bool
	At       time.Duration // when it was due, on its clock; if merged, when its last period was
}

// Start runs an idle or done timer from the top, and resumes a paused one. A spawned timer whose
// entity was released gets a new one. A timer whose owner or clock is gone stays done.
func (t *TimerData) Start() {
	if t.Running() {
		return
	}
	if p := t.halted(); p.Start() {
		t.adopt(p)
	}
}

// Restart runs the timer from the top, whatever its state. One with a Schedule still does not fire for a time at or
// before its last firing, unless that lies over a week in the future, as when the device's date was wrong.
func (t *TimerData) Restart() {
	p := t.halted()
	p.Restart()
	t.adopt(p)
}

// Reset makes the timer idle, with no firings made. It waits for Start.
func (t *TimerData) Reset() {
	p := t.halted()
	p.Reset()
	t.adopt(p)
}

// Stop makes the timer done, without firing. It does nothing on a nil or done timer.
func (t *TimerData) Stop() {
	if t != nil {
		p := t.halted()
		p.Stop()
		t.adopt(p)
	}
}

// Complete fires once for each period left, before it returns. It does nothing on an endless or
// done timer. A callback that stops, pauses or restarts the timer cuts it short.
func (t *TimerData) Complete() {
	if t.Done() || t.settings().Total() == Forever {
		return
	}
	if p := t.halted(); p.Complete() {
		t.adopt(p)
	}
}

// Pause holds a running timer.
func (t *TimerData) Pause() {
	if p := t.halted(); p.Pause() {
		t.adopt(p)
	}
}

// Resume lets a paused timer count on.
func (t *TimerData) Resume() {
	if p := t.halted(); p.Resume() {
		t.adopt(p)
	}
}

// SetRemaining sets the time to the next firing; zero or less means the next run. On an idle timer
// it sets the first period of the next Start. It does nothing on a done timer, except inside that
// timer's last firing, where it runs it again from the top with d as the first period.
//
// If Interval was edited, the current period takes it up, so that Progress counts towards it.
func (t *TimerData) SetRemaining(d time.Duration) {
	p := t.halted()
	if p.Status == timer.Completed && lifecycle.View(&t.timerHolder).Firing {
		p.RunAgain(d, t.settings())
	} else if !p.SetRemaining(d, t.settings()) {
		return
	}
	t.adopt(p)
}

// OwnedBy ends the timer when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (t *TimerData) OwnedBy(e donburi.Entity) *TimerData {
	lifecycle.Own(&t.timerHolder, e)
	t.Owner = e
	return t
}

// OnClock moves the timer to another clock, with its progress. If that clock has stopped, the timer ends.
// It panics if the timer's settings cannot be right there, as with a Key on a child clock.
func (t *TimerData) OnClock(id ClockID) *TimerData {
	p := t.halted()
	if c := lifecycle.ClockFor(&t.timerHolder); c != nil && ClockID(c.ID) != id {
		if lifecycle.View(&t.timerHolder).Counting && !p.ZeroDelay {
			p.Next -= c.Unshown() // as in a save, so that it is not a frame late
		}
		if it := lifecycle.Live(&t.timerHolder); it != nil {
			it.Driver().(timer.Driver).Move(uint64(id), p)
		} else {
			t.adopt(p) // pickup reads the Clock of a copy that has a draft
		}
	}
	t.Clock = id
	return t
}

// Running reports whether the timer is counting, or will be once it is picked up or woken.
func (t *TimerData) Running() bool { return t.view().Status == timer.Running }

// Paused reports whether the timer itself is paused, whatever its clock is.
func (t *TimerData) Paused() bool { return t.view().Status == timer.Paused }

// Done reports whether the timer is completed or stopped. A nil timer is done.
func (t *TimerData) Done() bool { return t.view().Status >= timer.Stopped }

// Completed reports whether the timer made its last firing.
func (t *TimerData) Completed() bool { return t.view().Status >= timer.Completing }

// JustFired is true from a firing until the system of the timer's phase next runs.
func (t *TimerData) JustFired() bool {
	if t == nil {
		return false
	}
	it := lifecycle.Origin(&t.timerHolder)
	return it != nil && lifecycle.View(&t.timerHolder).FiredIn == it.World.Run.SystemCalls[it.Phase]+1
}

// Fired returns the number of periods completed.
func (t *TimerData) Fired() int { return t.progress().Fired }

// Remaining returns the time to the next firing, and 0 if the timer is done.
func (t *TimerData) Remaining() time.Duration {
	if t.Done() {
		return 0
	}
	return max(t.progress().Next, 0)
}

// Progress returns how much of the current period has passed, from 0 to 1. It is 1 once the timer
// is completed, and stays where it was on a stopped one.
func (t *TimerData) Progress() float64 {
	if t.Completed() {
		return 1
	}
	p := t.progress()
	return ticks.Fraction(p.Next, p.Period)
}

func (t *TimerData) settings() timer.Settings {
	return timer.Settings{
		Delay: t.Delay, Interval: t.Interval, Times: t.Times,
		Immediate: t.Immediate, Manual: t.Manual, Scheduled: t.Schedule != nil,
	}
}

// view returns the progress, as it would be if the count were stopped now.
func (t *TimerData) view() timer.Progress {
	if t == nil {
		return timer.Progress{Status: timer.Stopped}
	}
	if s := lifecycle.View(&t.timerHolder); s != nil {
		return s.Halted(lifecycle.Now(&t.timerHolder))
	}
	return timer.Fresh(t.settings())
}

// progress is view, with the first period filled in.
func (t *TimerData) progress() timer.Progress {
	p := t.view()
	if t != nil {
		p.ArmFirst(t.settings())
	}
	return p
}

// halted returns the progress for a method to step, and then to pass to adopt.
func (t *TimerData) halted() timer.Progress {
	if t != nil {
		lifecycle.BeginChange(&t.timerHolder)
	}
	return t.view()
}

// adopt has the timer go on from halted progress: now if it is live, and otherwise in a draft.
func (t *TimerData) adopt(p timer.Progress) {
	if it := lifecycle.Live(&t.timerHolder); it != nil {
		it.Driver().(timer.Driver).Adopt(p)
		return
	}
	var own timer.State
	if s := lifecycle.View(&t.timerHolder); s != nil {
		own = *s
	}
	own.Progress = p
	draft := lifecycle.NewDraft(&t.timerHolder, own)
	if c := draft.Clock; c != nil && p.Loaded == nil {
		draft.State.Count(c.Now(), c.ID == clock.Wall) // a copy counts on, beside its original
	}
}
