package systems

import (
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/timer"
	"github.com/yohamta/donburi"
)

// After calls fn once, after d of game time. With a d of zero or less, that is in the next run.
func After(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return startTimer(w, &components.TimerData{Delay: d, OnFire: plain(fn)})
}

// Every calls fn each d of game time, until it is stopped. With a d of zero or less, that is once a
// run.
func Every(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return startTimer(w, &components.TimerData{Interval: d, Times: components.Forever, OnFire: plain(fn)})
}

func plain(fn func()) func(donburi.World, components.Firing) {
	if fn == nil {
		return nil
	}
	return func(donburi.World, components.Firing) { fn() }
}

// StartTimer puts a timer with the settings of t on an entity of its own, and starts it from the
// top unless it is Manual. It replaces any timer with the same Key. It panics on settings that
// cannot be right, and may on an Owner from another world.
func StartTimer(w donburi.World, t components.TimerData) *components.TimerData {
	return startTimer(w, &t)
}

func startTimer(w donburi.World, t *components.TimerData) *components.TimerData {
	rt := runtimeOf(w)
	rt.catchUpWall(t.Clock)
	return rt.spawnTimer(t, nil).Data
}

var timerKind = &lifecycle.Kind[components.TimerData, timer.State]{
	Component: components.Timer,
	Rank:      timerRank,
	Tag:       storage.NewTag(),
	Blank: func(t *components.TimerData) bool {
		return t.Delay == 0 && t.Interval == 0 && t.Times == 0 && t.Clock == 0 && t.Owner == donburi.Null &&
			t.Key == "" && t.Tag == "" && t.Data == nil && t.OnFire == nil && t.Schedule == nil && t.Phase == 0 &&
			!t.Immediate && !t.Manual && !t.Keep && !t.Despawn && !t.Merge && !t.Quiet
	},
}

// timers is the Timer components of a world.
type timers struct {
	*lifecycle.Set[components.TimerData, timer.State]
	fired  *center.Bus[components.Firing]
	firing *timerDriver // transient: whose firing is being delivered
	crowd  timer.Crowd  `checkpoint:"nosum"` // transient

	// wallOrigin is the timer.Reading.Origin by which those with a Schedule are aimed; zero before the first.
	wallOrigin time.Time `checkpoint:"nosum"`
}

func (rt *runtime) registerTimers() {
	rt.timers.fired = openBus(rt, events.TimerFired)
	rt.timers.Set = lifecycle.Register(rt.World, timerKind, func() (lifecycle.Driver, *timerItem) {
		t := rt.newTimer()
		return t, &t.timerItem
	})
}

type timerItem = lifecycle.Item[components.TimerData, timer.State]

// timerDriver drives a Timer component. This file starts and ends it, timers_pickup.go takes in the
// values that the game sets, timers_calls.go carries out its methods, and firing.go fires it.
type timerDriver struct {
	lifecycle.Defaults
	timerItem
	rt  *runtime
	key *timerKey // nil if it was started without one
}

func (rt *runtime) newTimer() *timerDriver {
	t := &timerDriver{rt: rt}
	t.State.Status = timer.Stopped
	return t
}

func settingsOf(d *components.TimerData) timer.Settings {
	return timer.Settings{
		Delay: d.Delay, Interval: d.Interval, Times: d.Times,
		Options: timer.Options{Immediate: d.Immediate, Manual: d.Manual, Scheduled: d.Schedule != nil},
	}
}

// checkTimer returns the clock of a timer, or what is wrong with its settings.
func (rt *runtime) checkTimer(d *components.TimerData) (*lifecycle.Clock, error) {
	c, err := rt.place(d.Clock, d.Phase, d.Owner)
	if err == nil && d.Schedule != nil {
		err = checkSchedule(d)
	}
	switch {
	case err != nil:
		return nil, err
	case d.Times < components.Forever:
		return nil, timesError(d.Times)
	case d.Key == "":
	case c.Time.IsChild():
		return nil, fmt.Errorf("the timer with Key %q is on a child clock, which cannot be saved; use Scaled, Unscaled or Wall", d.Key)
	case !utf8.ValidString(d.Key) || !utf8.ValidString(d.Tag):
		return nil, fmt.Errorf("the Key %q or Tag %q of a saved timer is not text; use valid UTF-8", d.Key, d.Tag)
	}
	return c, nil
}

