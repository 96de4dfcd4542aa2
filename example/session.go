package main

import (
	"log/slog"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
)

const cannotSave = "The game cannot save. Storage may be full. It keeps trying."

// session is one launch of the game: one arena after another, and the save that they share.
type session struct {
	options   arena.Options
	openStore func() (systems.Store, error)
	records   recordBook
	prepare   func(*arena.Arena) // called with each new arena

	arena   *arena.Arena
	store   *watchedStore       // this arena's
	played  bool                // this arena has run a frame
	trouble string              // for the player to read
	fresh   components.Cooldown // active for a while after trouble is set
}

func (s *session) begin() {
	s.options.Config.OnError = s.onError
	s.arena = arena.New(s.options)
	s.store = new(watchedStore)
	s.played = false
	s.trouble = ""
	s.prepare(s.arena)
}

// update runs a frame, and reports whether the player wants to go on.
func (s *session) update(in arena.Input) bool {
	// The save waits for the first frame, so that a launch which gets no window leaves it alone.
	if !s.played {
		s.played = true
		s.openSave()
	}
	s.arena.Update(in)
	choice := s.arena.Menu.Chosen
	if choice == arena.Restart || choice == arena.Afresh {
		s.restart(choice)
		return s.update(arena.Input{Away: in.Away}) // so that the new world is never drawn before it has run
	}
	return choice != arena.Quit
}

// restart drops the whole world. Shutdown saves the chests, and the next world loads them.
func (s *session) restart(choice arena.Choice) {
	old, store := s.arena, s.store
	saveErr := old.Shutdown()
	s.options.Seed++
	s.options.SkipOpening = true
	s.options.WaitForPlayer = false
	s.begin()
	s.arena.Record = old.Record
	switch {
	case choice == arena.Afresh:
		s.eraseSave(store)
		s.records.mend(s.arena)
	case saveErr != nil:
		s.carryOver(old.World)
	}
}

func (s *session) onError(err error) {
	if s.store.failing.Load() {
		slog.Warn(cannotSave, "cause", err) // notice shows it for as long as it lasts
		return
	}
	slog.Error("toki reported a fault.", "cause", err)
	s.show("Something went wrong.\n" + err.Error())
}

// report tells of a trouble with the save, which the game can go on without.
func (s *session) report(what string, err error) {
	slog.Warn(what, "cause", err)
	s.show(what + "\n" + err.Error())
}

func (s *session) show(trouble string) {
	s.trouble = trouble
	s.fresh.SetRemaining(systems.Clock(s.arena.World, components.Unscaled), 12*time.Second)
}

// notice returns what the player should know. A long message shows while it is news, and after that
// only where it hides no monster.
func (s *session) notice() string {
	switch {
	case s.store.failing.Load(), s.records.failing:
		return cannotSave
	case !s.fresh.Active() && !s.arena.Menu.Open() && !s.arena.Waiting:
		return ""
	}
	return s.trouble
}
