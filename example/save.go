package main

import (
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// watchedStore remembers whether the last write failed. toki tries again by itself, and reports each
// failure, but says nothing of the write that works.
type watchedStore struct {
	systems.Store
	failing atomic.Bool // Save is called off the frame
}

func (s *watchedStore) Save(data []byte) error {
	failed := true // still so if the store panics
	defer func() { s.failing.Store(failed) }()
	err := s.Store.Save(data)
	failed = err != nil
	return err
}

// openSave loads the chests and the record, and has them saved from now on.
func (s *session) openSave() {
	store, err := s.openStore()
	if err != nil {
		s.report("There is nowhere to save, so the chests will be forgotten.", err)
		return
	}
	s.store.Store = store
	if err := errors.Join(s.arena.Persist(s.store), s.records.open(s.arena)); err != nil {
		s.arena.Menu.Offer(arena.Afresh)
		s.report(`The save cannot be read, and is left as it is. To replace it, pause and choose "Start afresh".`, err)
	}
}

// comeBack reads the saves again, since the player may have played in another tab or window meanwhile.
func (s *session) comeBack() {
	if !s.played {
		return
	}
	if err := errors.Join(s.arena.Reload(), s.records.load(s.arena)); err != nil {
		slog.Warn("The save could not be read again.", "cause", err) // a failed write or load has its own notice
	}
}

// carryOver gives the new world the timers that the old one could not save. They are then written as
// soon as the store works again.
func (s *session) carryOver(old donburi.World) {
	data, err := systems.SaveTimers(old)
	if err == nil {
		err = systems.LoadTimers(s.arena.World, data)
	}
	if err != nil {
		s.report("The chests could not be kept.", err)
	}
}

// eraseSave writes the timers of a world that has none over the save.
func (s *session) eraseSave(store systems.Store) {
	empty, err := systems.SaveTimers(s.arena.World)
	if err == nil {
		err = store.Save(empty)
	}
	if err != nil {
		slog.Warn("The save could not be replaced.", "cause", err) // openSave tells the player that it is still there
	}
}
