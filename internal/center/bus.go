package center

import (
	"math"
	"reflect"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// Bus joins the listeners of a donburi event type to that type, in one world.
type Bus[T any] struct {
	_ struct{} `checkpoint:"follow"`
	topic[T]
	events *devents.EventType[T]

	wanted     bool   // it has had a listener
	subscribed bool   // donburi calls it
	generation uint32 // of the subscriber that counts; earlier ones may still be subscribed

	// Transient.
	newest uint64 // the last listener from before the Publish under way, if there is one
	heard  uint32 // counts the calls from donburi
}

// BusOf returns the bus of an event type.
func BusOf[T any](c *Center, events *devents.EventType[T]) *Bus[T] {
	if b, ok := c.busOf[events].(*Bus[T]); ok {
		return b
	}
	b := &Bus[T]{events: events, newest: math.MaxUint64}
	b.topic = topic[T]{center: c, label: b.payload().String()}
	c.busOf[events] = b
	c.buses = append(c.buses, b)
	return b
}

// Listen adds a listener, which has no handle yet.
func (b *Bus[T]) Listen(hear func(T)) *Listener[T] {
	b.wanted = true
	b.subscribe()
	return b.add(hear)
}

func (b *Bus[T]) payload() reflect.Type { return reflect.TypeFor[T]() }

func (b *Bus[T]) lose() { b.subscribed = false }

func (b *Bus[T]) subscribe() {
	if b.subscribed || !b.wanted {
		return
	}
	b.subscribed = true
	b.generation++
	w, generation := b.center.world, b.generation
	b.events.Subscribe(w.Game, func(_ donburi.World, event T) {
		if generation != b.generation {
			return
		}
		b.heard++
		w.Calls.Do(func() { b.deliver(event, b.newest) })
	})
}

// Publish puts an event in donburi's queue and processes it there and then. Each event type has a
// queue of its own, so any later would lose the order across types.
func (b *Bus[T]) Publish(event *T) {
	w := b.center.world
	if w.Life.Wiped { // publishing would make a new entity, in the middle of the game's removing them all
		return
	}
	if tap := b.center.Tap; tap != nil {
		tap(*event)
	}
	b.subscribe()
	heard, outer, processed := b.heard, b.newest, false
	b.newest = w.LastSerial()
	defer func() {
		if !processed && b.heard == heard { // a plain subscriber ahead of the listeners panicked
			b.deliverAfterPanic(*event, b.newest)
		}
		b.newest = outer
	}()
	b.events.Publish(w.Game, *event)
	b.events.ProcessEvents(w.Game)
	processed = true
}

func (b *Bus[T]) deliverAfterPanic(event T, newest uint64) {
	b.center.world.Calls.AfterPanic(func() { b.deliver(event, newest) })
}

// Open returns the bus of one of toki's event types. donburi writes to a map that all worlds share
// when an event type first meets a world, so that is done now, and not while other worlds are running.
func Open[T any](w *lifecycle.World, t *devents.EventType[T]) *Bus[T] {
	if !w.Life.Wiped {
		t.ProcessEvents(w.Game)
	}
	return BusOf(Of(w), t)
}
