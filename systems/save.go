package systems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// SaveTimers returns each running or paused timer that has a Key, as JSON to go inside the game's
// own save. After Shutdown it returns them as they stood then.
//
// A timer whose Data cannot be JSON is saved without it. The error then names the key, and the
// data that is returned with it is still a whole save.
func SaveTimers(w donburi.World) ([]byte, error) {
	rt := runtimeOf(w)
	if rt.Wiped && !rt.Closing {
		return nil, errors.New("toki: cannot save timers after every entity was removed; save first")
	}
	snap := rt.snapshot()
	timers, dataErr := encodeData(snap.records)
	data, err := savefile.Encode(savefile.File{SavedAt: snap.at.Time, Timers: timers})
	return data, errors.Join(err, dataErr)
}

// LoadTimers loads what SaveTimers returned: all of it, or with an error, none. Wall timers are
// charged the time since the save, and the others go on where they stopped.
//
// A loaded timer is dormant, so that it cannot fire before anyone listens: wake it with
// ContinueTimer, ContinueTimers, or a Timer component with its Key. A live timer with a saved Key
// keeps its settings and callback, and takes the saved progress. Other timers go on, so a quick-load
// calls StopTimers first.
func LoadTimers(w donburi.World, data []byte) error {
	rt := runtimeOf(w)
	if rt.Down {
		return errors.New("toki: cannot load timers into a world that is shut down; call Setup first")
	}
	file, err := savefile.Decode(data)
	if err != nil {
		return fmt.Errorf("toki: cannot load the saved timers: %w", err)
	}
	rt.Do(rt.timers.pickUp)
	rt.load(file)
	return nil
}

func (rt *runtime) load(file savefile.File) {
	rt.readWall()
	away := max(rt.time.wall.Sub(file.SavedAt), 0)
	for i := range file.Timers {
		rt.restore(&file.Timers[i], away)
		rt.saves.mark(file.Timers[i].Key, savefile.Started)
	}
}

func (rt *runtime) restore(saved *savefile.Timer, away time.Duration) {
	settings := settingsOf(saved)
	progress := core.Countdown{Status: core.Running, Armed: true, Mark: saved.Remaining, Period: saved.Period, Fired: saved.Fired}
	if wall := rt.clocks.builtIn[core.Wall]; saved.Paused {
		progress.Status = core.Paused
	} else if settings.Clock == components.Wall {
		// Inside a wall deadline the clock shows that deadline, which may be long past.
		progress.Mark = ticks.Add(ticks.Sub(progress.Mark, away), ticks.Sub(wall.FrameEnd(), wall.Now))
	}
	live := rt.keyed(settings.Key)
	if live == nil || live.Dormant {
		progress.Dormant = true
		rt.spawnTimer(&settings, progress)
		return
	}
	if live.data.Data == nil {
		live.data.Data = settings.Data
	}
	live.Halt()
	live.Countdown = progress
	live.Set(progress.Status)
}

func settingsOf(t *savefile.Timer) components.TimerData {
	settings := components.TimerData{
		Key: t.Key, Tag: t.Tag, Clock: components.ClockID(t.Clock), Phase: components.Phase(t.Phase),
		Delay: t.Delay, Interval: t.Interval, Times: t.Times,
		Immediate: t.Immediate, Manual: t.Manual, Keep: t.Keep, Despawn: t.Despawn, Merge: t.Merge, Quiet: t.Quiet,
	}
	if t.Data != nil {
		settings.Data = slices.Clone(t.Data) // the writer keeps the original
	}
	return settings
}

// savedTimers returns the timers that a save holds, in the order that their deadlines were set.
func (rt *runtime) savedTimers() []*timer {
	found := make([]*timer, 0, len(rt.saves.keys))
	for _, t := range rt.saves.keys {
		if t.underWay() && t.holds() {
			found = append(found, t)
		}
	}
	return sortBy(found, func(t *timer) uint64 { return rt.saves.order[t.key()] })
}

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

// snapshot returns all the timers to save.
func (rt *runtime) snapshot() snapshot {
	if rt.Down {
		return rt.saves.last
	}
	rt.Do(rt.timers.pickUp)
	rt.readWall()
	timers := rt.savedTimers()
	snap := snapshot{at: rt.moment(), records: make([]record, len(timers))}
	for i, t := range timers {
		snap.records[i] = t.record()
	}
	return snap
}

// changedTimers is snapshot for the keys that have changed since the last write.
func (rt *runtime) changedTimers() snapshot {
	rt.Do(rt.timers.pickUp)
	rt.readWall()
	snap := snapshot{at: rt.moment()}
	for key := range rt.saves.changes {
		if t := rt.saves.keys[key]; t != nil && t.underWay() && t.holds() {
			snap.records = append(snap.records, t.record())
		}
	}
	sortRecords(snap.records)
	return snap
}

func sortRecords(records []record) []record {
	slices.SortFunc(records, func(a, b record) int { return cmp.Compare(a.order, b.order) })
	return records
}

// moment returns the time that records are counted from, as of the last reading of the real world.
func (rt *runtime) moment() savefile.Moment {
	now := savefile.Moment{Time: rt.time.wall}
	now.Clocks[savefile.Scaled] = rt.clocks.builtIn[core.Scaled].Now
	now.Clocks[savefile.Unscaled] = rt.clocks.builtIn[core.Unscaled].Now
	now.Clocks[savefile.Wall] = rt.clocks.builtIn[core.Wall].FrameEnd()
	return now
}

func (t *timer) record() record {
	d := t.data
	saved := savefile.Timer{
		// Those that are read only at the start are as they were then.
		Settings: savefile.Settings{
			Key: t.key(), Tag: d.Tag, Clock: savefile.Clock(t.Clock.ID), Phase: savefile.Phase(t.Phase),
			Delay: t.Delay, Interval: d.Interval, Times: d.Times,
			Immediate: d.Immediate, Manual: d.Manual, Keep: d.Keep, Despawn: d.Despawn, Merge: t.merge, Quiet: d.Quiet,
		},
		Fired: t.Fired, Remaining: t.Left(), Period: t.Period, Paused: t.Status == core.Paused,
	}
	if t.Status == core.Completing {
		saved.Remaining = 0
	}
	if !saved.Paused {
		saved.Remaining = t.fromReading(saved.Remaining)
	}
	if saved.Times < components.Forever { // it would make the save unreadable
		saved.Times = 1
	}
	still := t.Dormant || t.NextRun || t.Status == core.Completing
	s := &t.rt().saves
	return record{Timer: saved, data: d.Data, kind: s.changes[saved.Key], still: still, order: s.order[saved.Key]}
}

// fromReading turns a time from Now into one from the moment that a save is dated.
func (t *timer) fromReading(left time.Duration) time.Duration {
	if c := t.Clock; c.ID == core.Wall {
		return ticks.Sub(left, ticks.Sub(c.FrameEnd(), c.Now))
	}
	return left
}

// encodeData returns the timers with each Data as JSON.
func encodeData(records []record) ([]savefile.Timer, error) {
	var errs []error
	timers := make([]savefile.Timer, len(records))
	for i := range records {
		data, err := savefile.EncodeData(records[i].data)
		if err != nil {
			errs = append(errs, fmt.Errorf("toki: the timer with Key %q was saved without its Data: %w", records[i].Key, err))
		}
		timers[i] = records[i].Timer
		timers[i].Data = data
	}
	return timers, errors.Join(errs...)
}
