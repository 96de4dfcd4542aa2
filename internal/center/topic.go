// Package center keeps event listeners in order, behind one donburi subscriber for each event type
// and world. donburi's own Unsubscribe compares code pointers, so it cannot tell two closures apart.
package center

import (
	"cmp"
	"slices"

	"github.com/toki/toki/internal/core"
)

// Listener is a subscription with its callback.
type Listener[T any] struct {
	Hear func(T)
	Fits func(T) bool // optional; an event that does not fit does not use up Once
	core.Subscription
}

// Topic is the listeners of one event type or name.
type Topic[T any] struct {
	World   *core.World
	Label   string
	Emptied func() // optional

	listeners  []*Listener[T] // changed in place only while no delivery is reading it
	dropped    int
	unsorted   bool
	deliveries int
}

// Add makes l the last listener of its order.
func (t *Topic[T]) Add(l *Listener[T]) {
	l.Init(t.World, core.KindSubscription, &l.Subscription)
	l.Topic, l.Spawned = t, true
	if n := len(t.listeners); n > 0 && t.listeners[n-1].Order > l.Order {
		t.unsorted = true
	}
	t.listeners = append(t.listeners, l)
}

// Name implements core.Topic.
func (t *Topic[T]) Name() string { return t.Label }

// Reordered implements core.Topic.
func (t *Topic[T]) Reordered() { t.unsorted = true }

// Dropped implements core.Topic.
func (t *Topic[T]) Dropped() {
	if t.dropped++; 2*t.dropped < len(t.listeners) {
		return
	}
	t.listeners, t.dropped = slices.DeleteFunc(t.writable(), func(l *Listener[T]) bool { return l.Done }), 0
	if len(t.listeners) == 0 && t.Emptied != nil {
		t.Emptied()
	}
}

func (t *Topic[T]) writable() []*Listener[T] {
	if t.deliveries > 0 {
		return slices.Clone(t.listeners)
	}
	return t.listeners
}

// Deliver calls those that are listening now, up to the Serial newest. It must be called inside
// core.World.Do.
func (t *Topic[T]) Deliver(event T, newest uint64) {
	if t.unsorted {
		t.listeners, t.unsorted = t.writable(), false
		slices.SortFunc(t.listeners, func(a, b *Listener[T]) int {
			return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Serial, b.Serial))
		})
	}
	t.deliver(t.listeners, event, newest)
}

func (t *Topic[T]) deliver(rest []*Listener[T], event T, newest uint64) {
	t.deliveries++
	defer func() {
		if t.deliveries--; len(rest) > 0 {
			t.owe(slices.Clone(rest), event, newest)
		}
	}()
	for len(rest) > 0 {
		l := rest[0]
		rest = rest[1:]
		if l.Done || l.Serial > newest || l.Fits != nil && !l.Fits(event) {
			continue
		}
		if l.Once {
			l.Thing.End(false)
		}
		l.Hear(event)
	}
}

func (t *Topic[T]) owe(rest []*Listener[T], event T, newest uint64) {
	t.World.Owe(func() { t.deliver(rest, event, newest) })
}
