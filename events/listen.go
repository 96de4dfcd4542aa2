package events

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// Listen calls fn with each event of a donburi event type. It hears the game's own types when the
// game processes them. A listener that is added during a delivery is first called in the next.
func Listen[T any](w donburi.World, t *devents.EventType[T], fn func(T)) *components.EventListenerData {
	return spawn(w, fn == nil, func(world *core.World) *core.Subscription { return listen(world, t, fn) })
}

// On calls fn with the payload of each event of that name. A payload that is not a T is reported to
// Config.OnError instead; nil is a T only if T is an interface.
func On[T any](w donburi.World, name string, fn func(T)) *components.EventListenerData {
	return spawn(w, fn == nil, func(world *core.World) *core.Subscription { return on(world, name, fn) })
}

// Clear stops every listener that On and Listen made. Waiting coroutines, plain subscribers and
// queued events stay.
func Clear(w donburi.World) {
	for _, t := range core.Of(w).All(core.KindSubscription, core.KindSubscription) {
		t.End(false)
	}
}

func listen[T any](w *core.World, t *devents.EventType[T], fn func(T)) *core.Subscription {
	l := &center.Listener[T]{Hear: fn}
	center.BusOf(w, t).Listen(l)
	return &l.Subscription
}

func on[T any](w *core.World, name string, fn func(T)) *core.Subscription {
	want := reflect.TypeFor[T]()
	l := &center.Listener[Message]{
		Fits: func(m Message) bool {
			_, fits := m.Payload.(T)
			if fits = fits || m.Payload == nil && want.Kind() == reflect.Interface; !fits {
				w.Report(fmt.Errorf("toki: event %q has a payload of type %T, but a listener takes %v; make the two agree", name, m.Payload, want))
			}
			return fits
		},
		Hear: func(m Message) {
			payload, _ := m.Payload.(T)
			fn(payload)
		},
	}
	namedOf(w).topic(name).Add(l)
	return &l.Subscription
}

var listenerLayout = []donburi.IComponentType{components.EventListener}

// spawn subscribes, and puts the subscription on an entity of its own.
func spawn(game donburi.World, nilFunc bool, subscribe func(*core.World) *core.Subscription) *components.EventListenerData {
	if nilFunc {
		core.Must(errors.New("an event listener's function is nil; pass one to call"))
	}
	w := core.Of(game)
	if w.Down {
		return new(components.EventListenerData)
	}
	s := subscribe(w)
	handle := components.EventListener.Get(s.Spawn(listenerLayout))
	hold.Attach(hold.Of(handle), s, s.Entity)
	return handle
}
