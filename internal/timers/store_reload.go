package timers

import (
	"bytes"

	"github.com/toki/toki/internal/savefile"
)

// Reload is systems.Reload. After the flush the store has all of this world's changes, so whatever
// still differs is another game's.
func (all *Timers) Reload() error {
	all.Calls.Do(all.PickUp)
	if err := all.Flush(); err != nil || all.saves.writer == nil || all.Life.Down {
		return err
	}
	loaded, err := savefile.Open(all.saves.store)
	if err != nil {
		return err
	}
	stored := make(map[string][]byte, len(loaded.Timers))
	for _, t := range loaded.Timers {
		stored[t.Key] = t.Data
	}
	own, _ := encodeData(all.snapshot().records) // Flush has returned any error
	for _, t := range own {
		live := all.Find(t.Key)
		switch data, kept := stored[t.Key]; {
		case live == nil: // the stop of an earlier one has ended it
		case !kept:
			live.Stop()
		case !bytes.Equal(data, t.Data):
			live.Data = nil // so it takes the stored one
		}
	}
	all.storeIn(all.saves.store, loaded)
	return nil
}
