package storage

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// Layout is the entities that have one set of components.
type Layout struct {
	Types    []donburi.IComponentType
	Entities []donburi.Entity
	Values   [][]unsafe.Pointer // by type, and then by entity
}

// Contents lends a world's layouts, and the entities that it will create next, the last first.
// CheckPrivate and CheckWorld must have passed.
func Contents(w donburi.World) (layouts []Layout, free []donburi.Entity) {
	inside := insideOf(w)
	for i, a := range inside.archetypes {
		l := Layout{a.layout.types, a.entities, make([][]unsafe.Pointer, len(a.layout.types))}
		for j := 0; len(l.Entities) > 0 && j < len(l.Types); j++ {
			l.Values[j] = *inside.column(i, l.Types[j])
		}
		layouts = append(layouts, l)
	}
	return layouts, inside.destroyed
}

// IsBus reports whether l is that of the entity on which donburi keeps an event type.
func (l *Layout) IsBus() bool { return len(l.Types) >= 2 && l.Types[1] == private.busMark }

// IsAnchor reports whether l is that of an Anchor's entity.
func (l *Layout) IsAnchor() bool {
	if len(l.Types) == 0 {
		return false
	}
	_, is := l.Types[0].(interface{ anchor() })
	return is
}

func (*anchorType[T]) anchor() {}

// Queue returns the type and the address of the queue of a bus that has its entity.
func (l *Layout) Queue() (reflect.Type, unsafe.Pointer) {
	return reflect.SliceOf(l.Types[0].Typ()), unsafe.Pointer(&(*privateBusData[struct{}])(l.Values[0][0]).queue)
}

// EntityText returns an entity as its id and version, such as "12v3". Null is "".
func EntityText(e donburi.Entity) string {
	switch {
	case e == donburi.Null:
		return ""
	case e != entityOf(uint64(e.Id()), uint64(e.Version())):
		return strconv.FormatUint(uint64(e), 10) // no entity that is or was alive
	}
	return strconv.FormatUint(uint64(e.Id()), 10) + "v" + strconv.FormatUint(uint64(e.Version()), 10)
}

func entityOf(id, version uint64) donburi.Entity { return donburi.Entity(id<<32 | version).Ready() }

// ParseEntity is the reverse of EntityText.
func ParseEntity(text string) (donburi.Entity, error) {
	before, after, found := strings.Cut(text, "v")
	id, err := strconv.ParseUint(before, 10, 64)
	version, versionErr := strconv.ParseUint(after, 10, 24)
	switch {
	case text == "" || err == nil && !found:
		return donburi.Entity(id), nil
	case err != nil || versionErr != nil || id>>32 != 0:
		return donburi.Null, fmt.Errorf("%.40q is no entity", text)
	}
	return entityOf(id, version), nil
}

// Replacement is new contents for a world, which stays as it is until Apply.
type Replacement struct {
	world   donburi.World
	ids     uint32 // the last that is in use or free
	entries []*privateEntry
	known   int              // how many of those the world had
	shown   []donburi.Entity // by entries that the new contents hold
}

// NewReplacement begins contents that have each id up to a last one.
func NewReplacement(w donburi.World, ids uint32) *Replacement {
	r := &Replacement{world: w, ids: ids, known: len(insideOf(w).entries), entries: slices.Clip(insideOf(w).entries)}
	for id := uint32(len(r.entries)); id <= ids; id++ {
		r.entries = append(r.entries, &privateEntry{world: unsafe.Pointer(insideOf(w)), id: id, location: unsafe.Pointer(new(privateLocation))})
	}
	return r
}

// Entry returns the world's entry for the id of e, which will show e.
func (r *Replacement) Entry(e donburi.Entity) (*donburi.Entry, error) {
	if id := uint32(e.Id()); id == 0 || id > r.ids {
		return nil, fmt.Errorf("the entry of %s is not of this world", EntityText(e))
	}
	r.shown = append(r.shown, e)
	return (*donburi.Entry)(unsafe.Pointer(r.entries[e.Id()])), nil
}

// Apply gives the world these entities in place of its own, and runs no hook. The layouts must be distinct.
// free is in the order of Contents, and holds entities as they will be once they are created.
func (r *Replacement) Apply(layouts []Layout, free []donburi.Entity) {
	w := insideOf(r.world)
	later := w.entries[min(len(r.entries), len(w.entries)):] // a coroutine's deferred call may have created entities
	w.entries, w.entities.byID = append(r.entries, later...), w.entities.byID[:r.known]
	for _, entry := range w.entries[r.known:] {
		w.entities.byID = append(w.entities.byID, (*privateLocation)(entry.location))
	}
	w.nextEntityID, w.entities.alive = r.ids+1, 0
	for _, location := range w.entities.byID[1:] {
		location.valid = false
	}
	for i := range w.archetypes {
		w.emptyArchetype(i)
	}
	w.destroyed = w.destroyed[:0]
	for _, e := range free {
		e = donburi.Entity(uint64(e.Id())<<32 | uint64(e.Version()))
		w.destroyed = append(w.destroyed, e)
		w.entries[e.Id()].entity = e
	}
	for i := range layouts {
		r.fill(&layouts[i])
	}
	for _, e := range r.shown {
		w.entries[e.Id()].entity = e
	}
}

func (r *Replacement) fill(l *Layout) {
	w, accessor := insideOf(r.world), r.world.StorageAccessor()
	r.world.CreateMany(0, l.Types...)
	found := accessor.Index.Search(filter.Exact(l.Types))
	index := int(found.Next())
	w.archetypes[index].entities = append(w.archetypes[index].entities, l.Entities...)
	w.components.lastRow[index] = len(l.Entities) - 1
	w.entities.alive += len(l.Entities)
	for row, e := range l.Entities {
		w.restoreID(&idImage{e, uint32(e.Id()), int32(index), int32(row), true})
	}
	for i, c := range l.Types {
		accessor.Components.Storage(c) // makes it
		storage := w.components.byTypeID[c.Id()]
		for len(storage.byArchetype) <= index {
			storage.byArchetype = append(storage.byArchetype, nil)
		}
		storage.byArchetype[index] = append(storage.byArchetype[index], l.Values[i]...)
	}
}

// CanLive reports whether e has the form of an entity that is alive.
func CanLive(e donburi.Entity) bool { return e == entityOf(uint64(e.Id()), uint64(e.Version())) }

// HasID reports whether the id of e is in use or free in w.
func HasID(w donburi.World, e donburi.Entity) bool { return uint32(e.Id()) < insideOf(w).nextEntityID }

// CanBeLoaded reports whether a component type is one that any entity may have.
func CanBeLoaded(c donburi.IComponentType) bool { return c != private.busMark && c.Name() != "toki" }

// Subscribed reports whether a bus has subscribers.
func (l *Layout) Subscribed() bool {
	return len(l.Entities) > 0 && len((*privateBusData[struct{}])(l.Values[0][0]).subscribers) > 0
}
