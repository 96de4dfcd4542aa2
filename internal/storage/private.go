package storage

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

// donburi has no way to put an entity back, so an Image reads and writes its private fields through
// these mirrors of its structs. A tag gives the name and the type that the field has in donburi.
// CheckPrivate compares them before any is used.

type privateWorld struct {
	_               int                                   `mirrors:"id donburi.WorldId"`
	_               unsafe.Pointer                        `mirrors:"index *storage.Index"`
	entities        *privateLocations                     `mirrors:"entities *storage.LocationMap"`
	components      *privateComponents                    `mirrors:"components *storage.Components"`
	archetypes      []*privateArchetype                   `mirrors:"archetypes []*storage.Archetype"`
	destroyed       []donburi.Entity                      `mirrors:"destroyed []storage.Entity"`
	entries         []*privateEntry                       `mirrors:"entries []*donburi.Entry"`
	nextEntityID    uint32                                `mirrors:"nextEntityId storage.EntityId"`
	removeCallbacks []func(donburi.World, donburi.Entity) `mirrors:"removeCallbacks []func(donburi.World, storage.Entity)"`
	createCallbacks []func(donburi.World, donburi.Entity) `mirrors:"createCallbacks []func(donburi.World, storage.Entity)"`
}

// privateLocations has one location for each id ever used, from 1. Like the id's entry, it is never replaced.
type privateLocations struct {
	byID  []*privateLocation `mirrors:"LocationMap []*storage.Location"`
	alive int                `mirrors:"Len int"`
}

type privateLocation struct {
	archetype int  `mirrors:"Archetype storage.ArchetypeIndex"`
	row       int  `mirrors:"Component storage.ComponentIndex"`
	valid     bool `mirrors:"Valid bool"`
}

type privateEntry struct {
	world    unsafe.Pointer `mirrors:"World *donburi.world"`
	id       uint32         `mirrors:"id storage.EntityId"`
	entity   donburi.Entity `mirrors:"entity storage.Entity"`
	location unsafe.Pointer `mirrors:"loc *storage.Location"`
}

type privateComponents struct {
	byTypeID []*privateStorage `mirrors:"storages []*storage.Storage"`
	lastRow  map[int]int       `mirrors:"componentIndices map[storage.ArchetypeIndex]storage.ComponentIndex"`
}

type privateStorage struct {
	byArchetype [][]unsafe.Pointer `mirrors:"storages [][]unsafe.Pointer"`
}

type privateArchetype struct {
	_        int              `mirrors:"index storage.ArchetypeIndex"`
	entities []donburi.Entity `mirrors:"entities []storage.Entity"`
	layout   *privateLayout   `mirrors:"layout *storage.Layout"`
	lock     sync.Mutex       `mirrors:"lock sync.Mutex"`
}

type privateLayout struct {
	types []donburi.IComponentType `mirrors:"componentTypes []component.IComponentType"`
}

// privateBusData is the value of the first component of an event bus, whose Typ claims to be T.
type privateBusData[T any] struct {
	subscribers []func()
	queue       []T
}

// privateBusMark is the second component of every event bus.
type privateBusMark struct {
	_       string              `mirrors:"eventName string"`
	process func(donburi.World) `mirrors:"process func(donburi.World)"`
}

// private is what CheckPrivate found.
var private struct {
	once      sync.Once
	err       error
	worldType reflect.Type
	busMark   donburi.IComponentType
}

// CheckPrivate returns an error if this donburi is not laid out as an [Image] needs.
//
// Its first call makes a world and an event type to look at, and donburi counts both without a lock.
// So a package that uses images should call it while the program starts.
func CheckPrivate() error {
	private.once.Do(func() {
		err := examineDonburi()
		if err != nil {
			private.err = fmt.Errorf("toki: checkpoints cannot work with this version of donburi, because %w; use v1.15.7", err)
		}
	})
	return private.err
}

func examineDonburi() error {
	w := donburi.NewWorld()
	private.worldType = reflect.TypeOf(w)
	err := checkMirror(reflect.TypeFor[*privateWorld](), private.worldType)
	if err != nil {
		return err
	}
	if err := examineBus(w); err != nil {
		return err
	}
	return probe(func() (donburi.World, *privateWorld) {
		w := donburi.NewWorld()
		return w, insideOf(w)
	})
}

