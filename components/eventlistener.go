package components

import (
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/toki/toki/internal/steer"
	"github.com/yohamta/donburi"
)

// EventListener is the component type of EventListenerData.
var EventListener = donburi.NewComponentType[EventListenerData]()

type subscriptionHolder = lifecycle.Holder[EventListenerData, listener.State]

// EventListenerData is the handle of a listener made by events.On or events.Listen.
type EventListenerData struct{ subscriptionHolder }

func (l *EventListenerData) steer(call steer.Call) *EventListenerData {
	if !l.Done() {
		lifecycle.Steer(&l.subscriptionHolder, call)
	}
	return l
}

// Stop ends the listener, even in the middle of a delivery. It is safe on nil, and twice.
func (l *EventListenerData) Stop() { l.steer(steer.Call{Op: listener.Stop}) }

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
	return l.steer(steer.Call{Op: listener.Once})
}

// WithOrder places the listener among those of its event, from the next delivery on: lower first,
// and equal in the order added. The default is 0.
func (l *EventListenerData) WithOrder(order int) *EventListenerData {
	return l.steer(steer.Call{Op: listener.SetOrder, Value: order})
}
