package events

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	devents "github.com/yohamta/donburi/features/events"
)

// Wait suspends a coroutine until the next event of a donburi event type, and returns it. The
// coroutine goes on inside the delivery, so one that waits again misses nothing. A paused one keeps
// the first event that comes, and goes on with it when it is resumed.
func Wait[T any](co *components.Co, t *devents.EventType[T]) T {
	return wait(co, func(w *core.World, hear func(T)) *core.Subscription { return listen(w, t, hear) })
}

// WaitNamed is Wait for a named event, and returns its payload. A payload that is not a T is
// reported, and the wait goes on.
func WaitNamed[T any](co *components.Co, name string) T {
	return wait(co, func(w *core.World, hear func(T)) *core.Subscription { return on(w, name, hear) })
}

func wait[T any](co *components.Co, subscribe func(*core.World, func(T)) *core.Subscription) (event T) {
	c := hold.Peek(hold.Of(co))
	c.Check()
	waiter := c.Waiter()
	s := subscribe(c.World, func(heard T) {
		event = heard
		waiter.Wake()
	})
	s.Once = true
	defer func() { s.End(false) }()
	c.Suspend(s.Topic.Name())
	return event
}
