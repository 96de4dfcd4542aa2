package timers

import (
	"errors"
	"maps"
	"slices"

	"github.com/toki/toki/internal/savefile"
)

// Persist is systems.Persist.
func (all *Timers) Persist(s savefile.Store) error {
	if all.Life.Down {
		return errors.New("toki: cannot persist a world that is shut down; call Setup first")
	}
	saves := &all.saves
	if saves.writer != nil { // the earlier store may be this one, and is not left behind
		if err := all.flush(all.Interrupted()); err != nil {
			all.Calls.Report(err)
		}
		saves.writer = nil
	}
	saves.dropped = false
	loaded, err := savefile.Open(s)
	saves.refused = err
	if err != nil {
		return err
	}
	all.storeIn(s, loaded)
	return nil
}

// storeIn takes in the timers that were loaded from a store, and saves to it from now on.
func (all *Timers) storeIn(s savefile.Store, loaded *savefile.Loaded) {
	saves := &all.saves
	all.Calls.Do(all.PickUp)
	earlier := slices.Collect(maps.Keys(saves.keys))
	all.load(loaded.File)
	saves.changes = map[string]savefile.Kind{}
	for _, key := range earlier {
		saves.changes[key] = savefile.Unchanged
	}
	saves.watchAll()
	all.Real.Stepped = false
	saves.dirty = loaded.SavedAt.After(all.Real.Last)
	saves.store, saves.writer = s, savefile.NewWriter(loaded, all.moment(all.Real.Last))
}

// Flush is systems.Flush.
func (all *Timers) Flush() error {
	if all.saves.dropped && !all.Life.Down && len(all.snapshot().records) > 0 {
		return errors.New("toki: the keyed timers were not saved, because Shutdown ended Persist; call Persist again after Setup")
	}
	if all.saves.writer == nil {
		return all.saves.refused
	}
	if all.Life.Down {
		all.saves.changes = nil // Shutdown stopped the timers after it saved them
	}
	return all.flush(all.Interrupted())
}

// saves is a world's keyed timers, and the store that they go to.
type saves struct {
	keys  map[string]*driver
	stamp uint64 // the greatest timerKey.order so far

	changes map[string]savefile.Kind // since the last write, if there is a writer
	edits   editWatch                `checkpoint:"-"`
	dirty   bool                     // a write is due, even with no changes
	giver   *driver                  // is handing its progress to the next timer that claims its key
	waking  *driver                  // is about to be set going, which is no change

	dropped bool // there was a store before the last Shutdown
	store   savefile.Store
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

// FollowOn begins anew after the Shutdown of some timers, which may be these.
func (all *Timers) FollowOn(before *Timers) {
	all.saves = saves{dropped: before.saves.dropped || before.saves.writer != nil}
}

// Autosave runs at the end of each frame, in a world that has a Store.
func (all *Timers) Autosave() {
	s := &all.saves
	s.dirty = s.dirty || all.Real.Stepped // the stored save's date no longer holds
	all.Real.Stepped = false
	s.ended, s.unfired = nil, nil
	s.giver = nil
	s.markEdits(spawnedEditChecks)
	saved, err := s.writer.Poll()
	switch {
	case err != nil:
		all.Calls.Report(err)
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
	changed := make(map[string]*driver, len(s.changes))
	for key := range s.changes {
		changed[key] = s.keys[key]
	}
	if err := all.write(all.snapshotOf(changed), nil); err != nil {
		report = err.Error()
		if report != s.dataErr {
			all.Calls.Report(err)
		}
	}
	s.dataErr = report
}

// write hands the writer the timers of a snapshot, with those of instead in their place, and the
// changed keys that are in neither as finished. It returns the errors of their Data.
func (all *Timers) write(snap snapshot, instead map[string]record) error {
	s := &all.saves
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

func (all *Timers) flush(interrupted bool) error {
	s := &all.saves
	var unfired map[string]record
	if interrupted {
		unfired = s.unfired
	}
	writer := s.writer
	dataErr := all.write(all.snapshot(), unfired)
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

// CloseError returns the error of the save that Close made.
func (all *Timers) CloseError() error { return all.saves.closeErr }

// Close saves the timers as Shutdown begins. interrupted says that a panic has cut the frame short.
func (all *Timers) Close(interrupted bool) {
	s := &all.saves
	s.last = all.snapshot()
	if all.Life.Wiped {
		s.last.records = replace(s.last.records, s.ended)
	}
	if s.writer == nil {
		return
	}
	all.Life.Down = true // the snapshot to write is the last
	s.closeErr = all.flush(interrupted)
	if s.closeErr != nil && all.Life.Wiped {
		all.Calls.Report(s.closeErr) // there is no call of Shutdown to return it
	}
	for i := range s.last.records { // a later Flush has nothing new to say
		s.last.records[i].kind = savefile.Unchanged
	}
}

// rememberEnd keeps a timer that a removal ends until the frame is over. If the game is removing
// every entity, that is a Shutdown, and its save must not depend on which entities went first.
func (t *driver) rememberEnd() {
	if s := &t.all.saves; t.holdsKey() && s.writer != nil && t.State.UnderWay() && t.Holds() {
		if s.ended == nil {
			s.ended = map[string]record{}
		}
		s.ended[t.keyName()] = t.record(t.Data, t.all.moment(t.all.Real.Last))
	}
}

// rememberUnfired keeps a timer as it is before its first firing of a frame. If a panic ends the game
// in that frame, a deferred Shutdown must not save the firing as made: its listeners may not have run.
func (t *driver) rememberUnfired() {
	s := &t.all.saves
	if _, known := s.unfired[t.keyName()]; s.writer == nil || known {
		return
	}
	if s.unfired == nil {
		s.unfired = map[string]record{}
	}
	s.mark(t.keyName(), savefile.Changed)
	s.unfired[t.keyName()] = t.record(t.Data, t.all.moment(t.all.Real.Last))
}
