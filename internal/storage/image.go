package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// Image is a donburi world as it once was: which entities there are, where, and which will come next.
// The values of their components are in a [memory.Snapshot] that the caller keeps beside it.
//
// Restoring never shortens the world's lists of archetypes, locations and entries. Queries remember
// archetypes by index, games hold entries, and World.Valid panics on an id that has no location. What
// was added since is emptied or marked invalid instead, and donburi reuses it as it would make it.
// That is also why images can be restored in any order, and why no query needs to be told.
type Image struct {
	world *privateWorld

	alive      int
	nextID     uint32
	ids        []idImage // those that are in use or destroyed, but for those of static entities
	destroyed  []donburi.Entity
	archetypes []*archetypeImage

	// A replay registers again the hooks that were registered since, so they go back too.
	createHooks, removeHooks []func(donburi.World, donburi.Entity)
}

// idImage is the location and the entry of an id. Those of a removed entity can still be read through its entry.
type idImage struct {
	entity         donburi.Entity
	id             uint32
	archetype, row int32
	valid          bool
}

type archetypeImage struct {
	static   bool // its lists never change, and may be other images' too
	entities []donburi.Entity
	columns  []columnImage // by name, since a layout's own order depends on how it was first reached

	// donburi treats a missing last row differently from -1.
	lastRow    int
	hasLastRow bool
}

type columnImage struct {
	component donburi.IComponentType
	name      string
	valueType reflect.Type
	values    memory.Group
	pointers  []unsafe.Pointer // to the values if those are left out, and otherwise nil
	needed    bool             // see Selection
}

// AddImageRules adds to r what saving and summing need to know of donburi's own types.
func AddImageRules(r *memory.Rules) {
	memory.Keep[donburi.Query](r) // a cache, by the ids of worlds
	memory.SumWith(r, func(h *memory.Hash, entry **donburi.Entry) {
		if *entry == nil {
			h.Word(0)
			return
		}
		h.Word(uint64((*entry).Id())) // which never changes, and is never 0
	})
}

// NewImage returns an image of w that is yet to be saved. CheckPrivate and CheckWorld must have passed.
func NewImage(w donburi.World) *Image { return &Image{world: insideOf(w)} }

// Ready returns an error if the world cannot be saved or restored right now. It changes nothing.
// Call it before Save and Restore, which cannot fail.
func (im *Image) Ready() error {
	for _, a := range im.world.archetypes {
		if !a.lock.TryLock() {
			return errors.New("an entity is being created; do it outside OnCreate hooks")
		}
		a.lock.Unlock()
	}
	for i, a := range im.world.archetypes {
		if len(a.entities) == 0 || !a.isBus() {
			continue
		}
		for _, mark := range *im.world.column(i, private.busMark) {
			if mark == nil || (*privateBusMark)(mark).process == nil {
				return fmt.Errorf("an entity has the components of the event bus of %s, but is not one; remove it", a.layout.types[0].Typ())
			}
		}
	}
	return nil
}

// Selection says which values of components an image leaves out. It keeps the pointers to them.
type Selection struct {
	Excluded map[donburi.IComponentType]bool
	Static   map[donburi.IComponentType]bool // of an entity with one of these, all values are left out...
	Needed   func(reflect.Type) bool         // ...but for those of such a type
}

// Save records the world, and adds its components to the save that s has begun. The lists of static entities are
// shared with recent, another image of the world, if they are as they were then.
func (im *Image) Save(s *memory.Snapshot, selection *Selection, recent *Image) {
	w := im.world
	im.alive, im.nextID = w.entities.alive, w.nextEntityID
	im.destroyed = append(im.destroyed[:0], w.destroyed...)
	im.createHooks = overwritten(im.createHooks, w.createCallbacks)
	im.removeHooks = overwritten(im.removeHooks, w.removeCallbacks)
	im.ids = im.ids[:0]
	im.saveIDs(w.destroyed)
	for _, a := range w.archetypes[len(im.archetypes):] {
		im.archetypes = append(im.archetypes, newArchetypeImage(a, selection))
	}
	for i, saved := range im.archetypes {
		live, like := w.archetypes[i], saved
		if recent != nil && i < len(recent.archetypes) && recent.archetypes[i].static {
			like = recent.archetypes[i]
		}
		if static := slices.ContainsFunc(live.layout.types, func(c donburi.IComponentType) bool { return selection.Static[c] }); static != saved.static {
			*saved = *newArchetypeImage(live, selection)
			saved.static = static
		}
		saved.lastRow, saved.hasLastRow = w.components.lastRow[i]
		if saved.static {
			saved.entities = sharedCopy(like.entities, live.entities)
		} else {
			saved.entities = append(saved.entities[:0], live.entities...)
			im.saveIDs(live.entities)
		}
		for j := range saved.columns {
			c, pointers := &saved.columns[j], []unsafe.Pointer(nil)
			if len(saved.entities) > 0 {
				pointers = *w.column(i, c.component)
			}
			c.values.Open(s, c.valueType)
			if selection.Excluded[c.component] || saved.static && !c.needed {
				c.pointers = sharedCopy(like.columns[j].pointers, pointers)
			} else {
				c.values.AddAll(pointers)
				c.pointers = nil
			}
		}
	}
}

