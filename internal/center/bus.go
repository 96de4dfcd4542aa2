package center

import (
	"math"
	"reflect"

	"github.com/toki/toki/internal/core"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// OpenNamed readies a world for named events. Package events sets it, for package systems to call.
var OpenNamed func(*core.World)

// Bus joins a topic to a donburi event type in one world.
type Bus[T any] struct {
	Topic[T]
	Newest uint64 // the last listener from before the Publish under way, if there is one

	events     *devents.EventType[T]
	subscribed bool
	heard      uint32
}

// BusOf returns the bus of an event type.
func BusOf[T any](w *core.World, events *devents.EventType[T]) *Bus[T] {
	b, ok := w.Buses[events].(*Bus[T])
	if !ok {
		b = &Bus[T]{Topic: Topic[T]{World: w, Label: reflect.TypeFor[T]().String()}, Newest: math.MaxUint64, events: events}
		if w.Buses == nil {
			w.Buses = map[core.EventType]core.Topic{}
		}
		w.Buses[events] = b
	}
	return b
}

// Listen adds l, and subscribes to donburi if it is the first.
func (b *Bus[T]) Listen(l *Listener[T]) {
	b.Add(l)
	if b.subscribed {
		return
	}
	b.subscribed = true
	b.events.Subscribe(b.World.Game, func(_ donburi.World, event T) {
		b.heard++
		b.World.Do(func() { b.Deliver(event, b.Newest) })
	})
}

// Publish puts an event in donburi's queue and processes it there and then. Each event type has a
// queue of its own, so any later would lose the order across types.
func (b *Bus[T]) Publish(event *T) {
	w := b.World
	if w.Wiped { // publishing would make a new entity, in the middle of the game's removing them all
		return
	}
	heard, outer, processed := b.heard, b.Newest, false
	b.Newest = w.LastSerial()
	defer func() {
		if !processed && b.heard == heard { // a plain subscriber ahead of the listeners panicked
			b.oweAll(*event, b.Newest)
		}
		b.Newest = outer
	}()
	b.events.Publish(w.Game, *event)
	b.events.ProcessEvents(w.Game)
	processed = true
}

func (b *Bus[T]) oweAll(event T, newest uint64) {
	b.World.Owe(func() { b.Deliver(event, newest) })
}
