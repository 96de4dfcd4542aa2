package components

import (
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Timer is the component type of TimerData.
var Timer = donburi.NewComponentType[TimerData]()

// Forever, as Times, makes a timer endless.
const Forever = -1

type timerHolder = hold.Holder[core.Timer]

// TimerData is a timer. It runs only as the Timer component; inside a struct of the game's own, use
// Cooldown. The pointer that Timer.Get or a helper returns is its handle, and stays safe for good.
//
// Interval and Times are read at each firing, before the callback; OnFire, Tag, Data, Keep, Despawn
// and Quiet when they are used; the rest when the timer starts. A period of zero or less is due in
// the next run of the timer's phase.
//
// A merged firing comes at the time of its last period. If another callback stops or changes the timer
// before that, the periods that were already due fire first, inside that call.
type TimerData struct {
	timerHolder

	Delay    time.Duration // before the first firing; 0 means Interval
	Interval time.Duration // between firings; 0 means Delay
	Times    int           // firings in all; 0 means Forever with an Interval, else once
	Clock    ClockID
	Owner    donburi.Entity // the timer ends with it; by default, the game's entity that it is on
	Key      string         // a unique name; a timer with one is saved
	Tag      string         // a group name
	Data     any
	OnFire   func(w donburi.World, f Firing)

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
	Count    int // periods that this firing stands for: 1, unless merged
	Last     bool
	At       time.Duration // when it was due, on its clock; if merged, when its last period was
}

// Start runs an idle or done timer from the top, and resumes a paused one. A spawned timer whose
// entity was released gets a new one. A timer whose owner or clock is gone stays done.
func (t *TimerData) Start() {
	if s := hold.Live(&t.timerHolder); s != nil && s.Status == core.Running {
		return
	}
	switch s := t.edit(); s.Status {
	case core.Running:
	case core.Paused:
		s.Halt()
		s.Set(core.Running)
	case core.Idle:
		t.begin(s, s.Armed)
	default:
		t.begin(s, false)
	}
}

// Restart runs the timer from the top, whatever its state.
func (t *TimerData) Restart() {
	if s := hold.Live(&t.timerHolder); s != nil && s.Driver().(core.TimerDriver).Rewind() {
		return
	}
	s := t.edit()
	s.Afresh = true
	t.begin(s, false)
}

// begin runs the timer with no firings made. With preset, the first period is already armed.
func (t *TimerData) begin(s *core.Timer, preset bool) {
	if s.World != nil && !s.Driver().(core.TimerDriver).Enlist() {
		return
	}
	s.Halt()
	s.Fired, s.Dormant, s.Armed = 0, false, preset
	if s.World != nil && !preset {
		s.ArmFirst(t.Delay, t.Interval, t.Immediate)
	}
	s.Set(core.Running)
}

// Reset makes the timer idle, with no firings made. It waits for Start.
func (t *TimerData) Reset() {
	s := t.edit()
	if s.World != nil && !s.Driver().(core.TimerDriver).Viable() {
		return
	}
	s.Halt()
	s.Countdown = core.Countdown{Afresh: true}
	s.Set(core.Idle)
}

// Stop makes the timer done, without firing. It does nothing on a nil or done timer.
func (t *TimerData) Stop() {
	if t == nil {
		return
	}
	if s := t.edit(); s.Status == core.Completed || s.Status == core.Stopped {
		s.Release() // in case Keep was cleared
	} else {
		s.Halt()
		s.Set(core.Stopped)
	}
}

// Complete fires once for each period left, before it returns. It does nothing on an endless or
// done timer. A callback that stops, pauses or restarts the timer cuts it short.
func (t *TimerData) Complete() {
	if t.Done() || core.Total(t.Times, t.Interval) == Forever {
		return
	}
	switch s := t.edit(); {
	case s.Done():
	case s.World != nil:
		s.Driver().(core.TimerDriver).Complete()
	default:
		s.Halt()
		s.Set(core.Completing)
	}
}

// Pause holds a running timer.
func (t *TimerData) Pause() {
	if !t.Running() {
		return
	}
	if s := t.edit(); s.Status == core.Running {
		s.Halt()
		s.Set(core.Paused)
	}
}

// Resume lets a paused timer count on.
func (t *TimerData) Resume() {
	if t.Paused() {
		t.Start()
	}
}

// SetRemaining sets the time to the next firing; zero or less means the next run. On an idle timer
// it sets the first period of the next Start. It does nothing on a done timer, except inside that
// timer's last firing, where it runs it again from the top with d as the first period.
func (t *TimerData) SetRemaining(d time.Duration) {
	s := t.edit()
	again := s.Status == core.Completed && s.World != nil && s.World.Firing == s
	if s.Done() && !again {
		return
	}
	period := t.countdown().Period
	s.Halt()
	s.Arm(d)
	s.Afresh = true
	if again {
		t.begin(s, true)
		return
	}
	s.Period = max(s.Period, period)
	s.Set(s.Status)
}

// OwnedBy ends the timer when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (t *TimerData) OwnedBy(e donburi.Entity) *TimerData {
	if s := hold.Live(&t.timerHolder); s != nil && !s.Ended {
		s.Own(e)
	}
	t.Owner = e
	return t
}

