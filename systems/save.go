package systems

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timer"
	"github.com/yohamta/donburi"
)

// SaveTimers returns each running or paused timer that has a Key, as JSON to go inside the game's
// own save. After Shutdown it returns them as they stood then.
//
// A timer whose Data cannot be JSON is saved without it. The error then names the key, and the
// data that is returned with it is still a whole save.
func SaveTimers(w donburi.World) ([]byte, error) {
	rt := runtimeOf(w)
	if rt.Life.Wiped && !rt.Life.Closing {
		return nil, errors.New("toki: cannot save timers after every entity was removed; save first")
	}
	snap := rt.snapshot()
	var encoder dataEncoder
	for i := range snap.records {
		snap.records[i].Data = encoder.encode(&snap.records[i])
	}
	data, err := savefile.EncodeEach(savefile.File{SavedAt: snap.at.Time}, len(snap.records), func(i int) *savefile.Timer {
		return &snap.records[i].Timer
	})
	return data, errors.Join(err, errors.Join(encoder.errs...))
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
	if rt.Life.Down {
		return errors.New("toki: cannot load timers into a world that is shut down; call Setup first")
	}
	file, err := savefile.Decode(data)
	if err != nil {
		return fmt.Errorf("toki: cannot load the saved timers: %w", err)
	}
	rt.Calls.Do(rt.timers.PickUp)
	rt.load(file)
	return nil
}

func (rt *runtime) load(file savefile.File) {
	rt.readWall()
	away := max(rt.time.wall.Sub(file.SavedAt), 0)
	if rt.saves.keys == nil {
		rt.saves.keys = make(map[string]*timerDriver, len(file.Timers))
	}
	for i := range file.Timers {
		rt.restore(&file.Timers[i], away)
		rt.saves.mark(file.Timers[i].Key, savefile.Started)
	}
}

func (rt *runtime) restore(saved *savefile.Timer, away time.Duration) {
	settings := loadedSettings(saved)
	progress := timer.Progress{
		Status: timer.Running, Armed: true, Next: saved.Remaining, Period: saved.Period, Fired: saved.Fired,
		Interval: saved.Interval, Calendar: saved.Schedule.Calendar(),
	}
	if saved.Paused {
		progress.Status = timer.Paused
	} else if settings.Clock == components.Wall {
		// Inside a wall deadline the clock shows that deadline, which may be long past.
		wall := rt.builtIn(clock.Wall)
		progress.Next = ticks.Add(ticks.Sub(progress.Next, away), ticks.Sub(wall.Latest(), wall.Now()))
	}
	live := rt.keyed(settings.Key)
	if live == nil || live.State.Dormant {
		progress.Dormant = true
		rt.spawnTimer(&settings, &progress)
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
