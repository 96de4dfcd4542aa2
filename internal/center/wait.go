package center

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
)

// wakeUp is a coroutine that an event is resuming, and the wait that this has ended.
type wakeUp struct {
	coroutine *coro.State
	wait      lifecycle.Driver
}

// Wait suspends a coroutine until the listener that listen adds has heard an event, and returns that.
func Wait[T any](co *components.Co, listen func(*Center, func(T)) *Listener[T]) (event T) {
	coroutine := lifecycle.Target(co)
	state := &coroutine.State
	state.BeginWait(&coroutine.World.Calls.Coroutines)
	c, ticket := Of(coroutine.World), state.Ticket

	var l *Listener[T]
	l = listen(c, func(heard T) {
		event = heard
		outer := c.waking
		defer func() { c.waking = outer }()
		c.waking = wakeUp{state, l}
		coroutine.Driver().(coro.Driver).Wake(ticket)
	})
	l.State.Once = true
	defer l.End(false)

	// A coroutine that waits again at once has been listening all along. So it also hears the events
	// whose delivery is still under way, further down the stack.
	if last, ok := c.waking.wait.(*Listener[T]); ok && c.waking.coroutine == state && last.topic.sameAs(l.topic) {
		last.next = l
		l.since = last.since
	}
	state.Suspend(l.State.Event)
	return event
}

// sameAs reports whether two topics are of the same events. A name gets a new topic each time that it
// has been without listeners.
func (t *topic[T]) sameAs(other *topic[T]) bool {
	return t == other || t.emptied != nil && t.label == other.label
}
