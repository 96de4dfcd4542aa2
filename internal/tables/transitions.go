package tables

import (
	"fmt"
	"slices"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/ticks"
)

// A playhead takes its transitions by itself, at its deadlines. This file does what it cannot: it
// calls a transition's When, and has the tables that wait on one tried in every run.

// askWhen answers a playhead's question. A When that panics does not hold.
func (t *driver) askWhen(question *anim.Notice) {
	// The game may have set it to nil in place.
	when := t.Data.Transitions[question.Rule()].When
	holds := when == nil || when(t.all.Game, t.entity)
	stillThere := t.confirm()
	if stillThere && holds {
		t.State.AnswerYes()
	}
}

// planPolls lists the table for the runs of its phase, if its state is left by a transition with a When.
func (t *driver) planPolls() {
	if !t.polled && t.State.NeedsPolling() {
		t.polled = true
		list := &t.all.polled[t.Phase]
		*list = append(*list, t)
	}
}

// reportRing names the states of a chain of transitions that has passed the limit for one frame.
func (t *driver) reportRing() {
	if t.State.Chain < ticks.PerFrame {
		return
	}
	rule, _, from := t.State.Via()
	if at, _ := t.State.Deadline(); rule == nil || at > t.Now() {
		return
	}
	t.all.Calls.ReportOnce("chain", fmt.Errorf("toki: the state table on %v changed state %d times in one frame, the last from %q to %q; "+
		"the chain goes on in the next frame; give one transition of that ring a condition that stops holding", t.entity, ticks.PerFrame, from, rule.To))
}

// Poll tries the transitions of the listed tables, at the end of the run's time. It leaves
// their deadlines alone, so that ties keep the same order at any frame rate.
func (all *Tables) Poll() {
	r, p := &all.Run, all.Run.Phase
	list := &all.polled[p]
	stale := false // if a panic loses it, the next run finds them again
	for r.Index < len(*list) && all.Run.Active {
		t := (*list)[r.Index]
		r.Index++
		t.poll()
		stale = stale || !t.State.NeedsPolling()
		all.Calls.Chain = 0
		all.Calls.Settle()
	}
	if stale {
		*list = slices.DeleteFunc(*list, func(t *driver) bool {
			t.polled = t.State.NeedsPolling()
			return !t.polled
		})
	}
}

func (t *driver) poll() {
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

// WaitFor reports whether a table, on a clock that passes a test, is polled in the runs of p.
func (all *Tables) WaitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(all.polled[p], func(t *driver) bool { return t.State.NeedsPolling() && on(t.Clock.Time) })
}
