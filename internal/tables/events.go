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
func (t *driver) deliverSoon() {
	t.all.Calls.Add(dispatch.AfterCallback, dispatch.Job{Run: deliverTable, Args: dispatch.Args{Value: t}})
}

func deliverTable(args dispatch.Args) { args.Value.(*driver).checkAndDeliver() }

func (t *driver) checkAndDeliver() {
	t.confirm()
	t.deliverAll()
}

// deliverAll delivers the events that are due by now, those that its own callbacks cause included.
func (t *driver) deliverAll() {
	if t.busy {
		return
	}
	calls, now, returned := &t.all.Calls, t.Moment(), false
	t.busy = true
	defer func() {
		t.busy = false
		if !returned {
			calls.AfterPanic(t.checkAndDeliver)
		}
	}()
	var notice anim.Notice
	for t.State.Next(&notice, now) {
		position := calls.Position()
		calls.Chain = t.State.Chain + 1
		if notice.Kind == anim.Question && !t.all.Run.Active { // only the systems call a When
			t.State.AskLater()
			break
		}
		if notice.Kind == anim.Question {
			t.askWhen(&notice)
		} else if !t.deliver(&notice) {
			continue
		}
		if calls.Unsettled() {
			calls.RunSince(position)
		}
		t.confirm()
	}
	t.plan()
	returned = true
}

// deliver calls a frame callback, or else calls OnEvent and publishes. It reports whether it called
// the game.
func (t *driver) deliver(n *anim.Notice) bool {
	if !t.State.Ended {
		t.read()
	}
	if n.Hook != nil && n.Hook.Call == nil || n.Hook == nil && t.onEvent == nil && t.quiet {
		return false
	}
	tables, published := t.all, n.Hook != nil
	var event components.StateEvent // filled in place: copying a literal stalls the processor
	event.Entity = t.entity
	event.Kind = components.StateEventKind(n.Kind)
	event.State = n.Clip.Name
	event.Lap = n.Lap
	event.At = n.At
	event.Frame, event.Data = n.Frame()
	tables.delivering++
	defer func() {
		tables.delivering--
		if !published && !t.quiet {
			t.publishAfterPanic(event)
		}
	}()
	if n.Hook != nil {
		n.Hook.Call()
		return true
	}
	if t.onEvent != nil {
		t.onEvent(t.all.Game, event)
	}
	published = true
	if !t.quiet {
		tables.events.Publish(&event)
	}
	return true
}

func (t *driver) publishAfterPanic(event components.StateEvent) {
	t.all.Calls.AfterPanic(func() { t.all.events.Publish(&event) })
}
