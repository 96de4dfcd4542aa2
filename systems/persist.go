package systems

import (
	"errors"
	"maps"
	"slices"

	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/savefile"
	"github.com/yohamta/donburi"
)

// Store is where Persist keeps a save. Package store has ready ones.
//
// Each write is a Load and then a Save, so that running games can share a store. To keep the others
// out between the two, a Store may also have this method, which is called first:
//
//	LockSave() (unlock func(), err error)
type Store interface {
	// Load returns the last save, or nil, nil if nothing was ever saved. After the call that Persist
	// makes, it is called off the frame, as Save is.
	Load() ([]byte, error)
	// Save replaces it, wholly or not at all. It is called off the frame, one call at a time.
	Save(data []byte) error
}

// Persist loads the timers in s now, as LoadTimers does, and from then on saves after each frame in
// which a keyed timer was started, stopped, paused, resumed, reset, edited or fired. So a crash may
// repeat a firing, and never loses one.
//
// The store is written off the frame. If that fails, the error goes to Config.OnError and the write
// is tried again. If the save cannot be read, Persist returns the error and never writes to s.
//
// Running games may share a store: each writes only the keys that it changed. Shutdown ends the
// saving, so call Persist again after the next Setup.
func Persist(w donburi.World, s Store) error {
	if s == nil {
		misuse.Panicf("Persist was given a nil Store; pass one, such as store.File's")
	}
	rt := runtimeOf(w)
	if rt.Life.Down {
		return errors.New("toki: cannot persist a world that is shut down; call Setup first")
	}
	saves := &rt.saves
	if saves.writer != nil { // the earlier store may be this one, and is not left behind
		if err := rt.flush(rt.Interrupted()); err != nil {
			rt.Calls.Report(err)
		}
		saves.writer = nil
	}
	saves.dropped = false
	loaded, err := savefile.Open(s)
	saves.refused = err
	if err != nil {
		return err
	}
	rt.Calls.Do(rt.timers.PickUp)
	earlier := slices.Collect(maps.Keys(saves.keys))
	rt.load(loaded.File)
	saves.changes = map[string]savefile.Kind{}
	for _, key := range earlier {
		saves.changes[key] = savefile.Unchanged
	}
	saves.watchAll()
	saves.dirty = loaded.SavedAt.After(rt.time.wall)
	saves.writer = savefile.NewWriter(loaded, rt.moment(rt.time.wall))
	return nil
}

// Flush saves to the store of Persist now, and waits for it. Without a store it does nothing, and
// after a Persist that failed it returns that error. It is an error too if there are keyed timers,
// and an earlier Shutdown has ended the saving.
func Flush(w donburi.World) error {
	rt := runtimeOf(w)
	if rt.saves.dropped && !rt.Life.Down && len(rt.snapshot().records) > 0 {
		return errors.New("toki: the keyed timers were not saved, because Shutdown ended Persist; call Persist again after Setup")
	}
	if rt.saves.writer == nil {
		return rt.saves.refused
	}
	if rt.Life.Down {
		rt.saves.changes = nil // Shutdown stopped the timers after it saved them
	}
	return rt.flush(rt.Interrupted())
}

// saves is a world's keyed timers, and the store that they go to.
type saves struct {
	keys  map[string]*timerDriver
	stamp uint64 // the greatest timerKey.order so far

	changes map[string]savefile.Kind // since the last write, if there is a writer
	edits   editWatch                `checkpoint:"-"`
	dirty   bool                     // a write is due, even with no changes
	giver   *timerDriver             // is handing its progress to the next timer that claims its key
	waking  *timerDriver             // is about to be set going, which is no change

	dropped bool // there was a store before the last Shutdown
	writer  *savefile.Writer
	refused error // of the last Persist
	backoff int   // frames between tries, which doubles while the store fails
	retryIn int
	dataErr string // the last that was reported

	unfired map[string]record // as they were before this frame's firings
	ended   map[string]record // by a removal since the last frame

	last     snapshot // at Shutdown
	closeErr error
}

const maxBackoff = 256

// afterShutdown returns what the next Setup begins with.
func (s *saves) afterShutdown() saves { return saves{dropped: s.dropped || s.writer != nil} }

