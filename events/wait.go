package events

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/center"
	devents "github.com/yohamta/donburi/features/events"
)

// Wait suspends a coroutine until the next event of a donburi event type, and returns it. The
// coroutine goes on inside the delivery, so one that waits again misses nothing. A paused one keeps
// the first event that comes, and goes on with it when it is resumed.
func Wait[T any](co *components.Co, t *devents.EventType[T]) T {
	return center.Wait(co, func(c *center.Center, hear func(T)) *center.Listener[T] {
		return center.BusOf(c, t).Listen(hear)
	})
}

// WaitNamed is Wait for a named event, and returns its payload. A payload that is not a T is
// reported, and the wait goes on.
func WaitNamed[T any](co *components.Co, name string) T {
	m := center.Wait(co, func(c *center.Center, hear func(center.Message)) *center.Listener[center.Message] {
		return listenByName[T](c, name, hear)
	})
	payload, _ := m.Payload.(T) // zero for nil
	return payload
}
