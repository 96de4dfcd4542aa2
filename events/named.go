package events

import (
	"fmt"
	"strconv"

	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/queue"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// Emit queues a named event. From a deadline's callback it is delivered right after that callback,
// at the same game time; from anywhere else, by the end of the next run. Shutdown drops the queue.
//
// Events that are sent from the listeners of other named events are cut off, and reported, past a
// depth of 1,000 or a total of 1,000,000 in a frame.
func Emit(w donburi.World, name string, payload any) {
	world := core.Of(w)
	if world.Down {
		return
	}
	n := namedOf(world)
	m, ok := n.admit(name, payload)
	switch {
	case !ok:
	case world.Deadline != nil:
		n.soon.Push(m)
		world.Soon(n.deliverSoon)
	default:
		n.later.Push(m)
		if !n.flagged {
			n.flagged = true
			flush.Publish(w, flushRequest{})
		}
	}
}

// Trigger delivers a named event before it returns, ahead of any that are queued. It has the limits
// of Emit.
func Trigger(w donburi.World, name string, payload any) {
	world := core.Of(w)
	if world.Down && !world.Closing || world.Wiped {
		return
	}
	n := namedOf(world)
	if m, ok := n.admit(name, payload); ok {
		world.Do(func() { n.publish(m) })
	}
}

const (
	maxDepth  = 1000
	maxNested = 1_000_000
)

// Emitted events wait here and enter donburi's queue one at a time, since a panic in a subscriber
// loses all else that is in that queue. flush stands in for them there, so that the game's own
// ProcessAllEvents delivers them too.
var flush = devents.NewEventType[flushRequest]()

type flushRequest struct{}

// named is the named events of one world.
type named struct {
	world  *core.World
	bus    *center.Bus[Message]
	topics map[string]*center.Topic[Message]

	soon, later queue.FIFO[queued]
	deliverSoon func()
	flagged     bool   // a flushRequest is in donburi's queue
	polled      uint32 // the frame in which Named was last processed

	frame  uint32
	nested int // events sent from listeners in that frame
	cut    bool
}

type queued struct {
	Message
	depth int
}

func init() {
	center.OpenNamed = func(w *core.World) { namedOf(w) }
}

func namedOf(w *core.World) *named {
	if n, ok := w.Center.(*named); ok {
		return n
	}
	n := &named{world: w, bus: center.BusOf(w, Named), topics: map[string]*center.Topic[Message]{}}
	w.Center = n
	n.deliverSoon = func() {
		if n.soon.Len() > 0 {
			n.publish(n.soon.Pop())
		}
	}
	n.bus.Listen(&center.Listener[Message]{Hear: func(m Message) {
		if topic := n.topics[m.Name]; topic != nil {
			topic.Deliver(m, n.bus.Newest)
		}
	}})
	flush.Subscribe(w.Game, func(donburi.World, flushRequest) {
		w.Do(n.deliverLater)
		n.flagged = false
	})
	return n
}

func (n *named) topic(name string) *center.Topic[Message] {
	topic := n.topics[name]
	if topic == nil {
		topic = &center.Topic[Message]{World: n.world, Label: strconv.Quote(name), Emptied: func() { delete(n.topics, name) }}
		n.topics[name] = topic
	}
	return topic
}

// admit applies the limits to an event that is about to be sent.
func (n *named) admit(name string, payload any) (m queued, ok bool) {
	w := n.world
	if n.frame != w.Frame || w.Depth == 0 && !w.Running {
		n.frame, n.nested, n.cut = w.Frame, 0, false
	}
	if w.Depth < maxDepth && (w.Depth == 0 || n.nested < maxNested) {
		n.nested += min(w.Depth, 1)
		return queued{Message{name, payload}, w.Depth + 1}, true
	}
	if !n.cut {
		n.cut = true
		w.Report(fmt.Errorf("toki: event %q was dropped: named events may send one another only %d deep and %d times in a frame; look for a listener that sends its own event",
			name, maxDepth, maxNested))
	}
	return m, false
}

func (n *named) publish(m queued) {
	outer := n.world.Depth
	defer func() { n.world.Depth = outer }()
	n.world.Depth = m.depth
	n.bus.Publish(&m.Message)
}

func (n *named) deliverLater() {
	for n.later.Len() > 0 {
		mark := n.world.Mark()
		n.publish(n.later.Pop())
		n.world.SettleSince(mark)
	}
}

// Queued implements core.Center.
func (n *named) Queued() bool { return n.later.Len() > 0 }

// Deliver implements core.Center.
func (n *named) Deliver() {
	if w := n.world; n.polled != w.Frame { // for what the game has published to Named by hand
		n.polled = w.Frame
		Named.ProcessEvents(w.Game)
	}
	n.deliverLater()
}

// Close implements core.Center.
func (n *named) Close() { n.soon, n.later = queue.FIFO[queued]{}, queue.FIFO[queued]{} }
