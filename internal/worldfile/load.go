package worldfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/text"
	"github.com/yohamta/donburi"
)

// envelope is a save, with its values still to be read.
type envelope struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// The decoder passes over what does not fit, so a save with too many takes no memory for them.
	LayoutArray [mostLayouts + 1]*savedEntities `json:"layouts"`
	Layouts     []*savedEntities                `json:"-"`
	Free        []entity                        `json:"free"`
	Listeners   []placeholder                   `json:"program"`
	Time        map[string]json.RawMessage      `json:"time"`
	Objects     json.RawMessage                 `json:"objects"`
	SavedAt     time.Time                       `json:"savedAt"`
	FrameBegan  time.Duration                   `json:"frameBegan"`
	FrameLength time.Duration                   `json:"frameLength"`
	SetBackFrom time.Time                       `json:"setBackFrom"`
	SetBackBy   time.Duration                   `json:"setBackBy"`
}

type savedEntities struct {
	Entities   []entity                   `json:"entities"`
	Components map[string]json.RawMessage `json:"components"`
}

// UnmarshalJSON refuses what is too short to be one, so that a list of them takes memory in step with its size.
func (p *placeholder) UnmarshalJSON(data []byte) error {
	type fields placeholder
	if len(data) < len(`{"entity":"1v0","component":""}`) {
		return errors.New("it is damaged: a listener has no entity")
	}
	return json.Unmarshal(data, (*fields)(p))
}

type entity donburi.Entity

func (e *entity) UnmarshalText(text []byte) error {
	parsed, err := storage.ParseEntity(string(text))
	*e = entity(parsed)
	return err
}

// loader reads all of a save into memory of its own, and only then changes the world.
type loader struct {
	*file
	envelope
	tables []*table     // the save's layouts, as this game has their components
	places []savedPlace // by id
	before []savedPlace // likewise, in the world
	ids    uint32       // the last
	unused []donburi.Entity
	root   donburi.Entity // toki's own entity
	saved  lifecycle.SavedWorld

	overwrites []overwrite
}

// overwrite is a loaded value that is to take the memory of the world's.
type overwrite struct {
	typ      reflect.Type
	to, from unsafe.Pointer
}

// Load makes a world the one that was saved. After an error it is unchanged.
func Load(w donburi.World, data []byte, settings Settings) (err error) {
	l := new(loader)
	if err = l.decode(data); err != nil {
		return err
	}
	if l.file, err = open(w, settings); err != nil {
		return err
	}
	for _, step := range []func() error{l.checkIDs, l.findTypes, func() error { return l.begin(len(data)) }, l.readTime, l.readValues} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, o := range l.overwrites {
		l.reader.KeepUnsaved(o.typ, o.from, o.to)
	}
	l.archive.Commit(&l.saved, l.writeBack)
	if l.center != nil {
		l.center.LoadFlags(&l.saved)
	}
	return nil
}

func (e *envelope) decode(data []byte) error {
	if len(data) > mostBytes {
		return tooLarge(len(data))
	}
	data, err := text.UTF8(data)
	if err != nil {
		return err
	}
	switch err := json.Unmarshal(data, e); {
	case e.Format == format && e.Version > version:
		return fmt.Errorf("it is of version %d, and this release reads up to %d; update the game", e.Version, version)
	case err != nil:
		return text.Explain(data, err)
	case e.Format != format || e.Version < 1:
		return errors.New("it is not a world that rewind.Save wrote")
	case e.LayoutArray[mostLayouts] != nil:
		return fmt.Errorf("it has more than the limit of %d layouts", mostLayouts)
	}
	e.Layouts = slices.DeleteFunc(e.LayoutArray[:], func(l *savedEntities) bool { return l == nil })
	if e.Objects == nil {
		return errors.New(`it is damaged: it has no "objects"`)
	}
	return nil
}