// examineBus looks at a bus in use, as reflect cannot reach the type of its data.
func examineBus(w donburi.World) error {
	type probe struct{ n int }
	event := events.NewEventType[probe]()
	event.Subscribe(w, func(donburi.World, probe) {})
	event.Publish(w, probe{1})
	event.Publish(w, probe{2})

	bus := w.Archetypes()[len(w.Archetypes())-1]
	types := bus.ComponentTypes()
	if len(types) != 2 || types[0].Typ() != reflect.TypeFor[probe]() || bus.Count() != 1 {
		return fmt.Errorf("an event bus is not one entity with two components: %v", types)
	}
	private.busMark = types[1]
	err := checkMirror(reflect.TypeFor[privateBusMark](), private.busMark.Typ())
	if err != nil {
		return err
	}
	data := (*privateBusData[probe])(w.Entry(bus.Entities()[0]).Component(types[0]))
	if len(data.subscribers) != 1 || len(data.queue) != 2 || data.queue[1].n != 2 {
		return fmt.Errorf("the data of %v is not its subscribers and then its queue", types[0])
	}
	return nil
}

// checkMirror compares a mirror with what it mirrors, and so on through the mirrors that it points to.
func checkMirror(mirror, actual reflect.Type) error {
	if mirror == actual || mirror.Kind() == reflect.UnsafePointer && actual.Kind() == reflect.Pointer {
		return nil
	}
	if mirror.Kind() != actual.Kind() {
		return fmt.Errorf("%s is of kind %s, not %s", actual, actual.Kind(), mirror.Kind())
	}
	switch mirror.Kind() {
	case reflect.Pointer, reflect.Slice:
		return checkMirror(mirror.Elem(), actual.Elem())
	case reflect.Map:
		err := checkMirror(mirror.Key(), actual.Key())
		if err != nil {
			return err
		}
		return checkMirror(mirror.Elem(), actual.Elem())
	case reflect.Struct:
		return checkMirrorFields(mirror, actual)
	}
	return nil
}

func checkMirrorFields(mirror, actual reflect.Type) error {
	if mirror.NumField() != actual.NumField() {
		return fmt.Errorf("%s has %d fields, not %d", actual, actual.NumField(), mirror.NumField())
	}
	for i := range mirror.NumField() {
		ours, theirs := mirror.Field(i), actual.Field(i)
		want, got := ours.Tag.Get("mirrors"), theirs.Name+" "+theirs.Type.String()
		if got != want || ours.Offset != theirs.Offset {
			return fmt.Errorf("%s has the field %q in place of %q", actual, got, want)
		}
		err := checkMirror(ours.Type, theirs.Type)
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckWorld returns an error unless w is donburi's own, as opposed to nil or a game's wrapper around it.
func CheckWorld(w donburi.World) error {
	_ = CheckPrivate() // finds the type, even of a donburi that differs
	if reflect.TypeOf(w) != private.worldType {
		return fmt.Errorf("toki: checkpoints cannot see inside a world of type %T; pass the one that donburi.NewWorld returned", w)
	}
	return nil
}

// openPrivate returns the inside of a world.
func openPrivate(w donburi.World) (*privateWorld, error) {
	err := cmp.Or(CheckPrivate(), CheckWorld(w))
	if err != nil {
		return nil, err
	}
	return insideOf(w), nil
}

func insideOf(w donburi.World) *privateWorld {
	return (*privateWorld)(reflect.ValueOf(w).UnsafePointer())
}

// column returns where the pointers to one component of one archetype's entities are listed. It is
// nil if donburi has made no room for that list, which means that the archetype has never had an entity.
func (w *privateWorld) column(archetype int, c donburi.IComponentType) *[]unsafe.Pointer {
	id := int(c.Id())
	if id >= len(w.components.byTypeID) {
		return nil
	}
	storage := w.components.byTypeID[id]
	if storage == nil || archetype >= len(storage.byArchetype) {
		return nil
	}
	return &storage.byArchetype[archetype]
}

func (a *privateArchetype) isBus() bool {
	return len(a.layout.types) >= 2 && a.layout.types[1] == private.busMark
}

// valueType returns what the pointers of an archetype's i-th component really point to.
func (a *privateArchetype) valueType(i int) reflect.Type {
	declared := a.layout.types[i].Typ()
	if i > 0 || !a.isBus() {
		return declared
	}
	return reflect.StructOf([]reflect.StructField{ // a privateBusData[declared]
		{Name: "Subscribers", Type: reflect.TypeFor[[]func()](), Tag: `checkpoint:"nosum"`},
		{Name: "Queue", Type: reflect.SliceOf(declared)},
	})
}

// attachment takes the place of the location of id 0, which donburi leaves empty, and treats the same if it is not valid.
type attachment struct {
	_     privateLocation
	value any
}

// Attached returns the one value that a world keeps for as long as it lives, and makes it on first use. No image
// changes it. If the world cannot be looked into, it makes one each time.
func Attached[T any](w donburi.World, build func() *T) *T {
	inside, err := openPrivate(w)
	if err != nil {
		return build()
	}
	slot := &inside.entities.byID[0]
	if *slot == nil {
		*slot = First[privateLocation](&attachment{value: build()})
	}
	return Outer[attachment](*slot).value.(*T)
}
