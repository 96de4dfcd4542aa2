package center

import (
	"slices"

	"github.com/toki/toki/components"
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

	hear  func(T)
	topic *topic[T] `checkpoint:"keep"` // the Center leads to it too
	since uint64    // it hears no event that was published before the record with this Serial was made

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
	l.hear = nil
	t.listeners.OneEnded()
	if len(t.listeners.Entries()) == 0 && t.emptied != nil {
		t.emptied()
	}
	return false
}

// NeedsEntity implements lifecycle.Driver.
func (l *Listener[T]) NeedsEntity() bool { return !l.State.Done }

// delivery says when an event came, which decides who hears it.
type delivery struct {
	newest uint64 // the Serial of the last record from before it was published
	number uint64 // among all deliveries
}

// deliver calls those that are listening now. It must be called inside Calls.Do.
func (t *topic[T]) deliver(event T, newest uint64) {
	t.center.deliveries++
	listeners := t.listeners.Open()
	defer t.listeners.Close()
	t.deliverTo(listeners, event, delivery{newest, t.center.deliveries})
}

func (t *topic[T]) deliverTo(rest []listener.Entry[*Listener[T]], event T, d delivery) {
	defer func() {
		if len(rest) > 0 {
			t.deliverAfterPanic(slices.Clone(rest), event, d)
		}
	}()
	subscriptions := t.center.subscriptions

	for len(rest) > 0 {
		l := rest[0].Listener
		rest = rest[1:]
		for l.next != nil && l.endedBy > d.number { // a later event got to this coroutine first
			l = l.next
		}
		if l.State.Done || l.since > d.newest {
			continue
		}
		inPlace := l.Data == nil || l.Holds() && subscriptions.SurelyNoneStripped() // a wait has no component
		if !inPlace {
			inPlace = subscriptions.Confirm(&l.subscriptionItem)
		}
		if !inPlace || l.State.Once && l.Fits != nil && !l.Fits(event) {
			continue
		}
		hear := l.hear
		if l.State.Once {
			l.endedBy = d.number
			l.End(false)
		}
		hear(event)
	}
}

func (t *topic[T]) deliverAfterPanic(rest []listener.Entry[*Listener[T]], event T, d delivery) {
	t.center.world.Calls.AfterPanic(func() { t.deliverTo(rest, event, d) })
}
