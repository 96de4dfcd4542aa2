package worldfile

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// table is a layout of a save.
type table struct {
	entities []donburi.Entity // Null for one that is dropped
	columns  []*column
	fixture  *storage.Layout // the world's, if it is toki's own entity or a bus
}

type column struct {
	name    string
	typ     donburi.IComponentType
	data    []byte // nil if the values were not saved, or are not to be loaded
	roots   []document.Root
	inPlace []bool
}

// savedPlace is where an id is.
type savedPlace struct {
	table  *table
	layout *storage.Layout
	row    int
}

// checkIDs makes sure that the save has each id once, so that it claims no more of them than its size shows.
func (l *loader) checkIDs() error {
	all := slices.Clone(l.Free)
	for _, layout := range l.Layouts {
		all = append(all, layout.Entities...)
	}
	seen := make([]bool, len(all)+1)
	for _, each := range all {
		e := donburi.Entity(each)
		if id := uint64(e.Id()); id == 0 || id > uint64(len(all)) || seen[id] || !storage.CanLive(e) {
			return fmt.Errorf("it is damaged: the entity %q is there twice, or others are missing", storage.EntityText(e))
		}
		seen[e.Id()] = true
	}
	l.ids, l.places, l.unused = uint32(len(all)), make([]savedPlace, len(all)+1), storage.View[donburi.Entity](l.Free)
	return nil
}

// findTypes makes a table of each layout, with the components that the game knows.
func (l *loader) findTypes() error {
	known, fixtures := map[string][]donburi.IComponentType{}, map[string]*storage.Layout{}
	for _, c := range donburi.AllComponentTypes() {
		known[l.nameOf(c)] = append(known[l.nameOf(c)], c)
	}
	for i := range l.layouts { // the world's own come first
		layout := &l.layouts[i]
		if isFixture(layout) && fixtures[l.nameOf(layout.Types[0])] == nil {
			fixtures[l.nameOf(layout.Types[0])] = layout
		}
		for j := 0; j < len(layout.Types) && !isFixture(layout); j++ {
			known[l.nameOf(layout.Types[j])] = layout.Types[j : j+1]
		}
	}
	var problems []error
	for _, saved := range l.Layouts {
		t := &table{entities: storage.View[donburi.Entity](saved.Entities)}
		for _, name := range slices.Sorted(maps.Keys(saved.Components)) {
			c := &column{name: name, data: saved.Components[name]}
			unheard := strings.HasPrefix(name, busPrefix) && slices.Contains([]string{"[null]", "[[]]"}, strings.Join(strings.Fields(string(c.data)), ""))
			switch fixture := fixtures[name]; {
			case fixture != nil && len(saved.Components) == 1 && len(t.entities) <= 1:
				if delete(fixtures, name); len(fixture.Entities) > 0 {
					t.fixture, c.typ = fixture, fixture.Types[0]
				}
			case len(known[name]) == 1 && storage.CanBeLoaded(known[name][0]) && !strings.HasPrefix(name, busPrefix):
				c.typ = known[name][0]
			}
			if c.typ == nil && len(t.entities) > 0 && !unheard && !l.Program.Ignores(strings.TrimPrefix(name, busPrefix)) {
				problems = append(problems[:min(len(problems), 20)], unknown(name, len(known[name])))
			}
			if string(c.data) == "null" || l.Excluded[c.typ] {
				c.data = nil
			}
			if c.typ != nil {
				t.columns = append(t.columns, c)
			}
		}
		l.add(t, len(saved.Components))
	}
	for i := range l.layouts { // those that the save has not
		if layout := &l.layouts[i]; isFixture(layout) && len(layout.Entities) > 0 && !slices.ContainsFunc(l.tables, func(t *table) bool { return t.fixture == layout }) {
			l.tables = append(l.tables, &table{fixture: layout, columns: []*column{{name: l.nameOf(layout.Types[0]), typ: layout.Types[0]}}})
		}
	}
	return errors.Join(slices.CompactFunc(problems, func(a, b error) bool { return a.Error() == b.Error() })...)
}

