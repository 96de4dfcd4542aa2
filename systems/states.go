package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

var tableKind = newKind(core.KindStates, components.StateEvents,
	func(s *components.StateEventsData) *hold.Mark { return hold.MarkOf(hold.Of(s)) },
	func(s *components.StateEventsData) bool {
		return len(s.States) == 0 && s.Initial == "" && s.Phase == 0 && s.Clock == 0 && s.OnEvent == nil && !s.Quiet &&
			hold.Peek(hold.Of(s)) == nil
	})

// playhead is the state of a StateEvents component, whose type is private to package components.
type playhead interface {
	Plan()
	Fetch() int
	Wake(at time.Duration)
	Next(until time.Duration) (event components.StateEvent, call func(), ok bool)
	TakeBack(*components.StateEventsData) bool
	Close()
}

// table drives a StateEvents component: it delivers the playhead's events.
type table struct {
	*core.Table
	head   playhead
	data   *components.StateEventsData
	rt     *runtime
	entity donburi.Entity // kept for the events that follow its removal

	// As last read. A value that is replaced still has its windows and state to close.
	onEvent func(donburi.World, components.StateEvent)
	quiet   bool

	deliverNow func()
}

func (rt *runtime) adoptTable(e donburi.Entity, data *components.StateEventsData, _ bool) error {
	head := hold.New(hold.Of(data))
	t := &table{Table: head.Core(), head: head, data: data, rt: rt, entity: e, onEvent: data.OnEvent, quiet: data.Quiet}
	t.Init(rt.World, core.KindStates, t)
	t.Host(e)
	clock, err := rt.place(data.Clock, data.Phase, donburi.Null)
	if err == nil {
		states := data.States
		known := len(states) > 0 && len(states) == len(rt.checked) && &states[0] == &rt.checked[0]
		if err = head.Check(data, known); err == nil {
			rt.checked = states
		}
	}
	head.Begin(data, e, err == nil && t.Bind(donburi.Null, clock, core.Phase(data.Phase)))
	return err
}

// Due implements core.Driver.
func (t *table) Due(at time.Duration) {
	if t.current() {
		t.head.Wake(at)
		t.deliverAll()
	}
}

// Fetch implements core.Driver.
func (t *table) Fetch(near bool) int {
	if near {
		return int(t.entity)
	}
	if t.rt.tables.asScanned(t.entity) == nil {
		return 0
	}
	return t.Chain + int(t.Entity) + t.head.Fetch() + len(t.data.States) + int(t.data.Phase)
}

// DeliverSoon implements core.TableDriver.
func (t *table) DeliverSoon() {
	if t.deliverNow == nil {
		t.deliverNow = t.checkAndDeliver
	}
	t.World.Soon(t.deliverNow)
}

func (t *table) checkAndDeliver() {
	t.current()
	t.deliverAll()
}

// deliverAll delivers the events that are due by now, those that its own callbacks cause included.
func (t *table) deliverAll() {
	if t.Busy {
		return
	}
	w, now, returned := t.World, t.Clock.Now, false
	t.Busy = true
	defer func() {
		if t.Busy = false; !returned {
			w.Owe(t.checkAndDeliver)
		}
	}()
	for {
		event, call, ok := t.head.Next(now)
		if !ok {
			break
		}
		mark := w.Mark()
		w.Chain = t.Chain + 1
		event.Entity = t.entity
		if t.deliver(&event, call) {
			if w.Unsettled() {
				w.SettleSince(mark)
			}
			t.current()
		}
	}
	t.head.Plan()
	returned = true
}

// deliver makes one call, or else calls OnEvent and publishes. It reports whether it called the game.
func (t *table) deliver(event *components.StateEvent, call func()) bool {
	if t.read(); call == nil && t.onEvent == nil && t.quiet {
		return false
	}
	rt, published := t.rt, call != nil
	rt.delivering++
	defer func() {
		if rt.delivering--; !published && !t.quiet {
			t.owe(*event)
		}
	}()
	if call != nil {
		call()
		return true
	}
	if t.onEvent != nil {
		t.onEvent(rt.Game, *event)
	}
	if published = true; !t.quiet {
		rt.stateEvent.Publish(event)
	}
	return true
}

func (t *table) owe(event components.StateEvent) {
	t.World.Owe(func() { t.rt.stateEvent.Publish(&event) })
}

func (t *table) read() {
	if !t.Ended {
		t.onEvent, t.quiet = t.data.OnEvent, t.data.Quiet
	}
}

// End implements core.Driver.
func (t *table) End(bool) func() {
	if t.Ended {
		return nil
	}
	if t.holds() {
		t.read()
	}
	t.head.Close()
	return func() {
		if t.rt.delivering > 0 { // subscribers have yet to hear of the event that led to this
			t.DeliverSoon()
		} else {
			t.deliverAll()
		}
	}
}

// Spent implements core.Driver. A table is never spawned.
func (t *table) Spent() bool { return false }

func (t *table) value() *components.StateEventsData { return t.data }

func (t *table) holds() bool {
	head := hold.Live(hold.Of(t.data))
	return head != nil && head.Core() == t.Table
}

func (t *table) takeBack(data *components.StateEventsData) bool {
	if !t.head.TakeBack(data) {
		return false
	}
	t.data = data
	return true
}

func (t *table) current() bool {
	return !t.Ended && (t.holds() && t.rt.tables.stays(&t.Thing, t.data) || t.rt.tables.current(&t.Thing))
}
