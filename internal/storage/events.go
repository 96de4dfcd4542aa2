package storage

import (
	"reflect"

	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/filter"
)

// privateEventType has the fields of donburi's event type.
type privateEventType[T any] struct {
	_     string
	bus   *donburi.ComponentType[T]
	query *donburi.Query
}

// OwnEventType returns an event type that reaches the same subscribers and queue as t in any world, through
// a query of its own. A query writes to a map when it first meets a world, so worlds that share one cannot run
// side by side, and it never forgets a world. With a donburi whose event types have other fields, it returns t.
func OwnEventType[T any](t *devents.EventType[T]) *devents.EventType[T] {
	ours, theirs := reflect.TypeFor[privateEventType[T]](), reflect.TypeFor[devents.EventType[T]]()
	if ours.NumField() != theirs.NumField() {
		return t
	}
	for i := range ours.NumField() {
		if ours.Field(i).Type != theirs.Field(i).Type {
			return t
		}
	}
	own := *t
	inside := First[privateEventType[T]](&own)
	inside.query = donburi.NewQuery(filter.Contains(inside.bus))
	return &own
}

// BusPayload returns the payload type of the event bus that has this layout, or nil if it is not
// that of one. donburi keeps each event type's subscribers and queue on an entity.
func BusPayload(layout []donburi.IComponentType) reflect.Type {
	if len(layout) != 2 || layout[1].Name() != "eventTypeData" {
		return nil
	}
	return layout[0].Typ()
}

// BusComponent returns the first component type of an event type's bus. CheckPrivate must have passed.
func BusComponent[T any](t *devents.EventType[T]) donburi.IComponentType {
	return First[privateEventType[T]](t).bus
}
