package components

import (
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// EventListener is the component type of EventListenerData.
var EventListener = donburi.NewComponentType[EventListenerData]()

type subscriptionHolder = hold.Holder[core.Subscription]

// EventListenerData is the handle of a listener made by events.On or events.Listen.
type EventListenerData struct{ subscriptionHolder }

// listening returns the state to change, or nil if there is none or it is done.
func (l *EventListenerData) listening() *core.Subscription {
	if l.Done() {
		return nil
	}
	return hold.Live(&l.subscriptionHolder)
}

// Stop ends the listener, even in the middle of a delivery. It is safe on nil, and twice.
func (l *EventListenerData) Stop() {
	if s := l.listening(); s != nil {
		s.Thing.End(false)
	}
}

// Done reports whether the listener has ended. A nil one has.
func (l *EventListenerData) Done() bool {
	if l == nil {
		return true
	}
	s := hold.Peek(&l.subscriptionHolder)
	return s == nil || s.Done
}

// OwnedBy ends the listener when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (l *EventListenerData) OwnedBy(e donburi.Entity) *EventListenerData {
	if s := l.listening(); s != nil {
		s.Own(e)
	}
	return l
}

// Once ends the listener just before its next call.
func (l *EventListenerData) Once() *EventListenerData {
	if s := l.listening(); s != nil {
		s.Once = true
	}
	return l
}

// WithOrder places the listener among those of its event, from the next delivery on: lower first,
// and equal in the order added. The default is 0.
func (l *EventListenerData) WithOrder(order int) *EventListenerData {
	if s := l.listening(); s != nil {
		s.Order = order
		s.Topic.Reordered()
	}
	return l
}
