// Package center keeps event listeners in order, behind one donburi subscriber for each event type
// and world. donburi's own Unsubscribe compares code pointers, so it cannot tell two closures apart.
package center

import (
	"reflect"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Center is the event listeners of one world.
type Center struct {
	world         *lifecycle.World
	subscriptions *lifecycle.Set[components.EventListenerData, listener.State]
	buses         []anyBus // in the order of their first use
	busOf         map[eventType]anyBus
	named         *Named
	anyLost       bool   // some bus has to subscribe again
	deliveries    uint64 // how many have begun

	waking wakeUp // transient

	// Tap is the inspector's, while it shows. It is given each event that toki publishes, before any listener.
	Tap func(event any) `checkpoint:"-"`
}

// eventType is a donburi event type of any payload.
type eventType interface{ ProcessEvents(donburi.World) }

// anyBus is a Bus of any payload.
type anyBus interface {
	payload() reflect.Type
	lose()
	subscribe()
}

var subscriptionKind = &lifecycle.Kind[components.EventListenerData, listener.State]{
	Component: components.EventListener, Rank: lifecycle.RankEventListeners, Tag: storage.NewTag(),
}

// Of returns the Center of a world.
func Of(w *lifecycle.World) *Center { return lifecycle.Part(w, newCenter) }

func newCenter(w *lifecycle.World) *Center {
	c := &Center{world: w, busOf: map[eventType]anyBus{}}
	c.subscriptions = lifecycle.Register(w, subscriptionKind, nil)
	w.OnBusRemoved = c.busRemoved
	lifecycle.AddPart(w, c)
	return c
}

// busRemoved is told that the game is removing the entity on which donburi keeps an event type's
// subscribers. Its layout gives away only the payload, so every bus with that payload counts as lost.
func (c *Center) busRemoved(layout []donburi.IComponentType) {
	for _, b := range c.buses {
		if b.payload() == storage.BusPayload(layout) {
			b.lose()
			c.anyLost = true
		}
	}
	if c.named != nil {
		c.named.flagged = false
	}
}

// Resubscribe mends the buses whose entities the game has removed. It may create entities.
func (c *Center) Resubscribe() {
	if !c.anyLost {
		return
	}
	c.anyLost = false
	for _, b := range c.buses {
		b.subscribe()
	}
}

// Clear ends every listener that has a handle.
func (c *Center) Clear() {
	c.subscriptions.Items(func(it *subscriptionItem) { it.End(false) })
}

// Counts returns how many listeners with a handle there are, by what they hear.
func (c *Center) Counts() map[string]int {
	counts := map[string]int{}
	c.subscriptions.Items(func(it *subscriptionItem) {
		if !it.State.Done {
			counts[it.State.Event]++
		}
	})
	return counts
}
