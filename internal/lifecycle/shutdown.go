package lifecycle

import (
	"github.com/toki/toki/internal/dispatch"
	"github.com/yohamta/donburi"
)

// Shutdown ends everything. No system call may follow to finish what a panic cuts short, so it goes
// on to its end even while one is unwinding.
func (w *World) Shutdown() {
	if w.Life.Down {
		return
	}
	outermost, interrupted := !w.Calls.Inside(), w.Interrupted()
	w.Calls.Do(func() {
		defer func() { w.Life.Closing = false }()
		w.Calls.DespitePanics(
			func() { w.prepareShutdown(interrupted) },
			w.beginClosing,
			func() { w.endRanks(RankListeners, RankListeners) },
			func() { w.endRanks(RankTables, RankTweens) },
			func() {
				if outermost {
					dispatch.Take(&w.Calls, lastJobs{&w.Calls})
				}
			},
			func() { w.endRanks(RankEventListeners, RankEventListeners) },
			w.Clocks.Close,
		)
	})
}

func (w *World) prepareShutdown(interrupted bool) {
	w.Life.Shutdowns++
	w.PickUp()
	w.Calls.BeginFrame()
	if w.OnShutdown != nil {
		w.OnShutdown(interrupted)
	}
}

func (w *World) beginClosing() {
	w.Life.Down = true
	w.Life.Closing = true
	w.Run.Active = false
	w.Waiting = Waiting{Despawns: w.Waiting.Despawns}
}

func (w *World) endRanks(from, to Rank) {
	var records []*Record
	w.eachRecord(func(r *Record) {
		if rank := w.rankOf(r); from <= rank && rank <= to {
			records = append(records, r)
		}
	})
	w.bidFarewell(w.endTogether(records, donburi.Null))
}

// lastJobs runs the jobs that wait, however many of them panic.
type lastJobs struct{ calls *dispatch.Dispatcher }

// Step implements dispatch.Steps.
func (j lastJobs) Step(int) bool {
	j.calls.RunSince(0)
	return false
}
