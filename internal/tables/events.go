package tables

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/ticks"
)

// Due implements lifecycle.Driver: the playhead has an event.
func (t *driver) Due(at time.Duration) {
	if !t.confirm() {
		return
	}
	var late time.Duration
	if !t.nextRun {
		late = ticks.Sub(at, t.planned)
	}
	t.State.Chain = t.all.Calls.Chain - 1
	t.State.Wake(at, late)
	t.deliverAll()
}

// deliverSoon delivers the table's events when the callback under way has returned.
func (t *driver) deliverSoon() { t.all.Calls.AfterCallback(t) }

// Run implements dispatch.Job.
func (t *driver) Run() {
	t.confirm()
	t.deliverAll()
}

// deliverAll delivers the events that are due by now, those that its own callbacks cause included.
func (t *driver) deliverAll() {
	if !t.busy {
		t.busy = true
		dispatch.Take(&t.all.Calls, delivery{t, t.all.Calls.Position()})
	}
}

// delivery is a table's events on their way.
type delivery struct {
	t        *driver
	position int // of the jobs that they cause
}

// Step implements dispatch.Steps: it finishes with the last call into the game, and makes the next.
func (d delivery) Step(n int) bool {
	t, calls := d.t, &d.t.all.Calls
	if n > 0 {
		calls.RunSince(d.position)
		t.confirm()
	}
	var notice anim.Notice
	for now := t.Moment(); t.State.Next(&notice, now); {
		calls.Chain = t.State.Chain + 1
		if notice.Kind != anim.Question {
			if t.deliver(&notice) {
				return true
			}
		} else if t.all.Run.Active { // only the systems call a When
			t.askWhen(notice.Rule())
			return true
		} else {
			t.State.AskLater()
			break
		}
	}
	t.busy = false
	if t.State.Ended && t.all.closing[t.entity] == t {
		delete(t.all.closing, t.entity)
	}
	t.plan()
	return false
}

// deliver tells the game of a notice, and reports whether anything there wanted to hear of it.
func (t *driver) deliver(n *anim.Notice) bool {
	if !t.State.Ended {
		t.read()
	}
	if n.Hook != nil && n.Hook.Call == nil || n.Hook == nil && t.onEvent == nil && t.quiet {
		return false
	}
	event := components.StateEvent{Entity: t.entity, Table: t.Data, Kind: components.StateEventKind(n.Kind), State: n.Clip.Name, Lap: n.Lap, At: n.At}
	event.Frame, event.Data = n.Frame()
	dispatch.Take(&t.all.Calls, announcement{t, n.Hook, event})
	return true
}

// announcement is the game being told of one event, or else a frame callback being called.
type announcement struct {
	t     *driver
	hook  *anim.Hook
	event components.StateEvent
}

// Step implements dispatch.Steps.
func (a announcement) Step(n int) bool {
	t := a.t
	switch n {
	case 0:
		t.all.delivering++
		if a.hook != nil {
			a.hook.Call()
		} else if t.onEvent != nil {
			t.onEvent(t.all.Game, a.event)
		}
	case 1:
		if a.hook == nil && !t.quiet {
			t.all.events.Publish(a.event)
		}
	case 2:
		t.all.delivering--
	}
	return n < 2
}