func unknown(name string, matches int) error {
	switch payload, isBus := strings.CutPrefix(name, busPrefix); {
	case name == "toki" || strings.HasPrefix(name, "toki."):
		return errors.New("it has toki's state, which this world has not; call systems.Setup before Load")
	case isBus:
		return fmt.Errorf("the event type of %.80s is not known; call rewind.DeclareEvent before Load, or give rewind.Ignore %.80[1]q", payload)
	case matches > 1:
		return fmt.Errorf("%d component types have the name %q; call rewind.DeclareLayout with the right one before Load", matches, name)
	}
	return fmt.Errorf("the component %.80q is not known; give a component type that name with SetName, or give it to rewind.Ignore", name)
}

// add keeps a table that had some components in the save. Entities with none that the game knows are dropped.
func (l *loader) add(t *table, had int) {
	if len(t.columns) > 0 && (len(t.entities) > 0 || len(t.columns) == had) {
		l.tables = append(l.tables, t)
	}
	for row, e := range t.entities {
		if l.places[e.Id()] = (savedPlace{table: t, row: row}); len(t.columns) == 0 {
			l.drop(e)
		}
	}
}

func (l *loader) drop(e donburi.Entity) {
	at := l.places[e.Id()]
	at.table.entities[at.row] = donburi.Null
	l.unused = append(l.unused, e.IncVersion().Ready())
}

// newEntity returns the entity that the loaded world would create next.
func (l *loader) newEntity() (e donburi.Entity) {
	if last := len(l.unused) - 1; last >= 0 {
		e, l.unused = l.unused[last], l.unused[:last]
		return e
	}
	l.ids++
	return donburi.Entity(uint64(l.ids) << 32).Ready()
}

// placeValues gives each value the memory that it has in the world, or else new memory.
func (l *loader) placeValues() error {
	for i := range l.layouts {
		for row, e := range l.layouts[i].Entities {
			for int(e.Id()) >= len(l.before) {
				l.before = append(l.before, savedPlace{})
			}
			l.before[e.Id()] = savedPlace{layout: &l.layouts[i], row: row}
		}
	}
	taken := make(map[unsafe.Pointer]bool, len(l.before))
	for _, at := range l.Program.Addresses() {
		taken[at] = true
	}
	for _, listener := range l.archive.Program {
		taken[listener.Value] = true
	}
	for _, t := range l.tables {
		if t.fixture != nil {
			l.placeFixture(t)
			continue
		}
		for _, c := range t.columns {
			if err := l.reader.Claim(len(t.entities), c.typ.Typ().Size()+unsafe.Sizeof(document.Root{})/2); err != nil {
				return err
			}
			c.roots, c.inPlace = make([]document.Root, len(t.entities)), make([]bool, len(t.entities))
		}
		for row, e := range t.entities {
			name := storage.EntityText(e)
			for _, c := range t.columns {
				at := l.valueBefore(e, c.typ)
				if c.inPlace[row] = at != nil && (!taken[at] || c.data == nil); c.inPlace[row] {
					taken[at] = true
				} else {
					at = c.typ.New()
				}
				c.roots[row] = document.Root{Entity: name, Component: c.name, Type: c.typ.Typ(), At: at}
			}
		}
	}
	return nil
}

// valueBefore returns a component that an entity has in the world, or nil.
func (l *loader) valueBefore(e donburi.Entity, c donburi.IComponentType) unsafe.Pointer {
	if int(e.Id()) >= len(l.before) || l.before[e.Id()].layout == nil {
		return nil
	}
	at := l.before[e.Id()]
	if i := slices.Index(at.layout.Types, c); i >= 0 && at.layout.Entities[at.row] == e && !isFixture(at.layout) {
		return at.layout.Values[i][at.row]
	}
	return nil
}

// placeFixture moves toki's own entity or a bus to its saved id, or else to a new one.
func (l *loader) placeFixture(t *table) {
	c := t.columns[0]
	if len(t.entities) == 0 {
		t.entities, c.data = []donburi.Entity{l.newEntity()}, nil
	}
	if t.fixture.IsAnchor() {
		l.root, c.data = t.entities[0], nil
		return
	}
	root := document.Root{Entity: storage.EntityText(t.entities[0]), Component: c.name}
	root.Type, root.At = t.fixture.Queue()
	if c.roots, c.inPlace = []document.Root{root}, []bool{true}; c.data == nil {
		c.data = []byte("[null]")
	}
}