// sharedCopy returns a copy of live that never changes. That is old, if it is one.
func sharedCopy[T donburi.Entity | unsafe.Pointer](old, live []T) []T {
	if len(old) == len(live) && bytes.Equal(bytesOf(old), bytesOf(live)) {
		return old
	}
	return slices.Clone(live)
}

func (im *Image) saveIDs(entities []donburi.Entity) {
	locations, entries, n := im.world.entities.byID, im.world.entries, len(im.ids)
	im.ids = slices.Grow(im.ids, len(entities))[:n+len(entities)]
	for i, e := range entities {
		saved, location := &im.ids[n+i], locations[e.Id()]
		saved.id, saved.entity = uint32(e.Id()), entries[e.Id()].entity
		saved.archetype, saved.row, saved.valid = int32(location.archetype), int32(location.row), location.valid
	}
}

func newArchetypeImage(a *privateArchetype, selection *Selection) *archetypeImage {
	columns := make([]columnImage, len(a.layout.types))
	for i, c := range a.layout.types {
		columns[i] = columnImage{component: c, name: a.componentName(i), valueType: a.valueType(i), needed: selection.Needed(a.valueType(i))}
		columns[i].values.Name = columns[i].name
	}
	slices.SortFunc(columns, func(a, b columnImage) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.component.Id(), b.component.Id()))
	})
	return &archetypeImage{columns: columns}
}

// Restore puts the entities back, with the pointers to their components, and runs no hook.
// Restoring the snapshot puts the values back.
func (im *Image) Restore() {
	w := im.world
	im.restoreIDs()
	w.entities.alive = im.alive
	w.destroyed = append(w.destroyed[:0], im.destroyed...)
	w.createCallbacks = overwritten(w.createCallbacks, im.createHooks)
	w.removeCallbacks = overwritten(w.removeCallbacks, im.removeHooks)
	for i, saved := range im.archetypes {
		saved.restore(w, i)
	}
	for i := len(im.archetypes); i < len(w.archetypes); i++ {
		w.emptyArchetype(i)
	}
}

func (im *Image) restoreIDs() {
	w := im.world
	for i := range im.ids {
		w.restoreID(&im.ids[i])
	}
	for id := im.nextID; id < w.nextEntityID; id++ {
		w.entities.byID[id].valid = false
	}
	w.nextEntityID = im.nextID
}

func (w *privateWorld) restoreID(saved *idImage) {
	w.entries[saved.id].entity = saved.entity
	*w.entities.byID[saved.id] = privateLocation{int(saved.archetype), int(saved.row), saved.valid}
}

func (saved *archetypeImage) restore(w *privateWorld, index int) {
	a := w.archetypes[index]
	if saved.static && !bytes.Equal(bytesOf(a.entities), bytesOf(saved.entities)) {
		for row, e := range saved.entities {
			w.restoreID(&idImage{e, uint32(e.Id()), int32(index), int32(row), true})
		}
	}
	a.entities = append(a.entities[:0], saved.entities...)
	if saved.hasLastRow {
		w.components.lastRow[index] = saved.lastRow
	} else {
		delete(w.components.lastRow, index)
	}
	for i := range saved.columns {
		c := &saved.columns[i]
		pointers := w.column(index, c.component)
		if pointers != nil {
			*pointers = append(overwritten(*pointers, c.values.Pointers()), c.pointers...)
		}
	}
}

// emptyArchetype leaves an archetype as donburi makes it.
func (w *privateWorld) emptyArchetype(index int) {
	a := w.archetypes[index]
	a.entities = a.entities[:0]
	delete(w.components.lastRow, index)
	for _, c := range a.layout.types {
		pointers := w.column(index, c)
		if pointers != nil {
			*pointers = overwritten(*pointers, nil)
		}
	}
}

// overwritten returns list with new contents, in the same memory if they fit, and with no old ones left behind.
func overwritten[T any](list, contents []T) []T {
	if len(list) > len(contents) {
		clear(list[len(contents):])
	}
	return append(list[:0], contents...)
}
