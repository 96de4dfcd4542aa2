package tables

import (
	"fmt"
	"slices"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/ticks"
)

// A playhead takes its transitions by itself, at its deadlines. This file does what it cannot: it
// calls a transition's When, and has the tables that wait on one tried in every run.

// askWhen calls the When of a transition, and takes that if it holds. One that panics does not hold.
func (t *driver) askWhen(rule int) {
	// The game may have set it to nil in place.
	if when := t.Data.Transitions[rule].When; (when == nil || when(t.all.Game, t.entity)) && t.confirm() {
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
			if t.State.Ended { // it may have left the world, and then no checkpoint would undo a change to it
				return true
			}
			t.polled = t.State.NeedsPolling()
			return !t.polled
		})
	}
}

func (t *driver) poll() {
	head, now := &t.State, t.Now()
	if !head.NeedsPolling() || !t.Clock.Time.TakesPart(t.Phase) || !t.confirm() {
		return
	}
	if at, ok := t.Scheduled(); ok && !t.nextRun && min(at, t.planned) <= now { // as when a chain has been put off
		return
	}
	head.Chain = 0
	head.BeginPoll(now)
	t.all.Calls.Chain = 1
	dispatch.Take(&t.all.Calls, poll{t})
}

// poll is one try of a table's transitions.
type poll struct{ t *driver }

// Step implements dispatch.Steps: it calls the next When.
func (p poll) Step(n int) bool {
	t, head := p.t, &p.t.State
	if n > 0 && head.RulesLeft() && !t.confirm() {
		return false
	}
	if rule, ok := head.NextWhen(); ok {
		t.askWhen(rule)
		return true
	}
	if head.Changed() {
		t.deliverAll()
	}
	return false
}

// WaitFor reports whether a table, on a clock that passes a test, is polled in the runs of p.
func (all *Tables) WaitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(all.polled[p], func(t *driver) bool { return t.State.NeedsPolling() && on(t.Clock.Time) })
}
