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

// open loads a's record, and has it written when a wave begins, when a menu opens, and at Shutdown,
// which a closing page never reaches. If the save cannot be read, it returns the error and leaves the
// save as it is.
func (b *recordBook) open(a *arena.Arena) error {
	if b.store == nil {
		return nil
	}
	if err := b.load(a); err != nil {
		return fmt.Errorf("cannot load the record: %w", err)
	}
	events.On(a.World, arena.WaveBegan, func(int) { b.save(a) })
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

// load never lowers a's record.
func (b *recordBook) load(a *arena.Arena) error {
	if b.store == nil {
		return nil
	}
	data, err := b.store.Load()
	if err != nil || data == nil {
		return err
	}
	var record arena.Record
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	a.Recall(record)
	return nil
}

// save reads the record first, since another tab may have bettered it.
func (b *recordBook) save(a *arena.Arena) {
	err := b.load(a)
	if err == nil {
		err = b.write(a)
	}
	b.failing = err != nil
	if b.failing {
		slog.Warn(cannotSave, "cause", err)
	}
}

// mend writes over a record that cannot be read.
func (b *recordBook) mend(a *arena.Arena) {
	if b.load(a) == nil {
		return
	}
	if err := b.write(a); err != nil {
		slog.Warn("The record could not be replaced.", "cause", err) // open tells the player that it is still there
	}
}

func (b *recordBook) write(a *arena.Arena) error {
	data, err := json.Marshal(a.Record)
	if err != nil {
		return err
	}
	return b.store.Save(data)
}
