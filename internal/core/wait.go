package core

import (
	"errors"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// wait is what a coroutine is suspended for.
type wait struct {
	timed    bool          // it has an alarm, which is not scheduled while it is held
	nextRun  bool          // the alarm is a zero delay
	Stepping bool          // inside a step of Over
	ticket   uint32        // changes whenever it is resumed or stopped
	left     time.Duration // of the alarm, while held
	For      string        // in words, for the inspector
}

// Waiter is one wait of a coroutine. It is stale once something else has resumed or stopped that.
type Waiter struct {
	Co     *Coroutine
	ticket uint32
}

// Stale reports whether the wait is over.
func (w Waiter) Stale() bool { return w.Co.ticket != w.ticket }

// Waiter returns the wait that c is about to begin.
func (c *Coroutine) Waiter() Waiter { return Waiter{c, c.ticket} }

// Check begins every wait. It unwinds a coroutine that has been stopped.
func (c *Coroutine) Check() {
	switch {
	case c.World.Co != c:
		Must(errors.New("a Co was used to wait outside its own coroutine; wait only with the Co that the function was given, and not inside a callback"))
	case c.Done:
		c.Fiber.Exit()
	case c.Stepping:
		c.Stepping = false
		Must(errors.New("a coroutine waited inside a step of Over; wait before or after it, or in a child"))
	}
}

// Suspend hands control back until c is resumed, and unwinds it if that is to stop it.
func (c *Coroutine) Suspend(what string) {
	if !c.Done {
		c.For = what
		c.Fiber.Yield()
	}
	if c.Done {
		c.Fiber.Exit()
	}
}

// SetAlarm has c resumed after d. Zero or less is a zero delay.
func (c *Coroutine) SetAlarm(d time.Duration) { c.alarm(max(d, 0), d <= 0) }

// SetAlarmNow has c resumed as soon as its clock and phase run, in the run under way if they do.
func (c *Coroutine) SetAlarmNow() { c.alarm(0, false) }

func (c *Coroutine) alarm(left time.Duration, nextRun bool) {
	c.timed, c.left, c.nextRun = true, left, nextRun
	switch {
	case c.held:
	case nextRun:
		c.ScheduleNextRun()
	default:
		c.Schedule(ticks.Add(c.Clock.Now, left))
	}
}

// ClearAlarm says that the alarm has rung, or is not wanted any more.
func (c *Coroutine) ClearAlarm() {
	c.timed = false
	c.Cancel()
}

// Alarm returns the time left to the alarm, if there is one.
func (c *Coroutine) Alarm() (left time.Duration, ok bool) {
	if at, ok := c.Scheduled(); ok {
		return ticks.Sub(at, c.Clock.Now), true
	}
	return c.left, c.timed
}

// AwaitRun has c resumed in the next run of p.
func (c *Coroutine) AwaitRun(p Phase) {
	c.World.Waiting[p] = appendPruned(c.World.Waiting[p], c.Waiter(), Waiter.Stale)
}

// AwaitThisRun has c resumed in the run under way, if that will take its clock further than it is
// now, and otherwise in the next run of its phase.
func (c *Coroutine) AwaitThisRun() {
	if w := c.World; w.Deadline == c.Clock && w.Phase == c.Phase && c.Clock.Now < c.Clock.Limit {
		w.Ready = append(w.Ready, c.Waiter())
	} else {
		c.AwaitRun(c.Phase)
	}
}

// AwaitEnd has c resumed when other has finished.
func (c *Coroutine) AwaitEnd(other *Coroutine) {
	other.joiners = appendPruned(other.joiners, c.Waiter(), Waiter.Stale)
}

// Wake resumes the coroutine because what it waited for has happened: now, unless it is paused.
func (w Waiter) Wake() {
	switch c := w.Co; {
	case w.Stale() || !c.Driver().(CoroutineDriver).Current():
	case c.held || c.Clock.Held || c.World.Chain >= PerFrame:
		c.SetAlarmNow()
	default:
		c.World.Chain++
		c.Resume()
		c.World.Chain--
	}
}

// Held reports whether c or a parent is paused.
func (c *Coroutine) Held() bool { return c.held }

// SetPaused pauses or resumes c and its children.
func (c *Coroutine) SetPaused(paused bool) {
	c.Paused = paused
	held := paused || c.Parent != nil && c.Parent.held
	if c.Done || held == c.held {
		return
	}
	left, timed := c.Alarm()
	c.Cancel()
	if c.held = held; timed {
		c.alarm(left, c.nextRun)
	}
	for _, child := range c.children {
		child.SetPaused(child.Paused)
	}
}
