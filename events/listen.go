package events

import (
	"reflect"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// Listen calls fn with each event of a donburi event type. It hears the game's own types when the
// game processes them. A listener that is added during a delivery is first called in the next.
func Listen[T any](w donburi.World, t *devents.EventType[T], fn func(T)) *components.EventListenerData {
	return spawn(w, fn, func(c *center.Center) *center.Listener[T] { return center.BusOf(c, t).Listen(fn) })
}

// On calls fn with the payload of each event of that name. A payload that is not a T is reported to
// Config.OnError instead; nil is a T only if T is an interface.
func On[T any](w donburi.World, name string, fn func(T)) *components.EventListenerData {
	return spawn(w, fn, func(c *center.Center) *center.Listener[center.Message] {
		var l *center.Listener[center.Message]
		l = listenByName[T](c, name, func(m center.Message) {
			if payload, ok := m.Payload.(T); ok || l.Fits(m) {
				fn(payload)
			}
		})
		return l
	})
}

// Clear stops every listener that On and Listen made. Waiting coroutines, plain subscribers and
// queued events stay.
func Clear(w donburi.World) { center.Of(lifecycle.Of(w)).Clear() }

// listenByName adds a listener for the events whose payload is a T. Its Fits reports the others.
func listenByName[T any](c *center.Center, name string, hear func(center.Message)) *center.Listener[center.Message] {
	named := center.NamedOf(c, Named)
	l := named.Listen(name, hear)
	l.Fits = func(m center.Message) bool { return named.Fits(m, reflect.TypeFor[T]()) }
	return l
}

// spawn adds a listener for fn, and puts it on an entity of its own.
func spawn[T, E any](game donburi.World, fn func(T), listen func(*center.Center) *center.Listener[E]) *components.EventListenerData {
	if fn == nil {
		misuse.Panicf("an event listener's function is nil; pass one to call")
	}
	w := lifecycle.Of(game)
	if w.Life.Down {
		return new(components.EventListenerData)
	}
	l := listen(center.Of(w))
	l.Game = fn
	return l.Spawn()
}
