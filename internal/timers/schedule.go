package timers

import (
	"errors"
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/timers/timer"
)

// A timer with a Schedule is an ordinary Wall timer, whose periods come from the calendar. It is aimed
// after every change, and again whenever the calendar moves against the Wall clock.

func checkSchedule(d *components.TimerData) error {
	switch {
	case d.Clock != components.Wall:
		return errors.New("a timer with a Schedule follows the real world; give it Clock: Wall")
	case d.Delay != 0 || d.Interval != 0:
		return fmt.Errorf("a timer has a Schedule, and also a Delay of %v and an Interval of %v; leave those at 0", d.Delay, d.Interval)
	}
	return nil
}

// aim gives a halted timer the time to the next occurrence of its Schedule, if it has one.
func (t *driver) aim() {
	if !t.State.NeedsAim() {
		return
	}
	reading := t.all.lastReading()
	if t.all.wallOrigin.IsZero() {
		t.all.wallOrigin = reading.Origin()
	}
	t.State.Aim(t.Now(), reading)
	t.reportFaultySchedule()
}

func (t *driver) reportFaultySchedule() {
	if c := t.State.Calendar; c != nil && c.Faulty {
		t.all.Calls.Report(fmt.Errorf("toki: the timer on %v has ended, because its Schedule gave %v, which is not later than "+
			"the time that it was asked about; return a later time, or the zero time", t.Entity, c.Next))
	}
}

// FollowDeviceClock aims the timers with a Schedule again if the device's clock has stepped back, or
// Setup has changed it for another. It is called once the clocks have begun a frame.
func (all *Timers) FollowDeviceClock() {
	if all.wallOrigin.IsZero() || all.wallOrigin.Equal(all.lastReading().Origin()) {
		return
	}
	all.wallOrigin = all.lastReading().Origin()
	var counting []*driver
	all.Items(func(it *Item) {
		if it.State.Scheduled() && it.State.Counting {
			counting = append(counting, it.Driver().(*driver))
		}
	})
	for _, t := range SortBy(counting, (*driver).Sequence) {
		// Each in a job of its own, because a Schedule may be the game's code, and panic.
		all.Calls.Soon(func() {
			t.halt()
			t.carryOn()
		})
	}
}

// checkWake returns an error if the timer was saved with a Schedule, and is still without one.
func (t *driver) checkWake() error {
	if !t.State.Dormant || t.State.Calendar == nil || t.Data.Schedule != nil {
		return nil
	}
	return fmt.Errorf("the timer with Key %q stays dormant, because its Schedule is not saved; "+
		"wake it with ContinueTimer or a Timer component, and give it the Schedule there", t.keyName())
}

// refuseToWake reports the error of checkWake to the game, and returns whether there was one.
func (t *driver) refuseToWake() bool {
	err := t.checkWake()
	if err != nil {
		t.all.Calls.Report(fmt.Errorf("toki: %w", err))
	}
	return err != nil
}

// lastReading returns the reading of the device's clock that last moved Wall.
func (all *Timers) lastReading() timer.Reading {
	return timer.Reading{Date: all.Real.Last, Time: all.Clocks.BuiltIn(clock.Wall).Latest()}
}

// freshReading reads the device's clock without moving Wall.
func (all *Timers) freshReading() timer.Reading {
	now := all.moment(all.Real.Now().Round(0))
	return timer.Reading{Date: now.Time, Time: now.Clocks[clock.Wall]}
}
