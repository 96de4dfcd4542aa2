package main

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

func TestWithoutAWindowItSaysSoAndLeavesTheSaveAlone(t *testing.T) {
	save := func() (systems.Store, error) {
		t.Error("the player's save was opened")
		return new(memory), nil
	}
	noDisplay := func(ebiten.Game) error { return errors.New("no screen here") }
	for want, f := range map[string]flags{"No window was asked for": {headless: true}, "cannot show the game (no screen here)": {}} {
		var out strings.Builder
		if err := run(f, &out, save, nil, noDisplay); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{want, "MonsterDead    slime at", "GameOver"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("there is no %q in\n%s", want, &out)
			}
		}
	}
}

func TestAnErrorAfterTheFirstFrameIsNotTakenForNoDisplay(t *testing.T) {
	lost := errors.New("the graphics card is gone")
	err := run(flags{}, io.Discard, func() (systems.Store, error) { return new(memory), nil }, nil, func(g ebiten.Game) error {
		return errors.Join(g.Update(), lost)
	})
	equal(t, "the error is passed on", errors.Is(err, lost), true)
}

// launch starts the game at a time of day, with its save in a file.
func launch(t *testing.T, path string, now *time.Time) *session {
	s := &session{
		options:   arena.Options{Config: systems.Config{TPS: 60, Now: func() time.Time { return *now }}, CanQuit: true},
		openStore: func() (systems.Store, error) { return store.File(path), nil },
		prepare:   func(*arena.Arena) {},
	}
	s.begin()
	for !s.arena.Stage.Fighting {
		s.update(arena.Input{})
	}
	return s
}

func walkToTheChest(s *session) {
	for range 90 {
		s.update(arena.Input{Move: arena.Vec{Y: -1}})
	}
}

func quit(t *testing.T, s *session) {
	t.Helper()
	s.update(arena.Input{Pause: true})
	s.update(arena.Input{Up: true})
	equal(t, "going on after Quit", s.update(arena.Input{Confirm: true}), false)
	if err := s.arena.Shutdown(); err != nil {
		t.Fatal(err)
	}
}

func TestTheChestCountsWhileTheGameIsClosed(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "timers.json"), time.Unix(1e9, 0)
	s := launch(t, path, &now)
	walkToTheChest(s)
	quit(t, s)

	now = now.Add(time.Minute)
	s = launch(t, path, &now)
	walkToTheChest(s)
	equal(t, "the time left a minute later", s.arena.Chest.Remaining(), arena.ChestRefill-time.Minute)
	equal(t, "gold from a locked chest", s.arena.Purse.Gold, 0)
	quit(t, s)

	now = now.Add(30 * 24 * time.Hour)
	s = launch(t, path, &now)
	equal(t, "the time left a month later", s.arena.Chest.Remaining(), 0)
	walkToTheChest(s)
	equal(t, "the time left once it is opened again", s.arena.Chest.Remaining(), arena.ChestRefill)
	quit(t, s)
}

func TestASaveThatCannotBeReadIsShownAndKept(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	const cut = `{"version": 1, "timers": [`
	path, now := filepath.Join(t.TempDir(), "timers.json"), time.Unix(1e9, 0)
	if err := os.WriteFile(path, []byte(cut), 0o600); err != nil {
		t.Fatal(err)
	}
	s := launch(t, path, &now)
	if told := s.notice(); !strings.Contains(told, "The save cannot be read") || !strings.Contains(told, "cut short") {
		t.Errorf("the player is told %q", told)
	}
	walkToTheChest(s)
	equal(t, "the chest's time", s.arena.Chest.Remaining(), arena.ChestRefill)
	quit(t, s)
	if kept, err := os.ReadFile(path); string(kept) != cut {
		t.Errorf("the save is now %q, %v", kept, err)
	}
}

func TestSwarmRefusesWhatIsNoCountOfTimers(t *testing.T) {
	var f flags
	equal(t, "the error for 1000", f.setSwarm("1000"), nil)
	for _, value := range []string{"abc", "", "-1", "1.5", "1000001"} {
		equal(t, "an error for "+value, f.setSwarm(value) != nil, true)
	}
	equal(t, "the swarm", f.swarm, 1000)
}
