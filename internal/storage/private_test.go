package storage

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

func privateOf(t *testing.T, w donburi.World) *privateWorld {
	t.Helper()
	inside, err := openPrivate(w)
	if err != nil {
		t.Fatal(err)
	}
	return inside
}

func TestAMirrorNoticesAnotherDonburi(t *testing.T) {
	type index int
	type mirror struct {
		_ int  `mirrors:"Row storage.index"`
		_ bool `mirrors:"Valid bool"`
	}
	narrower := func() any {
		type index int16
		return []*struct {
			Row   index
			Valid bool
		}{}
	}
	for want, actual := range map[string]any{
		"": []*struct {
			Row   index
			Valid bool
		}{},
		`"Line storage.index" in place of "Row storage.index"`: []*struct {
			Line  index
			Valid bool
		}{},
		`"Valid uint8" in place of "Valid bool"`: []*struct {
			Row   index
			Valid uint8
		}{},
		"has 1 fields, not 2":     []*struct{ Row index }{},
		"of kind struct, not ptr": []struct{}{},
		"of kind int16, not int":  narrower(),
	} {
		err := checkMirror(reflect.TypeFor[[]*mirror](), reflect.TypeOf(actual))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAnIDKeepsItsEntryAndLocation(t *testing.T) {
	a, b := donburi.NewTag(), donburi.NewTag()
	w := donburi.NewWorld()
	inside := privateOf(t, w)
	first := w.Create(a)
	entry, location := w.Entry(first), inside.entities.byID[1]
	entry.AddComponent(b)
	w.Remove(first)
	second := w.Create(a)
	if w.Entry(second) != entry || unsafe.Pointer(inside.entries[1]) != unsafe.Pointer(entry) || inside.entities.byID[1] != location {
		t.Error("donburi replaced an entry or a location")
	}
	if inside.entries[1].entity != second || inside.nextEntityID != 2 || *location != (privateLocation{valid: true}) {
		t.Errorf("the mirrors read %v, %v and %v", inside.entries[1].entity, inside.nextEntityID, *location)
	}
}

func TestABusHasTheTypeThatIsBuiltForIt(t *testing.T) {
	type payload struct{ Text string }
	w, event := donburi.NewWorld(), events.NewEventType[payload]()
	event.Publish(w, payload{"hello"})
	inside := privateOf(t, w)
	bus := inside.archetypes[0]
	data := reflect.NewAt(bus.valueType(0), (*inside.column(0, bus.layout.types[0]))[0]).Elem()
	if !bus.isBus() || !reflect.DeepEqual(data.FieldByName("Queue").Interface(), []payload{{"hello"}}) {
		t.Errorf("the bus holds %v", data)
	}
}

// If donburi mends this, MakeLayout need no longer start the count.
func TestMakeLayoutSparesALayoutDonburisMiscount(t *testing.T) {
	a, b := donburi.NewTag(), donburi.NewTag()
	createPanics := func(w donburi.World) (panicked bool) {
		defer func() { panicked = recover() != nil }()
		w.Entry(w.Create(a)).AddComponent(b)
		w.Create(a, b)
		return false
	}
	if !createPanics(donburi.NewWorld()) {
		t.Error("donburi no longer miscounts")
	}
	w := donburi.NewWorld()
	MakeLayout(w, []donburi.IComponentType{b, a})
	if createPanics(w) {
		t.Error("a layout that was made beforehand is miscounted")
	}
}
