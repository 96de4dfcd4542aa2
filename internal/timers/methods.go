package timers

import (
	"errors"
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// Changing implements lifecycle.Driver.
func (t *driver) Changing() {
	t.all.CatchUp(uint64(t.Data.Clock))
	if t.State.Merging {
		t.fireMerged() // or the change would cost the periods that came before it
	}
}

// Adopt implements timer.Driver: each method that changes the progress of a live timer ends here.
func (t *driver) Adopt(p timer.Progress) {
	completes := p.Status == timer.Completing && p.Loaded == nil
	if (p.Anew || completes || p.Status == timer.Idle) && t.refuseToWake() {
		return
	}
	if p.Anew && !t.prepare() || p.Status == timer.Idle && !t.canRun() {
		return
	}
	t.halt()
	t.setProgress(p)
	if completes && t.all.Calls.Chain < ticks.PerFrame { // past that, it keeps restarting and completing itself
		t.all.Calls.Do(t.complete)
	} else {
		t.carryOn()
	}
}

// setProgress gives a halted timer other progress, and sees to what the methods have left in that.
func (t *driver) setProgress(p timer.Progress) {
	s := &t.State
	s.Progress = p
	if p.Loaded != nil && t.Clock.Time.ID == clock.Wall && !p.Loaded.Time.IsZero() {
		wall := t.all.freshReading()
		s.Charge(t.Clock.Time.Away(*p.Loaded, wall.Date), t.Now(), wall)
	}
	if p.Loaded != nil && t.holdsKey() {
		t.all.saves.mark(t.key.name, savefile.Started)
	}
	if p.Anew {
		t.takeUpSettings()
	}
	s.Anew, s.Loaded = false, nil
}

// Move implements timer.Driver. Other settings that were edited still wait for a restart.
func (t *driver) Move(id uint64, p timer.Progress) {
	moved := *t.Data
	moved.Clock, moved.Phase, moved.Key = components.ClockID(id), components.Phase(t.Phase), t.keyName()
	c, err := t.all.checkTimer(&moved)
	misuse.Check(err)
	if t.Ended {
		return
	}
	t.all.CatchUp(id)
	t.halt()
	t.State.Progress = p
	if t.Bind(t.Owner, c, t.Phase) {
		t.carryOn()
	} else {
		t.End(false)
	}
}

// CheckLoad implements timer.Driver.
func (t *driver) CheckLoad() error {
	if _, err := t.all.checkTimer(t.Data); err != nil {
		return fmt.Errorf("its settings cannot be right: %w", err)
	}
	if !t.canRun() {
		return errors.New("the timer has ended, with its owner, clock or world; start a new one first")
	}
	return t.checkWake()
}

// prepare readies the timer to run from the top with its present settings, and reports false if it cannot.
func (t *driver) prepare() bool {
	d, s := t.Data, &t.State
	s.Firings = ticks.Tally{}
	s.Warned = false
	s.Merge = d.Merge
	s.Delay = d.Delay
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
