package center

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/toki/toki/internal/lifecycle"
	devents "github.com/yohamta/donburi/features/events"
)

const (
	maxDepth  = 1000
	maxNested = 1_000_000
)

// Message is a named event. events.Message has the same fields.
type Message struct {
	Name    string
	Payload any
}

type anyMessage interface {
	~struct {
		Name    string
		Payload any
	}
}

// Emitted events wait in the World and enter donburi's queue one at a time, since a panic in a
// subscriber loses all else that is in that queue. flush stands in for them there, so that the game's
// own ProcessAllEvents delivers them too.
var flush = devents.NewEventType[flushRequest]()

type flushRequest struct{}

// Named is the named events of one world.
type Named struct {
	_       struct{} `checkpoint:"follow"`
	center  *Center
	topics  map[string]*topic[Message]
	carrier eventType // the donburi event type that they are published as

	flush   *Bus[flushRequest]
	publish func(lifecycle.Event)

	flagged bool   // a flushRequest is in donburi's queue
	polled  uint32 // the frame in which the carrier was last processed

	frame  uint32
	nested int  // events sent from listeners in that frame
	cut    bool // and whether a limit has been reported in it
}

// NamedOf returns the named events of a world, which are published as carrier.
func NamedOf[M anyMessage](c *Center, carrier *devents.EventType[M]) *Named {
	if c.named == nil {
		c.named = newNamed(c, carrier)
	}
	return c.named
}

func newNamed[M anyMessage](c *Center, carrier *devents.EventType[M]) *Named {
	n := &Named{center: c, topics: map[string]*topic[Message]{}}
	bus, calls := BusOf(c, carrier), &c.world.Calls
	n.carrier, n.flush = bus.events, BusOf(c, flush)
	n.publish = func(e lifecycle.Event) {
		outer := calls.Depth
		defer func() { calls.Depth = outer }()
		calls.Depth = e.Depth
		bus.Publish(M{e.Name, e.Payload})
	}
	bus.Listen(func(m M) {
		if t := n.topics[Message(m).Name]; t != nil {
			t.deliver(Message(m), bus.newest())
		}
	})
	n.flush.Listen(func(flushRequest) {
		n.flagged = false
		defer n.flag() // for those that a panic leaves waiting
		n.deliverWaiting()
	})
	return n
}

// Listen adds a listener for a name, which has no handle yet.
func (n *Named) Listen(name string, hear func(Message)) *Listener[Message] {
	return n.topicOf(name).add(hear)
}

func (n *Named) topicOf(name string) *topic[Message] {
	if n.topics[name] == nil {
		n.topics[name] = &topic[Message]{center: n.center, label: strconv.Quote(name), emptied: func() { delete(n.topics, name) }}
	}
	return n.topics[name]
}

// Fits reports whether an event is for a listener that takes a type. If not, that is reported.
func (n *Named) Fits(m Message, want reflect.Type) bool {
	have := reflect.TypeOf(m.Payload)
	if have == want || want.Kind() == reflect.Interface && (have == nil || have.Implements(want)) {
		return true
	}
	n.center.world.Calls.Report(fmt.Errorf("toki: event %q has a payload of type %T, but a listener takes %v; make the two agree", m.Name, m.Payload, want))
	return false
}

// Emit queues an event: for after the running deadline's callback, or else for Deliver.
func (n *Named) Emit(name string, payload any) {
	w := n.center.world
	depth, ok := n.admit(name)
	event := lifecycle.Event{Name: name, Payload: payload, Depth: depth}
	switch {
	case !ok:
	case w.Clocks.Running != nil:
		w.Waiting.InDeadline.Add(event)
		w.Calls.AfterCallback(n)
	default:
		w.Waiting.Events.Add(event)
		n.flag()
	}
}

// flag puts a flushRequest in donburi's queue, if events are waiting and there is none.
func (n *Named) flag() {
	w := n.center.world
	if n.flagged || w.Waiting.Events.Len() == 0 {
		return
	}
	n.flagged = true
	n.center.Resubscribe()
	n.flush.events.Publish(w.Game, flushRequest{})
}

// Trigger delivers an event now.
func (n *Named) Trigger(name string, payload any) {
	depth, ok := n.admit(name)
	if ok {
		n.center.world.Calls.Do(func() { n.publish(lifecycle.Event{Name: name, Payload: payload, Depth: depth}) })
	}
}

// Deliver delivers the events that wait for the end of a run.
func (n *Named) Deliver() {
	w := n.center.world
	if n.polled != w.Run.Frame { // for what the game has published to the carrier by hand
		n.polled = w.Run.Frame
		n.carrier.ProcessEvents(w.Game)
	}
	n.deliverWaiting()
}

// deliverWaiting delivers the events that were emitted outside a deadline, each followed by the jobs that it causes.
func (n *Named) deliverWaiting() {
	for w := n.center.world; w.Waiting.Events.Len() > 0; {
		position := w.Calls.Position()
		n.publish(w.Waiting.Events.Take())
		w.Calls.RunSince(position)
	}
}

// Run implements dispatch.Job, and delivers the oldest event that was emitted in a deadline. So events keep
// their order, even where an inner callback's jobs run ahead of an outer one's.
func (n *Named) Run() {
	if queue := &n.center.world.Waiting.InDeadline; queue.Len() > 0 {
		n.publish(queue.Take())
	}
}

// admit applies the limits to an event that is about to be sent, and returns how deep it is, from 1.
func (n *Named) admit(name string) (depth int, ok bool) {
	w := n.center.world
	depth = w.Calls.Depth
	if n.frame != w.Run.Frame || depth == 0 && !w.Run.Active {
		n.frame = w.Run.Frame
		n.nested = 0
		n.cut = false
	}
	if depth < maxDepth && (depth == 0 || n.nested < maxNested) {
		n.nested += min(depth, 1)
		return depth + 1, true
	}
	if !n.cut {
		n.cut = true
		w.Calls.Report(fmt.Errorf("toki: event %q was dropped: named events may send one another only %d deep and %d times in a frame; look for a listener that sends its own event",
			name, maxDepth, maxNested))
	}
	return 0, false
}
