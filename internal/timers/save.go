package timers

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
)

// Save is systems.SaveTimers.
func (all *Timers) Save() ([]byte, error) {
	if all.Life.Wiped && !all.Life.Closing {
		return nil, errors.New("toki: cannot save timers after every entity was removed; save first")
	}
	snap := all.snapshot()
	var encoder dataEncoder
	for i := range snap.records {
		snap.records[i].Data = encoder.encode(&snap.records[i])
	}
	data, err := savefile.EncodeEach(savefile.File{SavedAt: snap.at.Time, Back: snap.at.Back}, len(snap.records), func(i int) *savefile.Timer {
		return &snap.records[i].Timer
	})
	return data, errors.Join(err, errors.Join(encoder.errs...))
}

// Load is systems.LoadTimers.
func (all *Timers) Load(data []byte) error {
	if all.Life.Down {
		return errors.New("toki: cannot load timers into a world that is shut down; call Setup first")
	}
	file, err := savefile.Decode(data)
	if err != nil {
		return fmt.Errorf("toki: cannot load the saved timers: %w", err)
	}
	all.Calls.Do(all.PickUp)
	all.load(file)
	return nil
}

func (all *Timers) load(file savefile.File) {
	all.ReadWall()
	away := all.Clocks.BuiltIn(clock.Wall).Away(file.Date(), all.Real.Last)
	if all.saves.keys == nil {
		all.saves.keys = make(map[string]*driver, len(file.Timers))
	}
	for i := range file.Timers {
		all.restore(&file.Timers[i], away)
		all.saves.mark(file.Timers[i].Key, savefile.Started)
	}
}

func (all *Timers) restore(saved *savefile.Timer, away time.Duration) {
	settings := loadedSettings(saved)
	progress := timer.Progress{
		Status: timer.Running, Armed: true, Next: saved.Remaining, Period: saved.Period, Fired: saved.Fired,
		Interval: saved.Interval, Calendar: saved.Schedule.Calendar(),
	}
	if saved.Paused {
		progress.Status = timer.Paused
	} else if settings.Clock == components.Wall {
		// Inside a wall deadline the clock shows that deadline, which may be long past.
		wall := all.Clocks.BuiltIn(clock.Wall)
		progress.Next = ticks.Add(ticks.Sub(progress.Next, away), ticks.Sub(wall.Latest(), wall.Now()))
	}
	live := all.keyed(settings.Key)
	if live == nil || live.State.Dormant {
		progress.Dormant = true
		all.spawnTimer(&settings, progress)
		return
	}
	if live.Data.Data == nil {
		live.Data.Data = settings.Data
	}
	live.halt()
	live.State.Progress = progress
	live.takeUpSettings()
	live.carryOn()
}

func loadedSettings(t *savefile.Timer) components.TimerData {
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
