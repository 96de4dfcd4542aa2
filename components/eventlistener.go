package components

import (
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/yohamta/donburi"
)

// EventListener is the component type of EventListenerData.
var EventListener = donburi.NewComponentType[EventListenerData]()

type subscriptionHolder = lifecycle.Holder[EventListenerData, listener.State]

// EventListenerData is the handle of a listener made by events.On or events.Listen.
type EventListenerData struct {
	subscriptionHolder `toki:"progress"`
}

// change has step change a live listener. A copy is never picked up, so it has no use for a draft.
func (l *EventListenerData) change(step func(*listener.State)) *EventListenerData {
	if l.Done() {
		return l
	}
	if it := lifecycle.BeginChange(&l.subscriptionHolder); it != nil {
		step(&it.State)
		it.Driver().Changed()
	}
	return l
}

// Stop ends the listener, even in the middle of a delivery. It is safe on nil, and twice.
func (l *EventListenerData) Stop() { l.change(func(s *listener.State) { s.Stopped = true }) }

// Done reports whether the listener has ended. A nil one has.
func (l *EventListenerData) Done() bool {
	if l == nil {
		return true
	}
	s := lifecycle.View(&l.subscriptionHolder)
	return s == nil || s.Done
}

// OwnedBy ends the listener when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (l *EventListenerData) OwnedBy(e donburi.Entity) *EventListenerData {
	if !l.Done() {
		lifecycle.Own(&l.subscriptionHolder, e)
	}
	return l
}

// Once ends the listener just before its next call.
func (l *EventListenerData) Once() *EventListenerData {
	return l.change(func(s *listener.State) { s.Once = true })
}

// WithOrder places the listener among those of its event, from the next delivery on: lower first,
// and equal in the order added. The default is 0.
func (l *EventListenerData) WithOrder(order int) *EventListenerData {
	return l.change(func(s *listener.State) { s.Order = order })
}
