package main

import (
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
)

func launchWithRecord(t *testing.T, records systems.Store) *session {
	silenceLog(t)
	s := &session{
		options:   arena.Options{Config: systems.Config{TPS: 60}, SkipOpening: true, CanQuit: true},
		openStore: func() (systems.Store, error) { return new(memory), nil },
		records:   recordBook{store: records},
		prepare:   func(*arena.Arena) {},
	}
	s.begin()
	return s
}

func idle(s *session, seconds int) {
	for range 60 * seconds {
		s.update(arena.Input{})
	}
}

func fought(s *session) time.Duration { return s.arena.Record.Fought.Elapsed().Round(time.Second) }

func TestTheRecordCountsOnOverGamesAndLaunches(t *testing.T) {
	records := &memory{data: []byte(`{"BestWave": 7}`)}
	s := launchWithRecord(t, records)
	idle(s, 1)
	s.update(arena.Input{Pause: true})
	idle(s, 5)
	s.update(arena.Input{Point: arena.Restart, Confirm: true})
	idle(s, 1)
	equal(t, "Shutdown", s.arena.Shutdown(), nil) // the window is closed in a fight

	s = launchWithRecord(t, records)
	idle(s, 1)
	equal(t, "the time fought", fought(s), 3*time.Second)
	equal(t, "the best wave", s.arena.Record.BestWave, 7)

	idle(s, 60)
	equal(t, "the idle hero is dead", s.arena.Menu.Over, true)
	atDeath := s.arena.Record.Fought.Elapsed()
	idle(s, 5)
	equal(t, "the time fought by the dead", s.arena.Record.Fought.Elapsed(), atDeath)
	s.update(arena.Input{Confirm: true})
	idle(s, 1)
	equal(t, "the time fought in the next game", (s.arena.Record.Fought.Elapsed() - atDeath).Round(time.Second), time.Second)
	equal(t, "the notice", s.notice(), "")
	quit(t, s)
}

func TestTheRecordNeverGoesDown(t *testing.T) {
	records := new(memory)
	older := launchWithRecord(t, records)
	idle(older, 1)
	older.update(arena.Input{Pause: true})

	newer := launchWithRecord(t, records)
	for newer.arena.Wave < 2 {
		newer.arena.Hero.Hearts = arena.MaxHearts
		idle(newer, 1)
	}
	equal(t, "it is saved in mid-fight", strings.Contains(string(records.data), `"BestWave":2`), true)
	equal(t, "Shutdown", newer.arena.Shutdown(), nil)

	older.update(arena.Input{Pause: true})
	idle(older, 1)
	older.update(arena.Input{Pause: true})
	equal(t, "the older tab has kept it", strings.Contains(string(records.data), `"BestWave":2`), true)
	older.update(arena.Input{Pause: true})
	idle(older, 1)
	equal(t, "the time fought counts on from the longer", fought(older)-fought(newer) >= time.Second, true)
	equal(t, "Shutdown", older.arena.Shutdown(), nil)
}

func TestADamagedRecordIsKeptUntilThePlayerStartsAfresh(t *testing.T) {
	const cut = `{"BestWave": 7, "Fou`
	records := &memory{data: []byte(cut)}
	s := launchWithRecord(t, records)
	choose(s, arena.Restart)
	equal(t, "the player is told", strings.Contains(s.notice(), "cannot load the record"), true)
	equal(t, "the save", string(records.data), cut)
	choose(s, arena.Afresh)
	equal(t, "the notice after starting afresh", s.notice(), "")
	quit(t, s)
}

func TestARecordThatCannotBeWrittenIsKeptAndTriedAgain(t *testing.T) {
	records := &disk{memory: memory{data: []byte(`{}`)}}
	records.full.Store(true)
	s := launchWithRecord(t, records)
	idle(s, 1)
	choose(s, arena.Restart)
	s.update(arena.Input{Pause: true})
	equal(t, "the notice", s.notice(), cannotSave)
	equal(t, "the time fought", fought(s), time.Second)

	records.full.Store(false)
	idle(s, 3)
	equal(t, "the notice once there is room", s.notice(), "")
	equal(t, "the record is saved", strings.Contains(string(records.data), `"BestWave":1`), true)
	equal(t, "Shutdown", s.arena.Shutdown(), nil)
}
