package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// recordBook is the game's own save: an arena.Record as plain JSON. The store only holds the bytes.
type recordBook struct {
	store   systems.Store // nil keeps nothing
	failing bool          // the last write failed
}

// open loads a's record, and has it written when a menu opens and at Shutdown. If the save cannot be
// read, it returns the error and leaves the save as it is.
func (b *recordBook) open(a *arena.Arena) error {
	if b.store == nil {
		return nil
	}
	if !b.failing { // or else the record that a was given is the newer
		if err := b.load(a); err != nil {
			return fmt.Errorf("cannot load the record: %w", err)
		}
	}
	events.On(a.World, arena.Paused, func(arena.Status) { b.save(a) })
	events.On(a.World, arena.GameOver, func(arena.Vec) { b.save(a) })
	systems.OnDestroy(a.World, a.Hero.Entity, func() { b.save(a) })
	systems.StartTimer(a.World, components.TimerData{
		Tag: "save again", Clock: components.Unscaled, Interval: 2 * time.Second, Quiet: true,
		OnFire: func(donburi.World, components.Firing) {
			if b.failing {
				b.save(a)
			}
		},
	})
	return nil
}

func (b *recordBook) load(a *arena.Arena) error {
	data, err := b.store.Load()
	if err != nil || data == nil {
		return err
	}
	var record arena.Record
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	a.Record = record
	return nil
}

func (b *recordBook) save(a *arena.Arena) {
	if b.store == nil {
		return
	}
	data, err := json.Marshal(a.Record)
	if err == nil {
		err = b.store.Save(data)
	}
	b.failing = err != nil
	if b.failing {
		slog.Warn(cannotSave, "cause", err)
	}
}
