package storage_test

import (
	"fmt"
	"reflect"
	"testing"
	"unsafe"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

// These tests say what the rest of toki assumes of donburi. If one fails after an upgrade of donburi,
// this package is the one to mend.

type record struct{ _ int } // not empty, so that each has an address of its own

// value begins as a Column requires: with two pointers.
type value struct {
	record, draft *record
	setting       *int
}

var (
	values = donburi.NewComponentType[value]()
	other  = donburi.NewComponentType[int]()
	extra  = donburi.NewComponentType[string]()
	tag    = storage.NewTag()
)

// expected returns a world with three entities whose values are as its column expects.
func expected() (donburi.World, *storage.Column[record], []donburi.Entity) {
	return expectedWith(false)
}

func expectedWith(watching bool) (donburi.World, *storage.Column[record], []donburi.Entity) {
	var site storage.Site
	if watching {
		site.Setting = storage.Untyped(func(v *value) any { return v.setting })
	}
	w := donburi.NewWorld()
	column := storage.NewColumn[record](w, values, tag, []storage.Site{site})
	entities := w.CreateMany(3, values, other)
	for _, e := range entities {
		v := values.Get(w.Entry(e))
		v.record = new(record)
		column.Expect(e, 0, unsafe.Pointer(v), v.record)
	}
	return w, column, entities
}

func unexpected(column *storage.Column[record]) (found []donburi.Entity) {
	column.Scan(func(e donburi.Entity, _ int, _ unsafe.Pointer) { found = append(found, e) })
	return found
}

func TestScanFindsEachWayOfSettingAValue(t *testing.T) {
	for name, set := range map[string]func(*donburi.Entry){
		"SetValue": func(e *donburi.Entry) { values.SetValue(e, value{}) },
		"Set of a copy": func(e *donburi.Entry) {
			copied := values.GetValue(e)
			values.Set(e, &copied)
		},
		"Add":     func(e *donburi.Entry) { donburi.Add(e, values, new(value)) },
		"a draft": func(e *donburi.Entry) { values.Get(e).draft = new(record) },
	} {
		for _, watching := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, watching %v", name, watching), func(t *testing.T) {
				w, column, entities := expectedWith(watching)
				rig.Equal(t, "values found before", len(unexpected(column)), 0)
				set(w.Entry(entities[1]))
				found := unexpected(column)
				rig.Equal(t, "values found", len(found), 1)
				rig.Equal(t, "the entity", found[0], entities[1])
			})
		}
	}
}

func TestScanFindsAnEditedSettingOnlyIfItIsWatched(t *testing.T) {
	for watching, want := range map[bool]int{false: 0, true: 1} {
		w, column, entities := expectedWith(watching)
		values.Get(w.Entry(entities[1])).setting = new(int)
		rig.Equal(t, fmt.Sprintf("values found, watching %v", watching), len(unexpected(column)), want)
	}
}

func TestValueKeepsItsAddressWhenEntitiesMove(t *testing.T) {
	w, column, entities := expected()
	unexpected(column) // so that it has places to be wrong about
	moved, last := values.Get(w.Entry(entities[1])), values.Get(w.Entry(entities[2]))
	w.Entry(entities[1]).AddComponent(extra)
	w.Remove(entities[0])
	rig.Equal(t, "the value in a new archetype", (*value)(column.Get(entities[1], 0)), moved)
	rig.Equal(t, "the value that filled a gap", (*value)(column.Get(entities[2], 0)), last)
	rig.Equal(t, "values found", len(unexpected(column)), 0)
	w.Entry(entities[2]).RemoveComponent(values)
	rig.Equal(t, "a removed value", (*value)(column.Get(entities[2], 0)), nil)
}

func TestSpawnedEntitiesAreKeptOutOfScans(t *testing.T) {
	w, column, _ := expected()
	w.Entry(w.Create(values, extra)).RemoveComponent(extra) // donburi could no longer Create this layout
	before := len(unexpected(column))
	e, v := column.Spawn(nil)
	rig.Equal(t, "the spawned value", (*value)(v), values.Get(w.Entry(e)))
	rig.Equal(t, "values found", len(unexpected(column)), before)
	rig.Equal(t, "stripped entities", len(column.Stripped(nil)), 0)
	w.Entry(e).RemoveComponent(values)
	rig.Equal(t, "the stripped entity", column.Stripped(nil)[0], e)
}

func TestStaleEntryDoesNotTurnIntoASpawnedEntity(t *testing.T) {
	w, column, entities := expected()
	stale := w.Entry(entities[0])
	w.Remove(entities[0])
	e, _ := column.Spawn(nil)
	rig.Equal(t, "the id is reused", e.Id(), entities[0].Id())
	rig.Equal(t, "the stale entry is valid", stale.Valid(), false)
	rig.Equal(t, "the entity is valid", w.Entry(e).Valid(), true)
}

func TestEventBusIsKnownByItsLayout(t *testing.T) {
	w, _, _ := expected()
	events.NewEventType[float32]().Publish(w, 1)
	var payloads []reflect.Type
	for _, archetype := range w.Archetypes() {
		if payload := storage.BusPayload(archetype.ComponentTypes()); payload != nil {
			payloads = append(payloads, payload)
		}
	}
	rig.Equal(t, "buses", len(payloads), 1)
	rig.Equal(t, "the payload", payloads[0], reflect.TypeFor[float32]())
}
