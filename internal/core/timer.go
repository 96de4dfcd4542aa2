package core

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// TimerStatus is where a timer is in its life.
type TimerStatus uint8

const (
	Idle TimerStatus = iota
	Running
	Paused
	Stopped
	Completing // Complete was called, and its firings come with the deadline
	Completed
)

// Countdown is a timer's progress.
type Countdown struct {
	Status  TimerStatus
	Armed   bool // Mark and Period are set; otherwise the first period is still to be read
	NextRun bool // the period is a zero delay
	Dormant bool // loaded from a save, and not to fire until woken
	Afresh  bool // in a draft: reset on purpose, so saved progress does not apply

	Gathering bool // the deadline is later than Mark, and stands for all the periods between

	counting bool
	Mark     time.Duration // the deadline while counting, and otherwise the time left
	Period   time.Duration
	Fired    int
}

// Timer is the state of a Timer component.
type Timer struct {
	Thing
	Countdown
	Delay   time.Duration // as it was at the start
	FiredIn uint32        // one more than the count of its system's calls at the last firing
	Edits   uint16        // changes by the game, which interrupt Complete
	Keyed   bool
	Ended   bool // it is tied to no owner or clock, until it is started again
}

// TimerDriver is what the methods of a timer need from the systems.
type TimerDriver interface {
	// Enlist readies the timer to run with its present settings, and reports false if it cannot.
	Enlist() bool
	// Rewind is a short cut for restarting a plain, running timer. It reports false for any other.
	Rewind() bool
	// Viable reports whether the timer's owner, clock and world are still there.
	Viable() bool
	// Complete fires what is left.
	Complete()
	// CatchUp fires the periods that a gathering timer has completed before now.
	CatchUp()
	// Changed says that a keyed timer's progress changed.
	Changed()
}

// Done reports whether the timer is stopped or completed.
func (c *Countdown) Done() bool { return c.Status >= Stopped }

// Left returns the time to the next firing, which is negative if that is overdue.
func (t *Timer) Left() time.Duration {
	switch {
	case !t.counting:
		return t.Mark
	case t.NextRun:
		return 0
	}
	return ticks.Sub(t.Mark, t.Clock.Now)
}

// Halt stops the count, so that the progress can be changed. Set ends the change.
func (t *Timer) Halt() {
	t.Mark, t.counting, t.Gathering = t.Left(), false, false
	t.Edits++
	t.Cancel()
}

// Arm begins a period in a halted timer. One of zero or less is a zero delay.
func (c *Countdown) Arm(period time.Duration) {
	c.Armed, c.NextRun, c.Period = true, period <= 0, max(period, 0)
	c.Mark = c.Period
}

// ArmFirst begins the first period of a timer with these settings.
func (c *Countdown) ArmFirst(delay, interval time.Duration, immediate bool) {
	switch {
	case immediate:
		c.Armed, c.NextRun, c.Period, c.Mark = true, false, 0, 0
	case delay != 0:
		c.Arm(delay)
	default:
		c.Arm(interval)
	}
}

// Total returns how many firings a timer with these settings makes, or -1 if it is endless.
func Total(times int, interval time.Duration) int {
	switch {
	case times != 0:
		return times
	case interval != 0:
		return -1
	}
	return 1
}

// Set gives a halted timer a status, and counts on if that is Running.
func (t *Timer) Set(status TimerStatus) {
	t.Status = status
	if status == Running && t.Armed && t.Clock != nil && (!t.Dormant || t.Clock.ID == Wall) {
		t.Mark, t.counting = ticks.Add(t.Clock.Now, t.Mark), true
		switch {
		case t.Dormant || t.World == nil:
		case t.NextRun:
			t.ScheduleNextRun()
		default:
			t.Schedule(t.Mark)
		}
	}
	if t.Done() {
		t.Release()
	}
	if t.Keyed {
		t.Driver().(TimerDriver).Changed()
	}
}

// Recount begins the first period again, in a timer that is running, awake and not gathering.
func (t *Timer) Recount(period time.Duration) {
	t.Fired, t.Period, t.NextRun, t.Afresh, t.Mark = 0, period, false, true, ticks.Add(t.Clock.Now, period)
	t.Edits++
	t.Armed, t.counting = true, true
	t.Schedule(t.Mark)
}

// Rearm begins the period that follows a firing.
func (t *Timer) Rearm(at, interval time.Duration) {
	t.Period, t.NextRun, t.Mark = interval, interval == 0, ticks.Add(at, interval)
	if t.Armed, t.counting = true, true; t.NextRun {
		t.ScheduleNextRun()
	} else {
		t.Repeat(t.Mark)
	}
}

// Draft returns state for a copy of t's value to change. It keeps t's driver, by which t knows the
// copy if it is written back.
func (t *Timer) Draft() *Timer {
	draft := &Timer{Countdown: t.Countdown, FiredIn: t.FiredIn}
	draft.Clock, draft.Phase, draft.node.Value.driver, draft.Gathering = t.Clock, t.Phase, t.Driver(), false
	return draft
}

// Progress returns the countdown as it would be if halted.
func (t *Timer) Progress() Countdown {
	c := t.Countdown
	c.Mark, c.counting, c.Gathering = t.Left(), false, false
	return c
}
