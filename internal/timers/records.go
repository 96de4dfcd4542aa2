package timers

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
)

// snapshot is some keyed timers at one moment, in the order that their deadlines were set.
type snapshot struct {
	at      savefile.Moment
	records []record
}

// record is a timer to save, with its Data as it is.
type record struct {
	savefile.Timer
	data  any
	kind  savefile.Kind
	still bool // as in savefile.Change
	order uint64
}

// snapshot returns all the timers to save. It changes nothing.
func (all *Timers) snapshot() snapshot {
	if all.Life.Down {
		return snapshot{all.saves.last.at, slices.Clone(all.saves.last.records)}
	}
	return all.snapshotOf(all.saves.keys)
}

// snapshotOf is snapshot for some timers by key, and for the components that have yet to be picked up.
func (all *Timers) snapshotOf(timers map[string]*driver) snapshot {
	snap := snapshot{at: all.moment(all.Real.Now().Round(0))}
	pending := all.pendingTimers()
	found := make([]*driver, 0, len(timers))
	for key, t := range timers {
		if t != nil && pending[key] == nil {
			found = append(found, t)
		}
	}
	snap.records = make([]record, 0, len(found)+len(pending))
	for _, t := range inKeyOrder(found) {
		if d := t.value(); d != nil && t.State.UnderWay() {
			snap.records = append(snap.records, t.record(d, snap.at))
		}
	}
	for _, t := range inKeyOrder(slices.Collect(maps.Values(pending))) { // they come after all the others
		if t.State.UnderWay() {
			r := t.record(t.Data, snap.at)
			r.kind = savefile.Started
			snap.records = append(snap.records, r)
		}
	}
	return snap
}

// pendingTimers returns stand-ins for the keyed timers that the next pickup will start or take back.
func (all *Timers) pendingTimers() (byKey map[string]*driver) {
	order := all.saves.stamp
	all.Pending(func(d *components.TimerData, old *Item) {
		c, err := all.checkTimer(d)
		if d.Key == "" || err != nil || !all.Admits(d.Owner, c) {
			return
		}
		order++
		t := &driver{all: all, key: &timerKey{name: d.Key, order: order}}
		t.Clock = c
		t.Phase = clock.Phase(d.Phase)
		t.State.Merge = d.Merge
		t.State.Delay = d.Delay
		settings := *d
		t.Data = &settings
		if old != nil && all.Value(old) == d { // a copy that was written back
			t.State.Progress = lifecycle.View(lifecycle.HolderOf[timer.State](d)).Halted(old.Now())
		} else {
			var saved *driver
			t.State.Progress, saved = all.firstProgress(d)
			if saved != nil && d.Data == nil {
				settings.Data = saved.Data.Data
			}
		}
		t.State.Anew = true
		t.setProgress(t.State.Progress)
		if t.State.NeedsAim() {
			t.State.Aim(t.Now(), all.lastReading())
		}
		if byKey == nil {
			byKey = map[string]*driver{}
		}
		byKey[d.Key] = t
	})
	return byKey
}

func sortRecords(records []record) []record {
	slices.SortFunc(records, func(a, b record) int { return cmp.Compare(a.order, b.order) })
	return records
}

// moment returns what the clocks would show at a reading of the real world. Records count from it.
func (all *Timers) moment(reading time.Time) savefile.Moment {
	now := savefile.Moment{Date: all.WallDate()}
	passed := now.MoveTo(reading)
	now.Clocks[savefile.Scaled] = all.Clocks.BuiltIn(clock.Scaled).SavedNow()
	now.Clocks[savefile.Unscaled] = all.Clocks.BuiltIn(clock.Unscaled).SavedNow()
	now.Clocks[savefile.Wall] = ticks.Add(all.Clocks.BuiltIn(clock.Wall).Latest(), passed)
	return now
}

// value returns the timer's component, which may be a copy that was written back, or nil if it is gone.
func (t *driver) value() *components.TimerData { return t.all.Value(&t.Item) }

// record returns what is saved of the timer, whose component is d.
func (t *driver) record(d *components.TimerData, at savefile.Moment) record {
	s, id, now := &t.State, t.Clock.Time.ID, t.Clock.Time.SavedNow()
	saved := savefile.Timer{
		Settings: t.savedSettings(d), Schedule: savefile.ScheduleOf(s.Calendar),
		Fired: s.Fired, Remaining: s.Left(now), Period: s.Period, Paused: s.Status == timer.Paused,
	}
	if s.Status == timer.Completing {
		saved.Remaining = 0
	}
	if !saved.Paused {
		saved.Remaining = ticks.Sub(saved.Remaining, ticks.Sub(at.Clocks[id], now))
	}
	still := s.Dormant || s.ZeroDelay || s.Status == timer.Completing
	return record{Timer: saved, data: d.Data, kind: t.all.saves.changes[saved.Key], still: still, order: t.key.order}
}

// savedSettings returns the settings to save. Those that are read only at the start are as they were then.
func (t *driver) savedSettings(d *components.TimerData) savefile.Settings {
	s := &t.State
	settings := savefile.Settings{
		Key: t.key.name, Tag: d.Tag, Clock: savefile.Clock(t.Clock.Time.ID), Phase: savefile.Phase(t.Phase),
		Delay: s.Delay, Interval: d.Interval, Times: d.Times,
		Immediate: d.Immediate, Manual: d.Manual, Keep: d.Keep, Despawn: d.Despawn, Merge: s.Merge, Quiet: d.Quiet,
	}
	if settings.Times < components.Forever { // it would make the save unreadable
		settings.Times = 1
	}
	return settings
}

// encodeData returns the timers with each Data as JSON.
func encodeData(records []record) ([]savefile.Timer, error) {
	var data dataEncoder
	timers := make([]savefile.Timer, len(records))
	for i := range records {
		timers[i] = records[i].Timer
		timers[i].Data = data.encode(&records[i])
	}
	return timers, errors.Join(data.errs...)
}

// dataEncoder gathers the errors of the Data that it cannot encode.
type dataEncoder struct {
	json savefile.DataEncoder
	errs []error
}

func (e *dataEncoder) encode(r *record) []byte {
	data, err := e.json.Encode(r.data)
	if err != nil {
		e.errs = append(e.errs, fmt.Errorf("toki: the timer with Key %q was saved without its Data: %w", r.Key, err))
	}
	return data
}
