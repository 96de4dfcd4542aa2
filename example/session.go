package main

import (
	"log/slog"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
)

// session is one launch of the game: one arena after another, and the save that they share.
type session struct {
	options   arena.Options
	openStore func() (systems.Store, error)
	prepare   func(*arena.Arena) // called with each new arena

	arena   *arena.Arena
	played  bool                  // this arena has run a frame
	trouble string                // for the player to read
	fresh   *components.TimerData // runs for a while after trouble is set
}

func (s *session) begin() {
	s.options.Config.OnError = func(err error) { s.report("Something went wrong.", err) }
	s.arena, s.played, s.trouble = arena.New(s.options), false, ""
	s.prepare(s.arena)
}

// update runs a frame, and reports whether the player wants to go on.
func (s *session) update(in arena.Input) bool {
	// The save waits for the first frame, so that a launch which gets no window leaves it alone.
	if !s.played {
		s.played = true
		s.loadChest()
	}
	s.arena.Update(in)
	if s.arena.Menu.Chosen == arena.Restart {
		s.restart()
		return s.update(arena.Input{}) // so that the new world is never drawn before it has run
	}
	return s.arena.Menu.Chosen != arena.Quit
}

// restart drops the whole world. Shutdown saves the chest, and the next world loads it.
func (s *session) restart() {
	err := s.arena.Shutdown()
	s.options.Seed++
	s.options.SkipOpening = true
	s.begin()
	if err != nil {
		s.report("The chest could not be saved.", err)
	}
}

func (s *session) loadChest() {
	store, err := s.openStore()
	if err == nil {
		err = s.arena.Chest.Persist(store)
	}
	if err != nil {
		s.report("The save cannot be read. It is left as it is, and the chest is not saved.", err)
	}
}

func (s *session) report(what string, err error) {
	slog.Error(what, "cause", err)
	s.trouble = what + "\n" + err.Error()
	s.fresh.Stop()
	s.fresh = systems.StartTimer(s.arena.World, components.TimerData{Tag: "notice", Delay: 12 * time.Second, Clock: components.Unscaled})
}

// notice returns the trouble while it is news, and after that only in menus, where it hides no monster.
func (s *session) notice() string {
	if s.fresh.Done() && !s.arena.Menu.Open() {
		return ""
	}
	return s.trouble
}