func timesError(times int) error {
	return fmt.Errorf("a timer's Times cannot be %d; use Forever, 0 for the default, or a number of firings", times)
}

// spawnTimer starts a timer on an entity of its own. With no progress, it starts from the top.
func (rt *runtime) spawnTimer(settings *components.TimerData, progress *timer.Progress) *timerDriver {
	c, err := rt.checkTimer(settings)
	misuse.Check(err)
	t := rt.newTimer()
	rt.timers.Init(&t.timerItem, t)
	rt.timers.Spawn(&t.timerItem, settings, settings.Owner, c)
	t.launch(c, progress)
	return t
}

// launch binds a halted timer, and gives it its progress. Only a new timer may be given none.
func (t *timerDriver) launch(c *lifecycle.Clock, progress *timer.Progress) {
	if !t.bind(c) {
		return
	}
	s := &t.State
	s.Progress = timer.Fresh(settingsOf(t.Data))
	if progress != nil {
		s.Progress = *progress
	}
	t.takeUpSettings()
	t.carryOn()
}

// takeUpSettings gives new progress its Schedule, and its first period if it is to run.
func (t *timerDriver) takeUpSettings() {
	s := &t.State
	s.Follow(t.Data.Schedule)
	if s.Status != timer.Idle {
		s.ArmFirst(settingsOf(t.Data))
	}
}

// bind reads the settings that are read only at the start. It ends the timer if that cannot run.
func (t *timerDriver) bind(c *lifecycle.Clock) bool {
	d := t.Data
	t.dropKey()
	if !t.Bind(d.Owner, c, clock.Phase(d.Phase)) {
		t.End(false)
		return false
	}
	t.State.Merge = d.Merge
	t.State.Delay = d.Delay
	t.key = nil
	if d.Key != "" {
		t.claimKey(d.Key)
	}
	return true
}

// halt stops the count, so that the progress can be changed.
func (t *timerDriver) halt() {
	t.State.Halt(t.Now())
	t.Cancel()
}

// carryOn ends a change to a halted timer: it sets the deadline that the new progress calls for.
func (t *timerDriver) carryOn() {
	s := &t.State
	if s.Calendar != nil {
		t.aim()
	}
	if s.Status == timer.Running && t.Clock != nil {
		s.Count(t.Clock.Time.Now(), t.Clock.Time.ID == clock.Wall)
	}
	switch {
	case s.Status == timer.Completing:
		t.Schedule(t.Now())
	case s.Done():
		t.Cancel()
		t.Release()
	case !s.Counting || s.Dormant:
		t.Cancel()
	case s.ZeroDelay:
		t.ScheduleNextRun()
	default:
		t.Schedule(s.Next)
	}
	t.noteChange()
}

// confirm is Set.Confirm, but also reports false if that took back a copy on which methods were called.
func (t *timerDriver) confirm() bool {
	edits := t.State.Edits
	return t.rt.timers.Confirm(&t.timerItem) && t.State.Edits == edits
}

// Ending implements lifecycle.Driver.
func (t *timerDriver) Ending(bool) bool {
	if s := &t.State; s.Status != timer.Completed && s.Status != timer.Stopped {
		t.rememberEnd()
		s.Halt(t.Now())
		if t.rt.Life.Closing {
			s.ShutDown()
		} else {
			s.Status = timer.Stopped
		}
		t.noteChange()
	}
	t.dropKey()
	return false
}

// NeedsEntity implements lifecycle.Driver.
func (t *timerDriver) NeedsEntity() bool {
	return !t.Ended && (!t.State.Done() || t.State.Status == timer.Completing || t.Data.Keep)
}