// Running reports whether the timer is counting, or will be once it is picked up or woken.
func (t *TimerData) Running() bool { return t.status() == core.Running }

// Paused reports whether the timer itself is paused, whatever its clock is.
func (t *TimerData) Paused() bool { return t.status() == core.Paused }

// Done reports whether the timer is completed or stopped. A nil timer is done.
func (t *TimerData) Done() bool { return t == nil || t.status() >= core.Stopped }

// Completed reports whether the timer made its last firing.
func (t *TimerData) Completed() bool { return t.status() >= core.Completing }

// JustFired is true from a firing until the system of the timer's phase next runs.
func (t *TimerData) JustFired() bool {
	s := hold.Peek(&t.timerHolder)
	return s != nil && s.Clock != nil && s.FiredIn == s.Clock.World.Calls[s.Phase]+1
}

// Fired returns the number of periods completed.
func (t *TimerData) Fired() int { return t.countdown().Fired }

// Remaining returns the time to the next firing, and 0 if the timer is done.
func (t *TimerData) Remaining() time.Duration {
	switch s := hold.Peek(&t.timerHolder); {
	case t.Done():
		return 0
	case s != nil && s.Armed:
		return max(s.Left(), 0)
	}
	return max(t.countdown().Mark, 0)
}

// Progress returns how much of the current period has passed, from 0 to 1. It is 1 once the timer
// is completed, and stays where it was on a stopped one.
func (t *TimerData) Progress() float64 {
	if t.Completed() {
		return 1
	}
	c := t.countdown()
	return ticks.Fraction(c.Mark, c.Period)
}

func (t *TimerData) status() core.TimerStatus {
	switch s := hold.Peek(&t.timerHolder); {
	case s != nil:
		return s.Status
	case t.Manual:
		return core.Idle
	}
	return core.Running
}

// countdown returns the progress, with the first period filled in if it has not been read yet.
func (t *TimerData) countdown() (c core.Countdown) {
	if s := hold.Peek(&t.timerHolder); s != nil {
		c = s.Progress()
	}
	if !c.Armed {
		c.ArmFirst(t.Delay, t.Interval, t.Immediate)
	}
	return c
}

// edit returns the state for a method to change: the live one, or else a new draft.
func (t *TimerData) edit() *core.Timer {
	if s := hold.Live(&t.timerHolder); s != nil && s.Gathering {
		s.Driver().(core.TimerDriver).CatchUp() // or the change would cost periods that came before it
	}
	if s := hold.Live(&t.timerHolder); s != nil {
		return s
	}
	var draft *core.Timer
	if s := hold.Peek(&t.timerHolder); s != nil {
		draft = s.Draft()
	} else {
		draft = &core.Timer{Countdown: core.Countdown{Status: t.status()}}
	}
	hold.Draft(&t.timerHolder, draft)
	return draft
}
