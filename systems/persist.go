package systems

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/savefile"
	"github.com/yohamta/donburi"
)

// Store is where Persist keeps a save. Package store has ready ones.
type Store interface {
	// Load returns the last save, or nil, nil if nothing was ever saved.
	Load() ([]byte, error)
	// Save replaces it, wholly or not at all. It is called off the frame, one call at a time.
	Save(data []byte) error
}

// Persist loads the timers in s now, as LoadTimers does, and from then on saves after each frame in
// which a keyed timer was started, stopped, paused, resumed, reset or fired. So a crash may repeat a
// firing, and never loses one.
//
// The store is written off the frame. If that fails, the error goes to Config.OnError and the write
// is tried again. If the save cannot be read, Persist returns the error and never writes to s.
func Persist(w donburi.World, s Store) error {
	if s == nil {
		core.Must(errors.New("Persist was given a nil Store; pass one, such as store.File's"))
	}
	rt := runtimeOf(w)
	if rt.Down {
		return errors.New("toki: cannot persist a world that is shut down; call Setup first")
	}
	saves := &rt.saves
	if saves.writer != nil { // the earlier store may be this one, and is not left behind
		if err := rt.flush(rt.Interrupted()); err != nil {
			rt.Report(err)
		}
		saves.writer = nil
	}
	unsaved := len(saves.keys) > 0
	data, err := s.Load()
	if err != nil {
		err = fmt.Errorf("toki: cannot load the saved timers: %w", err)
	} else if data != nil {
		unsaved = unsaved || len(rt.timers.where(func(t *components.TimerData) bool { return t.Key != "" })) > 0
		err = LoadTimers(w, data)
	}
	if saves.refused = err; err == nil {
		saves.writer, saves.dirty = savefile.NewWriter(s.Save), unsaved
	}
	return err
}

// Flush saves to the store of Persist now, and waits for it. Without a store it does nothing, and
// after a Persist that failed it returns that error.
func Flush(w donburi.World) error {
	rt := runtimeOf(w)
	if rt.saves.writer == nil {
		return rt.saves.refused
	}
	return rt.flush(rt.Interrupted())
}

// saves is a world's keyed timers, and the store that they go to.
type saves struct {
	keys  map[string]*timer
	dirty bool

	writer  *savefile.Writer
	refused error // of the last Persist
	backoff int   // frames between tries, which doubles while the store fails
	retryIn int
	dataErr string // the last that was reported

	unfired map[string]savefile.Timer // as they were before this frame's firings
	ended   map[string]savefile.Timer // by a removal since the last frame

	last     savefile.File // at Shutdown
	closeErr error
}

const (
	maxBackoff = 256
	// Past this many keys, a frame does not make a snapshot while the last is still being written.
	cheapSnapshot = 1000
)

// autosave runs at the end of each frame.
func (rt *runtime) autosave() {
	s := &rt.saves
	s.ended, s.unfired = nil, nil
	busy, saved, err := s.writer.Poll()
	switch {
	case err != nil:
		rt.Report(err)
		s.backoff = min(max(2*s.backoff, 1), maxBackoff)
		s.retryIn, s.dirty = s.backoff, true
	case saved:
		s.backoff = 0
	}
	if s.retryIn > 0 {
		s.retryIn--
		return
	}
	if !s.dirty || busy && len(s.keys) > cheapSnapshot {
		return
	}
	report := ""
	if err := rt.write(false); err != nil {
		if report = err.Error(); report != s.dataErr {
			rt.Report(err)
		}
	}
	s.dataErr = report
}

// write hands a snapshot to the writer, and returns the errors of its Data.
func (rt *runtime) write(interrupted bool) error {
	s, file := &rt.saves, rt.snapshot()
	if interrupted {
		file.Timers = replace(file.Timers, s.unfired)
	}
	file, err := encodeData(file)
	if s.dirty = false; s.writer != nil {
		s.writer.Write(file)
	}
	return err
}

func (rt *runtime) flush(interrupted bool) error {
	s := &rt.saves
	writer, dataErr := s.writer, rt.write(interrupted)
	err := writer.Wait()
	s.dirty, s.retryIn = err != nil || interrupted, 0
	return errors.Join(err, dataErr)
}

// replace returns timers with these records in place of, or besides, those of the same keys.
func replace(timers []savefile.Timer, with map[string]savefile.Timer) []savefile.Timer {
	if len(with) == 0 {
		return timers
	}
	timers = slices.DeleteFunc(slices.Clone(timers), func(t savefile.Timer) bool {
		_, replaced := with[t.Settings.Key]
		return replaced
	})
	for _, key := range slices.Sorted(maps.Keys(with)) {
		timers = append(timers, with[key])
	}
	return timers
}

func (rt *runtime) closeSaves(interrupted bool) {
	s := &rt.saves
	if s.last = rt.snapshot(); rt.Wiped {
		s.last.Timers = replace(s.last.Timers, s.ended)
	}
	if s.writer == nil {
		return
	}
	rt.Down = true // the snapshot to write is the last
	if s.closeErr = rt.flush(interrupted); s.closeErr != nil && rt.Wiped {
		rt.Report(s.closeErr) // there is no call of Shutdown to return it
	}
}

// rememberEnd keeps a timer that a removal ends until the frame is over. If the game is removing
// every entity, that is a Shutdown, and its save must not depend on which entities went first.
func (t *timer) rememberEnd() {
	if s := &t.rt().saves; t.Keyed && s.writer != nil && t.underWay() && t.holds() {
		if s.ended == nil {
			s.ended = map[string]savefile.Timer{}
		}
		s.ended[t.key()] = t.record()
	}
}

// rememberUnfired keeps a timer as it is before its first firing of a frame. If a panic ends the game
// in that frame, a deferred Shutdown must not save the firing as made: its listeners may not have run.
func (t *timer) rememberUnfired() {
	s := &t.rt().saves
	if _, known := s.unfired[t.key()]; s.writer == nil || known {
		return
	}
	if s.unfired == nil {
		s.unfired = map[string]savefile.Timer{}
	}
	s.unfired[t.key()] = t.record()
}
