// Package tables runs state tables: it checks them, sets their deadlines, and delivers their events.
// Package anim, below this one, is their state.
package tables

import (
	"cmp"
	"fmt"
	"time"
	"unsafe"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

var kind = &lifecycle.Kind[components.StateEventsData, anim.Playhead]{
	Component: components.StateEvents,
	Rank:      lifecycle.RankTables,
	Blank: func(s *components.StateEventsData) bool {
		return len(s.States) == 0 && len(s.Transitions) == 0 && s.Initial == "" && s.Phase == 0 && s.Clock == 0 && s.OnEvent == nil && !s.Quiet &&
			lifecycle.View(lifecycle.HolderOf[anim.Playhead](s)) == nil
	},
	Setting: func(s *components.StateEventsData) any { return unsafe.SliceData(s.States) },
	Carry: func(s *components.StateEventsData, _ *lifecycle.Item[components.StateEventsData, anim.Playhead]) error {
		if lifecycle.DraftOf[anim.Playhead](s) == nil {
			lifecycle.Reload(s)
		}
		return nil
	},
}

// Tables is the StateEvents components of a world.
type Tables struct {
	*lifecycle.World
	*lifecycle.Set[components.StateEventsData, anim.Playhead]
	events       *center.Bus[components.StateEvent]
	checked      map[*components.State]*checkedTable     // derived
	checkedRules map[*components.Transition]checkedRules // derived
	polled       [clock.Phases][]*driver                 // those whose state may wait on a When, in the order they came to
	closing      map[donburi.Entity]*driver              // transient: those that have ended, with events still to deliver
	delivering   int                                     // transient: state events under way
}

// New adds tables to a world.
func New(w *lifecycle.World) *Tables {
	all := &Tables{World: w, closing: map[donburi.Entity]*driver{}}
	lifecycle.AddPart(w, all)
	all.events = center.Open(w, events.StateEvent)
	all.Set = lifecycle.Register(w, kind, func() (lifecycle.Driver, *Item) {
		t := &driver{all: all}
		return t, &t.Item
	})
	return all
}

// Item is the record and state of one table.
type Item = lifecycle.Item[components.StateEventsData, anim.Playhead]

// driver drives a StateEvents component. This file starts, steers and ends it, and events.go delivers its events.
type driver struct {
	lifecycle.Defaults
	Item
	all    *Tables
	entity donburi.Entity // kept for the events that follow its removal

	planned time.Duration // the deadline, as it was asked for
	nextRun bool          // or else it is the next run

	polled bool // it is in tables.polled
	busy   bool // transient: its events are being delivered

	// As last read. A value that is replaced still has its windows and state to close.
	quiet   bool
	onEvent func(donburi.World, components.StateEvent)
}

// Start implements lifecycle.Driver.
func (t *driver) Start() error {
	d := t.Data
	t.entity = t.Entity
	t.State = anim.NeverBegun()
	t.read()
	table, rules, tableErr := t.all.checkTable(d)
	t.State.Table = table
	t.State.SetRules(rules, 0)
	c, err := lifecycle.Place(t.all.World, d.Clock, d.Phase, donburi.Null)
	err = cmp.Or(err, tableErr)
	if err == nil && d.Initial != "" {
		err = table.CheckName(d.Initial)
	}
	if err != nil {
		return err
	}
	if !t.Bind(donburi.Null, c, clock.Phase(d.Phase)) {
		t.End(false)
		return nil
	}
	t.State = anim.Begin(table, d.Initial, t.Now())
	t.State.SetRules(rules, t.Now())
	t.State.Chain = t.all.Calls.Chain
	if draft := t.Draft(); draft != nil {
		if err := t.State.Adopt(&draft.State, draft.Now(), d.Initial, t.Moment()); err != nil {
			return err
		}
	}
	t.State.Waiting = false
	t.plan()
	return nil
}

// TakeBack implements lifecycle.Driver.
func (t *driver) TakeBack() bool {
	if t.State.Ended {
		return t.followsSettings() // with other states or transitions, it gets another try
	}
	if draft := t.Draft(); draft != nil && !t.State.TakeBack(&draft.State) {
		return false
	}
	t.followStates()
	t.Changed()
	return true
}

// Changing implements lifecycle.Driver.
func (t *driver) Changing() { t.followStates() }

// Changed implements lifecycle.Driver: it sees to the events that a method has caused.
func (t *driver) Changed() {
	head, calls := &t.State, &t.all.Calls
	effect := head.TakeEffect()
	if effect.Chains {
		head.Chain = calls.Chain
	} else if !t.busy {
		head.Chain = max(calls.Chain-1, 0)
	}
	if t.busy || head.Ended {
		return
	}
	t.plan()
	// One that has taken the place of a table waits for its deadline, so that the old one exits first.
	if effect.Deliver && calls.Inside() && t.all.closing[t.entity] == nil && !t.Clock.Time.Held && head.Chain < ticks.PerFrame {
		t.deliverSoon()
	}
}

// plan sets the deadline for the playhead's next event. One that stays the same keeps its place in a tie.
func (t *driver) plan() {
	if t.State.Ended {
		return
	}
	at, nextRun := t.State.Deadline()
	_, scheduled := t.Scheduled()
	switch {
	case nextRun:
		if !scheduled || !t.nextRun {
			t.ScheduleNextRun()
		}
	case at == ticks.Never:
		t.Cancel()
	case !scheduled || t.nextRun || at != t.planned:
		t.ScheduleAfter(at, t.State.Chain)
	}
	t.planned = at
	t.nextRun = nextRun
	if t.State.Rules() != nil {
		t.planPolls()
		t.reportRing()
	}
	if fault := t.State.Table.TakeFault(); fault != nil {
		t.all.Calls.ReportOnce(fault.Error(), fmt.Errorf("toki: the state table on %v: %w", t.entity, fault))
	}
}

// confirm is Set.Confirm, and takes up new States. It also reports false if the table has ended.
func (t *driver) confirm() bool {
	if t.State.Ended {
		return false
	}
	if !t.all.Confirm(&t.Item) {
		return false
	}
	t.followStates()
	return !t.State.Ended
}

func (t *driver) read() {
	t.onEvent = t.Data.OnEvent
	t.quiet = t.Data.Quiet
}

// Ending implements lifecycle.Driver.
func (t *driver) Ending(bool) bool {
	if t.State.Ended {
		return false
	}
	if t.Holds() {
		t.read()
	}
	t.State.Close(t.Now())
	t.all.closing[t.entity] = t
	return true
}

// Farewell implements lifecycle.Driver: it closes the open windows, and exits the state.
func (t *driver) Farewell() {
	if t.all.delivering > 0 { // subscribers have yet to hear of the event that led to this
		t.deliverSoon()
	} else {
		t.deliverAll()
	}
}
