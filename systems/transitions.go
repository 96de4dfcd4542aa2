package systems

import (
	"fmt"
	"slices"

	"github.com/toki/toki/internal/anim"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// A playhead takes its transitions by itself, at its deadlines. This file does what it cannot: it
// calls a transition's When, and has the tables that wait on one tried in every run.

// askWhen answers a playhead's question. A When that panics does not hold.
func (t *tableDriver) askWhen(question *anim.Notice) {
	// The game may have set it to nil in place.
	when := t.Data.Transitions[question.Rule()].When
	holds := when == nil || when(t.rt.Game, t.entity)
	stillThere := t.confirm()
	if stillThere && holds {
		t.State.AnswerYes()
	}
}

// planPolls lists the table for the runs of its phase, if its state is left by a transition with a When.
func (t *tableDriver) planPolls() {
	if !t.polled && t.State.NeedsPolling() {
		t.polled = true
		list := &t.rt.tables.polled[t.Phase]
		*list = append(*list, t)
	}
}

// reportRing names the states of a chain of transitions that has passed the limit for one frame.
func (t *tableDriver) reportRing() {
	if t.State.Chain < ticks.PerFrame {
		return
	}
	rule, _, from := t.State.Via()
	if at, _ := t.State.Deadline(); rule == nil || at > t.Now() {
		return
	}
	t.rt.Calls.ReportOnce("chain", fmt.Errorf("toki: the state table on %v changed state %d times in one frame, the last from %q to %q; "+
		"the chain goes on in the next frame; give one transition of that ring a condition that stops holding", t.entity, ticks.PerFrame, from, rule.To))
}

// pollTables tries the transitions of the listed tables, at the end of the run's time. It leaves
// their deadlines alone, so that ties keep the same order at any frame rate.
func (rt *runtime) pollTables() {
	r, p := &rt.run, rt.Run.Phase
	list := &rt.tables.polled[p]
	stale := false // if a panic loses it, the next run finds them again
	for r.index < len(*list) && rt.Run.Active {
		t := (*list)[r.index]
		r.index++
		t.poll()
		stale = stale || !t.State.NeedsPolling()
		rt.Calls.Chain = 0
		rt.Calls.Settle()
	}
	if stale {
		*list = slices.DeleteFunc(*list, func(t *tableDriver) bool {
			t.polled = t.State.NeedsPolling()
			return !t.polled
		})
	}
}

func (t *tableDriver) poll() {
	if !t.State.NeedsPolling() || !t.Clock.Time.TakesPart(t.Phase) {
		return
	}
	if !t.confirm() {
		return
	}
	if t.State.Poll(t.Now()) {
		t.State.Chain = 0
		t.deliverAll()
	}
}

// waitFor reports whether a table, on a clock that passes a test, is polled in the runs of p.
func (ts *tables) waitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(ts.polled[p], func(t *tableDriver) bool { return t.State.NeedsPolling() && on(t.Clock.Time) })
}
