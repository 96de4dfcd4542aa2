package center

import (
	"math"
	"reflect"
	"slices"

	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// Bus joins the listeners of a donburi event type to that type, in one world.
type Bus[T any] struct {
	_ struct{} `checkpoint:"follow"`
	topic[T]
	events *devents.EventType[T] // this world's own copy

	wanted     bool   // it has had a listener
	subscribed bool   // donburi calls it
	generation uint32 // of the subscriber that counts; earlier ones may still be subscribed

	// Transient.
	current publishing // the innermost call of Publish that is under way
	unheard []uint64   // the numbers of the calls whose events donburi has yet to hand to the bus
}

type publishing struct {
	number uint64 // from 1
	newest uint64 // the Serial of the last listener from before it
}

// newest returns the Serial of the last listener that is to hear the event under way.
func (b *Bus[T]) newest() uint64 {
	if b.current.number == 0 {
		return math.MaxUint64
	}
	return b.current.newest
}

// hear reports whether the event of a call of Publish was still unheard, and sees to it that it is not.
func (b *Bus[T]) hear(number uint64) bool {
	i := slices.Index(b.unheard, number)
	if i >= 0 {
		b.unheard = slices.Delete(b.unheard, i, i+1)
	}
	return i >= 0
}

// BusOf returns the bus of an event type.
func BusOf[T any](c *Center, events *devents.EventType[T]) *Bus[T] {
	if b, ok := c.busOf[events].(*Bus[T]); ok {
		return b
	}
	b := &Bus[T]{events: storage.OwnEventType(events)}
	b.topic = topic[T]{center: c, label: b.payload().String()}
	c.busOf[events] = b
	c.buses = append(c.buses, b)
	return b
}

// Listen adds a listener, which has no handle yet.
func (b *Bus[T]) Listen(hear func(T)) *Listener[T] { return b.open().add(hear) }

// open returns the topic, for a listener to join.
func (b *Bus[T]) open() *topic[T] {
	b.wanted = true
	b.subscribe()
	return &b.topic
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
		b.hear(b.current.number)
		w.Calls.Do(func() { b.deliver(event, b.newest()) })
	})
}

// Publish puts an event in donburi's queue and processes it there and then. Each event type has a
// queue of its own, so any later would lose the order across types.
func (b *Bus[T]) Publish(event T) {
	w := b.center.world
	if w.Life.Wiped { // publishing would make a new entity, in the middle of the game's removing them all
		return
	}
	if tap := b.center.Tap; tap != nil {
		tap(event)
	}
	b.subscribe()
	b.center.deliveries++
	b.unheard = append(b.unheard, b.center.deliveries)
	dispatch.Take(&w.Calls, publication[T]{b, event, publishing{b.center.deliveries, w.LastSerial()}})
}

type publication[T any] struct {
	bus   *Bus[T]
	event T
	publishing
}

// Step implements dispatch.Steps.
func (p publication[T]) Step(n int) bool {
	b := p.bus
	if n == 0 {
		defer func(outer publishing) { b.current = outer }(b.current)
		b.current = p.publishing
		b.events.Publish(b.center.world.Game, p.event)
		b.events.ProcessEvents(b.center.world.Game)
	} else if b.hear(p.number) && b.subscribed { // a plain subscriber ahead of the listeners has panicked
		b.deliver(p.event, p.newest)
	}
	return n == 0
}

// Open returns the bus of one of toki's event types, and makes its entity now. Its place among the layouts
// then does not depend on how the game is played.
func Open[T any](w *lifecycle.World, t *devents.EventType[T]) *Bus[T] {
	b := BusOf(Of(w), t)
	if !w.Life.Wiped {
		b.events.ProcessEvents(w.Game)
	}
	return b
}
