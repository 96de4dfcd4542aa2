package timers

import (
	"errors"
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// Obey implements lifecycle.Driver: it carries out a method of TimerData.
func (t *driver) Obey(call steer.Call) { t.obey(&call) }

func (t *driver) obey(call *steer.Call) {
	s := &t.State
	if call.Op == timer.CheckLoad {
		*call.Value.(*error) = t.checkLoad()
		return
	}
	if call.Op == timer.Start && s.Status == timer.Running {
		return
	}
	t.all.CatchUp(uint64(t.Data.Clock))
	if s.Merging {
		t.fireMerged() // or the change would cost the periods that came before it
		if !t.Holds() {
			return
		}
	}
	if call.Op == timer.SetRemaining && s.Status == timer.Completed && t.all.firing == t {
		call.Op = timer.RunAgain
	}
	begins := s.Begins(call.Op)
	if s.Dormant && (begins || call.Op == timer.Complete || call.Op == timer.Reset) {
		if t.refuseToWake() {
			return
		}
	}
	switch {
	case call.Op == timer.Complete:
		if !s.Done() {
			t.complete()
		}
		return
	case call.Op == timer.Reset && !t.canRun():
		return
	case begins:
		if !t.prepare() {
			return
		}
	}
	if call.Op == timer.Load {
		*call = t.acceptLoad(*call)
	}
	if !s.Apply(call, settingsOf(t.Data), t.Now()) {
		if s.Done() {
			t.Release() // in case Keep was cleared
		}
		return
	}
	if begins {
		t.takeUpSettings()
	}
	t.carryOn()
}

// checkLoad returns why the timer could not run with loaded progress, or nil.
func (t *driver) checkLoad() error {
	if _, err := t.all.checkTimer(t.Data); err != nil {
		return fmt.Errorf("its settings cannot be right: %w", err)
	}
	if !t.canRun() {
		return errors.New("the timer has ended, with its owner, clock or world; start a new one first")
	}
	return t.checkWake()
}

// acceptLoad returns a call of Load with the time away charged. To a store, it is a new start.
func (t *driver) acceptLoad(call steer.Call) steer.Call {
	if t.holdsKey() {
		t.all.saves.mark(t.key.name, savefile.Started)
	}
	if t.Clock.Time.ID != clock.Wall {
		return call
	}
	return timer.Charge(call, t.Now(), t.all.lastReading())
}

// prepare readies the timer to run from the top with its present settings, and reports false if it cannot.
func (t *driver) prepare() bool {
	d := t.Data
	t.readAtStart()
	if !t.Ended && !t.edited() && d.Times >= components.Forever {
		return true
	}
	c, err := t.all.checkTimer(d)
	misuse.Check(err)
	t.halt()
	if t.Entity == donburi.Null {
		if !t.Spawned || !t.all.Admits(d.Owner, c) {
			t.End(false)
			return false
		}
		t.all.Respawn(&t.Item)
	}
	return t.bind(c)
}

// readAtStart reads the settings that a new start takes up without a new binding.
func (t *driver) readAtStart() {
	s := &t.State
	s.Firings = ticks.Tally{}
	s.Warned = false
	s.Merge = t.Data.Merge
	s.Delay = t.Data.Delay
}

// canRun reports whether the timer's owner, clock and world are still there.
func (t *driver) canRun() bool {
	if !t.Ended {
		return true
	}
	if !t.Spawned && t.Entity == donburi.Null {
		return false
	}
	c, err := t.all.checkTimer(t.Data)
	return err != nil || t.all.Admits(t.OwnerFor(t.Data.Owner), c)
}

// edited reports whether a setting that is read only at the start has changed since.
func (t *driver) edited() bool {
	d := t.Data
	return clock.Phase(d.Phase) != t.Phase || uint64(d.Clock) != t.Clock.Time.ID || t.OwnerFor(d.Owner) != t.Owner ||
		(d.Schedule != nil) != t.State.Scheduled() || (d.Key != "" || t.key != nil) && d.Key != t.keyName()
}
