package systems

import (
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
	file, dataErr := encodeData(rt.snapshot())
	data, err := savefile.Encode(file)
	return data, errors.Join(err, dataErr)
}

// LoadTimers loads what SaveTimers returned: all of it, or with an error, none. Wall timers are
// charged the time since the save, and the others go on where they stopped.
//
// A loaded timer is dormant, so that it cannot fire before anyone listens: wake it with
// ContinueTimer, ContinueTimers, or a Timer component with its Key. A live timer with a saved Key
// keeps its settings and callback, and takes the saved progress.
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
	rt.readWall()
	away := max(rt.time.wall.Sub(file.SavedAt), 0)
	for i := range file.Timers {
		rt.restore(&file.Timers[i], away)
	}
	return nil
}

func (rt *runtime) restore(saved *savefile.Timer, away time.Duration) {
	settings := saved.Settings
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

// savedTimers returns the timers that a save holds, in the order they were made.
func (rt *runtime) savedTimers() []*timer {
	found := make([]*timer, 0, len(rt.saves.keys))
	for _, t := range rt.saves.keys {
		if t.underWay() && t.holds() {
			found = append(found, t)
		}
	}
	return sortBy(found, func(t *timer) uint64 { return t.Serial })
}

// snapshot returns the timers to save, with their Data as it is.
func (rt *runtime) snapshot() savefile.File {
	if rt.Down {
		return rt.saves.last
	}
	rt.Do(rt.timers.pickUp)
	rt.readWall()
	timers := rt.savedTimers()
	file := savefile.File{SavedAt: rt.time.wall, Timers: make([]savefile.Timer, len(timers))}
	for i, t := range timers {
		file.Timers[i] = t.record()
	}
	return file
}

func (t *timer) record() savefile.Timer {
	saved := savefile.Timer{Settings: *t.data, Fired: t.Fired, Remaining: t.Left(), Period: t.Period, Paused: t.Status == core.Paused}
	if t.Status == core.Completing {
		saved.Remaining = 0
	}
	if !saved.Paused {
		saved.Remaining = t.fromReading(saved.Remaining)
	}
	// What an edit without a restart did not change, or would make unreadable.
	s := &saved.Settings
	s.Key, s.Delay, s.Clock, s.Phase, s.Merge = t.key(), t.Delay, components.ClockID(t.Clock.ID), components.Phase(t.Phase), t.merge
	if s.Times < components.Forever {
		s.Times = 1
	}
	return saved
}

// fromReading turns a time from Now into one from the moment that a save is dated.
func (t *timer) fromReading(left time.Duration) time.Duration {
	if c := t.Clock; c.ID == core.Wall {
		return ticks.Sub(left, ticks.Sub(c.FrameEnd(), c.Now))
	}
	return left
}

// encodeData returns file with each Data as JSON. It runs on the game's goroutine, because Data is
// the game's to change.
func encodeData(file savefile.File) (savefile.File, error) {
	var errs []error
	file.Timers = slices.Clone(file.Timers)
	for i := range file.Timers {
		if err := file.Timers[i].EncodeData(); err != nil {
			errs = append(errs, fmt.Errorf("toki: the timer with Key %q was saved without its Data: %w", file.Timers[i].Settings.Key, err))
		}
	}
	return file, errors.Join(errs...)
}