// begin gives each entity its id, and each value its address.
func (l *loader) begin(size int) (err error) {
	var types []donburi.IComponentType
	for _, t := range l.tables {
		for _, c := range t.columns {
			types = append(types, c.typ)
		}
	}
	if l.reader, err = l.codec.NewReader(l.knownTypes(types), l.Objects, size); err != nil {
		return fmt.Errorf("it is damaged: its objects: %w", err)
	}
	l.reader.Find = l.find
	if err := cmp.Or(l.placeValues(), l.placeProgram()); err != nil {
		return err
	}
	l.replacement = storage.NewReplacement(l.world, l.ids)
	return nil
}

func (l *loader) readTime() error {
	a := l.archive
	sections := maps.Clone(l.Time)
	clocks := []lifecycle.SavedClock{{Speed: clock.Progress{Scale: 1}}, {ID: clock.Unscaled, Speed: clock.Progress{Scale: 1}}, {ID: clock.Wall}}
	clocks[clock.Unscaled].Time.Under = clock.Unscaled
	l.saved = lifecycle.SavedWorld{FixedRate: 60, NextClock: clock.BuiltIn} // for a save of a game that did not use toki
	read := func(root document.Root) error {
		data := sections[root.Component]
		if delete(sections, root.Component); data == nil {
			return nil
		}
		return l.reader.Read(data, root)
	}
	if a.World != nil {
		if err := read(document.Root{Component: clocksSection, Type: reflect.TypeOf(clocks), At: unsafe.Pointer(&clocks)}); err != nil {
			return err
		}
		date := clock.Date{Time: l.SavedAt, Back: clock.Setback{From: l.SetBackFrom, By: max(l.SetBackBy, 0)}}
		if err := a.LoadClocks(clocks, clock.SavedWall{Date: date, Since: l.FrameBegan, Length: l.FrameLength}); err != nil {
			return fmt.Errorf("it is damaged: %w", err)
		}
		if err := read(document.Root{Component: worldSection, Type: reflect.TypeOf(l.saved), At: unsafe.Pointer(&l.saved)}); err != nil {
			return err
		}
	}
	for _, k := range a.Kinds {
		root, _ := k.List(false)
		if err := read(root); err != nil {
			return err
		}
	}
	if len(sections) > 0 {
		return fmt.Errorf("it has toki's %.40q, which this world has not; call systems.Setup before Load", slices.Min(slices.Collect(maps.Keys(sections))))
	}
	return nil
}

func (l *loader) readValues() error {
	for _, t := range l.tables {
		for _, c := range t.columns {
			if c.data == nil {
				continue
			}
			if err := l.reader.Column(c.data, c.roots, func(row int) unsafe.Pointer { return l.memoryFor(c, row) }); err != nil {
				return err
			}
		}
	}
	if l.archive.World == nil {
		return l.reader.Finish()
	}
	if err := cmp.Or(l.reader.Finish(), l.archive.Check(&l.saved)); err != nil {
		return err
	}
	for _, k := range l.archive.Kinds {
		if err := k.Take(); err != nil {
			return fmt.Errorf("its %s: %w", k.Name(), err)
		}
	}
	return nil
}

// memoryFor returns where to read a value: in its own memory if that is new, and otherwise in a stand-in.
func (l *loader) memoryFor(c *column, row int) unsafe.Pointer {
	root := &c.roots[row]
	if !c.inPlace[row] {
		return root.At
	}
	from := reflect.New(root.Type).UnsafePointer()
	if root.Type == c.typ.Typ() { // and not a bus's queue
		from = c.typ.New()
	}
	l.overwrites = append(l.overwrites, overwrite{root.Type, root.At, from})
	return from
}

func (l *loader) writeBack() (root donburi.Entity) {
	for _, o := range l.overwrites {
		reflect.NewAt(o.typ, o.to).Elem().Set(reflect.NewAt(o.typ, o.from).Elem())
	}
	var layouts []storage.Layout
	for _, t := range l.tables {
		layouts = append(layouts, t.layout())
	}
	l.replacement.Apply(layouts, l.unused)
	return l.root
}
