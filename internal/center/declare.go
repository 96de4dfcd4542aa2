package center

import (
	"github.com/toki/toki/internal/storage"
	devents "github.com/yohamta/donburi/features/events"
)

// Declare returns what a save needs to know of an event type.
func Declare[T any](t *devents.EventType[T]) Declared {
	return Declared{
		Component: storage.BusComponent(t),
		listener: func(c *Center, fn any) anyListener {
			hear, fits := fn.(func(T))
			if !fits {
				return nil
			}
			return &Listener[T]{Game: hear, hear: hear, find: func() *topic[T] { return BusOf(c, t).open() }}
		},
		is: func(c *Center, l anyListener) bool {
			typed, _ := l.(*Listener[T])
			bus, _ := c.busOf[t].(*Bus[T])
			return typed != nil && bus != nil && typed.topic == &bus.topic
		},
	}
}
