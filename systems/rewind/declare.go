package rewind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

// DeclareLayout makes a layout, the set of components that an entity has, before play. It creates no entity.
//
// Queries visit layouts in the order in which they were first made, and no restore can unmake one. If a
// mispredicted frame were the first to make a layout, one peer's queries could run in another order for
// good. So peers declare every layout, in the same order, including those that an entity passes through
// between two calls of AddComponent. In a game that calls it, [Check] lists those that were missed.
//
// A game without peers needs it for a layout that is first made inside a query's loop. That loop does not
// visit the new entity, but in a replay the layout is already there, and it does.
//
// A layout with a component that the game cannot name, as in features/transform, is made by
// building such entities once before play, and removing them.
func DeclareLayout(w donburi.World, types ...donburi.IComponentType) {
	if len(types) == 0 {
		panic(errors.New("toki: rewind.DeclareLayout was given no component types; give it all of one entity's"))
	}
	mustBeTypes("DeclareLayout", types)
	for i, t := range types {
		if slices.Contains(types[:i], t) {
			panic(fmt.Errorf("toki: rewind.DeclareLayout was given %s twice; give each component type once", t.Name()))
		}
	}
	if storage.CheckWorld(w) == nil {
		settingsOf(w).hasPeers = true
	}
	storage.MakeLayout(w, types)
}

// DeclareEvent makes an event type's queue before play, for the same reason as [DeclareLayout]: donburi keeps
// it on an entity with a layout of its own. Subscribing does as much. No event is delivered.
//
// A save needs it for an event type that has a listener with an owner, or that is first used in play.
func DeclareEvent[T any](w donburi.World, event *events.EventType[T]) {
	if event == nil {
		panic(errors.New("toki: the event type given to rewind.DeclareEvent is nil; make it with events.NewEventType first"))
	}
	if cmp.Or(storage.CheckPrivate(), storage.CheckWorld(w)) == nil {
		settingsOf(w).events = append(settingsOf(w).events, center.Declare(event))
	}
	event = storage.OwnEventType(event)
	nobody := func(donburi.World, T) {}
	event.Subscribe(w, nobody)
	event.Unsubscribe(w, nobody)
}
