package center

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/yohamta/donburi"
)

// topic is the listeners of one event type or name.
type topic[T any] struct {
	_         struct{} `checkpoint:"follow"`
	center    *Center
	label     string // which events those are, in words
	emptied   func() // optional
	listeners listener.List[*Listener[T]]
}

type subscriptionItem = lifecycle.Item[components.EventListenerData, listener.State]

// Listener drives an EventListener component. One that is a coroutine's wait has no component.
type Listener[T any] struct {
	lifecycle.Defaults
	subscriptionItem

	// Fits is optional, for a listener whose function ignores some events. Those do not use up Once.
	Fits func(T) bool

	// Game is the function that the game gave, for a save to name.
	Game any `checkpoint:"keep"`

	hear  func(T)
	find  func() *topic[T] // of a loaded listener that has yet to join its topic
	topic *topic[T]        `checkpoint:"keep"` // the Center leads to it too
	since uint64           // it hears no event that was published before the record with this Serial was made

	// Of a wait: the delivery that ended it, and the wait for the same event that followed at once.
	endedBy uint64
	next    *Listener[T]
}

func (t *topic[T]) add(hear func(T)) *Listener[T] {
	l := &Listener[T]{hear: hear, topic: t}
	t.center.subscriptions.Init(&l.subscriptionItem, l)
	l.State.Event = t.label
	l.since = l.Serial
	t.listeners.Add(l, &l.State, l.Serial)
	return l
}

// Spawn puts the listener on an entity of its own, and returns its handle.
func (l *Listener[T]) Spawn() *components.EventListenerData {
	l.topic.center.subscriptions.Spawn(&l.subscriptionItem, new(components.EventListenerData), donburi.Null, nil)
	l.Bind(donburi.Null, nil, 0)
	return l.Data
}

// Changed implements lifecycle.Driver.
func (l *Listener[T]) Changed() {
	if l.State.Stopped {
		l.End(false)
	} else {
		l.topic.listeners.OrderChanged()
	}
}

// Ending implements lifecycle.Driver.
func (l *Listener[T]) Ending(bool) bool {
	if l.State.Done {
		return false
	}
	t := l.topic
	l.State.Done = true
	l.hear, l.Game = nil, nil
	if t == nil { // it was being loaded
		return false
	}
	t.listeners.OneEnded()
	if len(t.listeners.Entries()) == 0 && t.emptied != nil {
		t.emptied()
	}
	return false
}

// NeedsEntity implements lifecycle.Driver.
func (l *Listener[T]) NeedsEntity() bool { return !l.State.Done }

// delivery is an event on its way to the listeners.
type delivery[T any] struct {
	topic     *topic[T]
	listeners []listener.Entry[*Listener[T]]
	event     T
	newest    uint64 // the Serial of the last record from before it was published
	number    uint64 // among all deliveries
}

// deliver calls those that are listening now. It must be called inside Calls.Do.
func (t *topic[T]) deliver(event T, newest uint64) {
	t.center.deliveries++
	dispatch.Take(&t.center.world.Calls, delivery[T]{t, t.listeners.Open(), event, newest, t.center.deliveries})
}

// Step implements dispatch.Steps: it calls one listener.
func (d delivery[T]) Step(n int) bool {
	if n == len(d.listeners) {
		d.topic.listeners.Close()
		return false
	}
	l := d.listeners[n].Listener
	for l.next != nil && l.endedBy > d.number { // a later event got to this coroutine first
		l = l.next
	}
	if l.State.Done || l.since > d.newest {
		return true
	}
	inPlace := l.Data == nil || d.topic.center.subscriptions.Confirm(&l.subscriptionItem) // a wait has no component
	if !inPlace || l.State.Once && l.Fits != nil && !l.Fits(d.event) {
		return true
	}
	hear := l.hear
	if l.State.Once {
		l.endedBy = d.number
		l.End(false)
	}
	hear(d.event)
	return true
}
