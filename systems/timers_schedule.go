package systems

import (
	"errors"
	"fmt"

	"github.com/toki/toki/components"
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
func (t *timerDriver) aim() {
	if !t.State.NeedsAim() {
		return
	}
	reading := t.rt.lastReading()
	if t.rt.timers.wallOrigin.IsZero() {
		t.rt.timers.wallOrigin = reading.Origin()
	}
	t.State.Aim(t.Now(), reading)
	t.reportFaultySchedule()
}

func (t *timerDriver) reportFaultySchedule() {
	if c := t.State.Calendar; c != nil && c.Faulty {
		t.rt.Calls.Report(fmt.Errorf("toki: the timer on %v has ended, because its Schedule gave %v, which is not later than "+
			"the time that it was asked about; return a later time, or the zero time", t.Entity, c.Next))
	}
}

// followDeviceClock aims the timers with a Schedule again if the device's clock has stepped back, or
// Setup has changed it for another. It is called once the clocks have begun a frame.
func (rt *runtime) followDeviceClock() {
	if rt.timers.wallOrigin.IsZero() || rt.timers.wallOrigin.Equal(rt.lastReading().Origin()) {
		return
	}
	rt.timers.wallOrigin = rt.lastReading().Origin()
	var counting []*timerDriver
	rt.timers.Items(func(it *timerItem) {
		if it.State.Scheduled() && it.State.Counting {
			counting = append(counting, it.Driver().(*timerDriver))
		}
	})
	for _, t := range sortBy(counting, (*timerDriver).Sequence) {
		// Each in a job of its own, because a Schedule may be the game's code, and panic.
		rt.Calls.Soon(func() {
			t.halt()
			t.carryOn()
		})
	}
}

// checkWake returns an error if the timer was saved with a Schedule, and is still without one.
func (t *timerDriver) checkWake() error {
	if !t.State.Dormant || t.State.Calendar == nil || t.Data.Schedule != nil {
		return nil
	}
	return fmt.Errorf("the timer with Key %q stays dormant, because its Schedule is not saved; "+
		"wake it with ContinueTimer or a Timer component, and give it the Schedule there", t.keyName())
}

// refuseToWake reports the error of checkWake to the game, and returns whether there was one.
func (t *timerDriver) refuseToWake() bool {
	err := t.checkWake()
	if err != nil {
		t.rt.Calls.Report(fmt.Errorf("toki: %w", err))
	}
	return err != nil
}
