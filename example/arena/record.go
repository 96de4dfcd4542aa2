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
		r.Fought.Continue(a.Action)
		r.Fought.Resume()
	})
	events.On(a.World, GameOver, func(Vec) { r.Fought.Pause() })
}
