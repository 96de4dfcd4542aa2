package main

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
)

func silenceLog(t *testing.T) {
	old := slog.Default()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	t.Cleanup(func() { slog.SetDefault(old) })
}

func choose(s *session, choice arena.Choice) {
	s.update(arena.Input{Pause: true})
	s.update(arena.Input{Point: choice, Confirm: true})
}

func TestStartAfreshReplacesASaveThatCannotBeRead(t *testing.T) {
	silenceLog(t)
	path := filepath.Join(t.TempDir(), "timers.json")
	now := time.Unix(1e9, 0)
	if err := os.WriteFile(path, []byte("garbled"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := launch(t, path, &now)
	choose(s, arena.Restart)
	equal(t, "after a new game the player is still told how", strings.Contains(s.notice(), string(arena.Afresh)), true)
	choose(s, arena.Afresh)
	equal(t, "the notice", s.notice(), "")
	walkToTheChest(s)
	quit(t, s)
	equal(t, "it is offered for a sound save", slices.Contains(s.arena.Menu.Choices, arena.Afresh), false)

	s = launch(t, path, &now)
	equal(t, "the chest in the next launch", s.arena.Chest.Remaining(), arena.ChestRefill)
	quit(t, s)
}

func TestAnOlderWindowFollowsTheSaveWhenThePlayerComesBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "timers.json")
	now := time.Unix(1e9, 0)
	older, newer := launch(t, path, &now), launch(t, path, &now)
	count := map[string]int{}
	record(older.arena, func(e entry) { count[e.Name]++ })
	walkToTheChest(newer)
	quit(t, newer)

	now = now.Add(time.Minute)
	older.comeBack()
	walkToTheChest(older)
	equal(t, "times that it paid again", count[arena.ChestOpened], 0)
	equal(t, "the chest", older.arena.Chest.Remaining(), arena.ChestRefill-time.Minute)

	now = now.Add(time.Hour)
	quit(t, launch(t, path, &now)) // the chest fills in this one
	older.comeBack()
	idle(older, 1)
	equal(t, "times that it filled", count[arena.ChestReady], 1)
	equal(t, "times that it paid after that", count[arena.ChestOpened], 1)
	quit(t, older)
}

// disk is a store that can fill up.
type disk struct {
	memory
	full atomic.Bool
}

func (d *disk) Save(data []byte) error {
	if d.full.Load() {
		return errors.New("ENOSPC")
	}
	return d.memory.Save(data)
}

func TestAFullStoreIsToldUntilItWorksAndLosesNothing(t *testing.T) {
	silenceLog(t)
	synctest.Test(t, func(t *testing.T) {
		d := new(disk)
		d.full.Store(true)
		s := &session{
			options:   arena.Options{Config: systems.Config{TPS: 60}, SkipOpening: true, CanQuit: true},
			openStore: func() (systems.Store, error) { return d, nil },
			prepare:   func(a *arena.Arena) { systems.StopCoroutines(a.World, "waves") },
		}
		idle := func() {
			for range 300 { // longer than toki waits between tries
				s.update(arena.Input{})
				synctest.Wait() // for the write, which is made off the frame
			}
		}
		s.begin()
		walkToTheChest(s)
		idle()
		equal(t, "the notice", s.notice(), cannotSave)

		choose(s, arena.Restart)
		idle()
		equal(t, "the notice in a new game", s.notice(), cannotSave)
		equal(t, "the chest in a new game", s.arena.Chest.Remaining(), arena.ChestRefill)

		d.full.Store(false)
		idle()
		s.update(arena.Input{Pause: true})
		equal(t, "the notice once there is room", s.notice(), "")
		equal(t, "the chest is saved", strings.Contains(string(d.data), "chest"), true)
		equal(t, "Shutdown", s.arena.Shutdown(), nil)
	})
}
