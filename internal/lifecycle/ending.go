package lifecycle

import (
	"cmp"
	"slices"

	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Rank orders the kinds when several end together, lowest first.
type Rank uint8

const (
	RankListeners Rank = iota // at Shutdown they end alone, so OnDestroy finds the rest alive
	RankTables
	RankCoroutines
	RankTimers
	RankTweens
	RankEventListeners // last, so that they hear how the rest ended
)

// End stops r without calling the game, and reports whether that has left it with a farewell to make.
// Until that is made, r stays in its owner's list.
func (r *Record) End(destroyed bool) (farewell bool) {
	r.cutShort = r.cutShort || destroyed && !r.Ended
	farewell = r.Driver().Ending(destroyed)
	r.farewell = r.farewell || farewell
	r.leaveClock()
	r.Ended = true
	if !r.farewell {
		r.leaveOwner()
	}
	r.Release()
	return farewell
}

// BidFarewell makes the calls that End has left, if there are any. It must be called inside Calls.Do.
func (r *Record) BidFarewell() {
	if r.farewell {
		r.farewell = false
		r.leaveOwner()
		r.Driver().Farewell()
	}
}

// EndSoon is End, with the farewell made when the callback under way has returned.
func (r *Record) EndSoon() {
	if r.End(false) {
		r.World.Calls.Soon(r.BidFarewell)
	}
}

// Stop ends r, and makes its farewell.
func (r *Record) Stop() { r.World.StopAll([]*Record{r}) }

// StopAll is Stop for several records that end together.
func (w *World) StopAll(records []*Record) {
	w.Calls.Do(func() { w.bidFarewell(w.endTogether(records, donburi.Null)) })
}

// endTogether ends records, and all that is on the clocks among them. It calls no game code, so the
// game never sees some of them ended and others not. removed is the owner whose removal is the cause.
// It returns those that are left with a farewell, in order.
func (w *World) endTogether(records []*Record, removed donburi.Entity) (owing []*Record) {
	for i := 0; i < len(records); i++ {
		if c, ok := records[i].Driver().(*Clock); ok && !c.Time.Stopped {
			c.Time.Stop()
			records = append(records, c.members...)
		}
	}
	w.sortForEnding(records)
	for _, r := range records {
		destroyed := w.Life.Closing || removed != donburi.Null && r.Owner == removed
		if r.End(destroyed) {
			owing = append(owing, r)
		}
	}
	return owing
}

func (w *World) sortForEnding(records []*Record) {
	slices.SortFunc(records, func(a, b *Record) int {
		if byRank := cmp.Compare(w.rankOf(a), w.rankOf(b)); byRank != 0 {
			return byRank
		}
		return cmp.Or(cmp.Compare(a.Driver().EndOrder(), b.Driver().EndOrder()), cmp.Compare(a.Serial, b.Serial))
	})
}

func (w *World) rankOf(r *Record) Rank {
	if r.site == nil {
		return RankEventListeners
	}
	return w.sets[r.site.set].endRank()
}

func (w *World) bidFarewell(records []*Record) { dispatch.Take(&w.Calls, farewells(records)) }

// farewells is records that have ended together.
type farewells []*Record

// Step implements dispatch.Steps.
func (f farewells) Step(n int) bool {
	if n < len(f) {
		f[n].BidFarewell()
	}
	return n < len(f)
}

// Chained is Calls.Soon for work that is a further link in the running chain. Past the limit it
// waits for the next frame.
func (w *World) Chained(fn func()) {
	calls := &w.Calls
	if calls.Chain > ticks.PerFrame && !w.Life.Closing {
		calls.NextFrame(dispatch.Func(fn))
		calls.ReportChain()
		return
	}
	calls.Chain++
	calls.Soon(fn)
	calls.Chain--
}