// placeProgram gives each of the program's listeners the entity of a saved one that is like it, or else a new one.
// Saved ones that are left over are dropped.
func (l *loader) placeProgram() error {
	own, listeners := l.placeholders(), l.archive.Program
	waiting := map[placeholder][]int{} // by what they are, with their numbers and without
	for i, p := range own {
		for _, serial := range []uint64{p.Serial, 0} {
			key := placeholder{"", p.Component, p.Hears, serial}
			waiting[key] = append(waiting[key], i)
		}
	}
	matched := make([]bool, len(l.Listeners))
	for _, exactly := range []uint64{1, 0} {
		for i, saved := range l.Listeners {
			root, err := l.find(saved.Entity, saved.Component)
			if err != nil || root == nil || exactly == 1 && root.Omitted || !slices.ContainsFunc(listenerTypes, func(t reflect.Type) bool { return t == root.Type }) {
				return fmt.Errorf("it is damaged: the listener on the entity %.40q is not there", saved.Entity)
			}
			e, _ := storage.ParseEntity(saved.Entity)
			key := placeholder{"", saved.Component, saved.Hears, saved.Serial * exactly}
			for root.Omitted = true; !matched[i] && len(waiting[key]) > 0; waiting[key] = waiting[key][1:] {
				if listener := &listeners[waiting[key][0]]; listener.To == donburi.Null && l.hasTag(e, listener.Kind) {
					listener.To, root.At, matched[i] = e, listener.Value, true
				}
			}
			if !matched[i] && exactly == 0 {
				root.At = reflect.New(root.Type).UnsafePointer()
				reflect.NewAt(root.Type, root.At).Interface().(interface{ Stop() }).Stop() // for handles of it
				l.drop(e)
			}
		}
	}
	for i := range listeners {
		if listener := &listeners[i]; listener.To == donburi.Null {
			c, tag := listener.Kind.Types()
			listener.To = l.newEntity()
			l.tables = append(l.tables, &table{entities: []donburi.Entity{listener.To}, columns: []*column{
				{typ: c, roots: []document.Root{{At: listener.Value}}}, {typ: tag, roots: []document.Root{{At: tag.New()}}},
			}})
		}
	}
	return nil
}

var listenerTypes = []reflect.Type{components.Listener.Typ(), components.EventListener.Typ()}

func (l *loader) hasTag(e donburi.Entity, kind lifecycle.ArchivedKind) bool {
	_, tag := kind.Types()
	return slices.ContainsFunc(l.places[e.Id()].table.columns, func(c *column) bool { return c.typ == donburi.IComponentType(tag) })
}

// find returns a component of a saved entity, and nil if it is being ignored.
func (l *loader) find(entity, component string) (*document.Root, error) {
	e, err := storage.ParseEntity(entity)
	if err == nil && uint64(e.Id()) < uint64(len(l.places)) && l.places[e.Id()].table != nil {
		at := l.places[e.Id()]
		for _, c := range at.table.columns {
			if c.name == component && at.row < len(c.roots) && c.roots[at.row].Entity == entity {
				return &c.roots[at.row], nil
			}
		}
		if l.Program.Ignores(strings.TrimPrefix(component, busPrefix)) {
			return nil, nil
		}
	}
	return nil, fmt.Errorf("it refers to the %.40q of the entity %.40q, which is not there", component, entity)
}

// layout returns a table whose values have been read.
func (t *table) layout() (l storage.Layout) {
	if t.fixture != nil {
		return storage.Layout{Types: t.fixture.Types, Entities: t.entities, Values: cloneAll(t.fixture.Values)}
	}
	l.Values = make([][]unsafe.Pointer, len(t.columns))
	for _, c := range t.columns {
		l.Types = append(l.Types, c.typ)
	}
	for row, e := range t.entities {
		if e == donburi.Null {
			continue
		}
		l.Entities = append(l.Entities, e)
		for i, c := range t.columns {
			l.Values[i] = append(l.Values[i], c.roots[row].At)
		}
	}
	return l
}

// cloneAll copies the first of each list, which the world is about to reuse.
func cloneAll(lists [][]unsafe.Pointer) (copies [][]unsafe.Pointer) {
	for _, list := range lists {
		copies = append(copies, []unsafe.Pointer{list[0]})
	}
	return copies
}
