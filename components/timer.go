package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// Timer is the component type of TimerData.
var Timer = donburi.NewComponentType[TimerData]()

// Forever, as Times, makes a timer endless.
const Forever = timer.Forever

type timerHolder = lifecycle.Holder[TimerData, timer.State]

// TimerData is a timer. It runs only as the Timer component; inside a struct of the game's own, use
// Cooldown. The pointer that Timer.Get or a helper returns is its handle, and stays safe for good.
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
func (t *TimerData) Start() { t.steer(steer.Call{Op: timer.Start}) }

// Restart runs the timer from the top, whatever its state.
func (t *TimerData) Restart() { t.steer(steer.Call{Op: timer.Restart}) }

// Reset makes the timer idle, with no firings made. It waits for Start.
func (t *TimerData) Reset() { t.steer(steer.Call{Op: timer.Reset}) }

// Stop makes the timer done, without firing. It does nothing on a nil or done timer.
func (t *TimerData) Stop() {
	if t != nil {
		t.steer(steer.Call{Op: timer.Stop})
	}
}

// Complete fires once for each period left, before it returns. It does nothing on an endless or
// done timer. A callback that stops, pauses or restarts the timer cuts it short.
func (t *TimerData) Complete() {
	if !t.Done() && t.settings().Total() != Forever {
		t.steer(steer.Call{Op: timer.Complete})
	}
}

// Pause holds a running timer.
func (t *TimerData) Pause() {
	if t.Running() {
		t.steer(steer.Call{Op: timer.Pause})
	}
}

// Resume lets a paused timer count on.
func (t *TimerData) Resume() {
	if t.Paused() {
		t.steer(steer.Call{Op: timer.Resume})
	}
}

// SetRemaining sets the time to the next firing; zero or less means the next run. On an idle timer
// it sets the first period of the next Start. It does nothing on a done timer, except inside that
// timer's last firing, where it runs it again from the top with d as the first period.
//
// If Interval was edited, the current period takes it up, so that Progress counts towards it.
func (t *TimerData) SetRemaining(d time.Duration) {
	t.steer(steer.Call{Op: timer.SetRemaining, Time: d})
}

// OwnedBy ends the timer when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (t *TimerData) OwnedBy(e donburi.Entity) *TimerData {
	lifecycle.Own(&t.timerHolder, e)
	t.Owner = e
	return t
}

// Running reports whether the timer is counting, or will be once it is picked up or woken.
func (t *TimerData) Running() bool { return t.status() == timer.Running }

// Paused reports whether the timer itself is paused, whatever its clock is.
func (t *TimerData) Paused() bool { return t.status() == timer.Paused }

// Done reports whether the timer is completed or stopped. A nil timer is done.
func (t *TimerData) Done() bool { return t.status() >= timer.Stopped }

// Completed reports whether the timer made its last firing.
func (t *TimerData) Completed() bool { return t.status() >= timer.Completing }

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
		Options: timer.Options{Immediate: t.Immediate, Manual: t.Manual, Scheduled: t.Schedule != nil},
	}
}

func (t *TimerData) status() timer.Status {
	if t == nil {
		return timer.Stopped
	}
	if s := lifecycle.View(&t.timerHolder); s != nil {
		return s.Status
	}
	return timer.Fresh(t.settings()).Status
}

// progress returns the progress as if the timer were halted, with its first period filled in.
func (t *TimerData) progress() (p timer.Progress) {
	if t == nil {
		return p
	}
	if s := lifecycle.View(&t.timerHolder); s != nil {
		p = s.Halted(lifecycle.Now(&t.timerHolder))
	}
	p.ArmFirst(t.settings())
	return p
}

// steer has a call carried out now if t is live, and otherwise keeps it.
func (t *TimerData) steer(call steer.Call) {
	if !lifecycle.Steer(&t.timerHolder, call) {
		t.keep(call)
	}
}

func (t *TimerData) keep(call steer.Call) {
	shown := timer.State{Progress: timer.Fresh(t.settings())}
	if s := lifecycle.View(&t.timerHolder); s != nil {
		shown = *s
	}
	now := lifecycle.Now(&t.timerHolder)
	origin := lifecycle.Origin(&t.timerHolder)
	hasClock := origin != nil && origin.Clock != nil
	onWall := hasClock && origin.Clock.Time.ID == clock.Wall
	if onWall {
		call = timer.Charge(call, now, timer.Reading{Date: origin.Clock.Time.Real(now), Time: now})
	}
	shown.Apply(&call, t.settings(), now)
	if hasClock {
		shown.Count(now, onWall) // a copy counts on, beside its original
	}
	lifecycle.Keep(&t.timerHolder, call, shown)
}