// autosave runs at the end of each frame.
func (rt *runtime) autosave() {
	s := &rt.saves
	s.ended, s.unfired = nil, nil
	s.giver = nil
	s.markEdits(spawnedEditChecks)
	saved, err := s.writer.Poll()
	switch {
	case err != nil:
		rt.Calls.Report(err)
		s.backoff = min(max(2*s.backoff, 1), maxBackoff)
		s.retryIn, s.dirty = s.backoff, true
	case saved:
		s.backoff = 0
	}
	if s.retryIn > 0 {
		s.retryIn--
		return
	}
	if !s.dirty && len(s.changes) == 0 {
		return
	}
	report := ""
	changed := make(map[string]*timerDriver, len(s.changes))
	for key := range s.changes {
		changed[key] = s.keys[key]
	}
	if err := rt.write(rt.snapshotOf(changed), nil); err != nil {
		report = err.Error()
		if report != s.dataErr {
			rt.Calls.Report(err)
		}
	}
	s.dataErr = report
}

// write hands the writer the timers of a snapshot, with those of instead in their place, and the
// changed keys that are in neither as finished. It returns the errors of their Data.
func (rt *runtime) write(snap snapshot, instead map[string]record) error {
	s := &rt.saves
	records := replace(snap.records, instead)
	timers, err := encodeData(records)
	changes := make([]savefile.Change, len(timers))
	for i, t := range timers {
		changes[i] = savefile.Change{Kind: records[i].kind, Timer: t, Still: records[i].still}
		delete(s.changes, t.Key)
	}
	for key := range s.changes {
		finished := savefile.Change{Kind: savefile.Finished}
		finished.Timer.Key = key
		changes = append(changes, finished)
	}
	s.changes = nil
	s.dirty = false
	s.writer.Write(snap.at, changes)
	return err
}

func (rt *runtime) flush(interrupted bool) error {
	s := &rt.saves
	var unfired map[string]record
	if interrupted {
		unfired = s.unfired
	}
	writer := s.writer
	dataErr := rt.write(rt.snapshot(), unfired)
	for key := range unfired { // if the game goes on, its next frame saves them as fired
		s.mark(key, savefile.Changed)
	}
	err := writer.Wait()
	s.dirty = err != nil
	s.retryIn = 0
	return errors.Join(err, dataErr)
}

// mark notes what has happened to a key, for the next write.
func (s *saves) mark(key string, kind savefile.Kind) {
	if s.writer == nil {
		return
	}
	if s.changes == nil {
		s.changes = map[string]savefile.Kind{}
	}
	s.changes[key] = max(s.changes[key], kind)
}

// replace returns records with these in place of, or besides, those of the same keys.
func replace(records []record, with map[string]record) []record {
	if len(with) == 0 {
		return records
	}
	records = slices.DeleteFunc(slices.Clone(records), func(r record) bool {
		_, replaced := with[r.Key]
		return replaced
	})
	return sortRecords(slices.AppendSeq(records, maps.Values(with)))
}

func (rt *runtime) closeSaves(interrupted bool) {
	s := &rt.saves
	s.last = rt.snapshot()
	if rt.Life.Wiped {
		s.last.records = replace(s.last.records, s.ended)
	}
	if s.writer == nil {
		return
	}
	rt.Life.Down = true // the snapshot to write is the last
	s.closeErr = rt.flush(interrupted)
	if s.closeErr != nil && rt.Life.Wiped {
		rt.Calls.Report(s.closeErr) // there is no call of Shutdown to return it
	}
	for i := range s.last.records { // a later Flush has nothing new to say
		s.last.records[i].kind = savefile.Unchanged
	}
}

// rememberEnd keeps a timer that a removal ends until the frame is over. If the game is removing
// every entity, that is a Shutdown, and its save must not depend on which entities went first.
func (t *timerDriver) rememberEnd() {
	if s := &t.rt.saves; t.holdsKey() && s.writer != nil && t.State.UnderWay() && t.Holds() {
		if s.ended == nil {
			s.ended = map[string]record{}
		}
		s.ended[t.keyName()] = t.record(t.Data, t.rt.moment(t.rt.time.wall))
	}
}

// rememberUnfired keeps a timer as it is before its first firing of a frame. If a panic ends the game
// in that frame, a deferred Shutdown must not save the firing as made: its listeners may not have run.
func (t *timerDriver) rememberUnfired() {
	s := &t.rt.saves
	if _, known := s.unfired[t.keyName()]; s.writer == nil || known {
		return
	}
	if s.unfired == nil {
		s.unfired = map[string]record{}
	}
	s.mark(t.keyName(), savefile.Changed)
	s.unfired[t.keyName()] = t.record(t.Data, t.rt.moment(t.rt.time.wall))
}
