package arena

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
)

// Record is what the player has done over all games. It goes through encoding/json as it is: the
// stopwatch carries its own progress.
type Record struct {
	BestWave int
	Fought   components.Stopwatch // on Action, so no pause counts
}

// keepRecord counts on from whatever was loaded into a.Record before the first wave.
func (a *Arena) keepRecord() {
	r := &a.Record
	events.On(a.World, WaveBegan, func(wave int) {
		r.BestWave = max(r.BestWave, wave)
		a.countFight()
	})
	events.On(a.World, GameOver, func(Vec) { r.Fought.Pause() })
}

// Recall takes whatever is better in another record, such as one that another tab has saved.
func (a *Arena) Recall(other Record) {
	r := &a.Record
	r.BestWave = max(r.BestWave, other.BestWave)
	if other.Fought.Elapsed() > r.Fought.Elapsed() {
		r.Fought = other.Fought
		if a.Wave > 0 && !a.Menu.Over {
			a.countFight()
		}
	}
}

func (a *Arena) countFight() {
	a.Record.Fought.Continue(a.Action)
	a.Record.Fought.Resume()
}
