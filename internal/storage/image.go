package storage

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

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
	ids        []idImage // from id 1 up to the next new id
	destroyed  []donburi.Entity
	archetypes []*archetypeImage

	// A replay registers again the hooks that were registered since, so they go back too.
	createHooks, removeHooks []func(donburi.World, donburi.Entity)
}

// idImage is the location and the entry of an id. Those of a removed entity can still be read through its entry.
type idImage struct {
	entity         donburi.Entity
	archetype, row int32
	valid          bool
}

type archetypeImage struct {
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

// NewImage returns an image of w that is yet to be saved.
func NewImage(w donburi.World) (*Image, error) {
	world, err := openPrivate(w)
	if err != nil {
		return nil, err
	}
	return &Image{world: world}, nil
}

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

// Save records the world, and adds its components to the save that s has begun. Of the excluded
// types it keeps the pointers but not the values.
func (im *Image) Save(s *memory.Snapshot, excluded map[donburi.IComponentType]bool) {
	w := im.world
	im.alive = w.entities.alive
	im.destroyed = append(im.destroyed[:0], w.destroyed...)
	im.createHooks = overwritten(im.createHooks, w.createCallbacks)
	im.removeHooks = overwritten(im.removeHooks, w.removeCallbacks)
	im.saveIDs()
	for _, a := range w.archetypes[len(im.archetypes):] {
		im.archetypes = append(im.archetypes, newArchetypeImage(a))
	}
	for i, saved := range im.archetypes {
		saved.entities = append(saved.entities[:0], w.archetypes[i].entities...)
		saved.lastRow, saved.hasLastRow = w.components.lastRow[i]
		for j := range saved.columns {
			c := &saved.columns[j]
			if excluded[c.component] {
				c.values.Open(s, reflect.TypeFor[struct{}]())
			} else {
				c.values.Open(s, c.valueType)
			}
			if len(saved.entities) > 0 {
				c.values.AddAll(*w.column(i, c.component))
			}
		}
	}
}

func (im *Image) saveIDs() {
	n := int(im.world.nextEntityID) - 1
	im.ids = slices.Grow(im.ids[:0], n)[:n]
	ids := im.ids
	locations := im.world.entities.byID[1 : n+1]
	entries := im.world.entries[1 : n+1]
	for i := range ids {
		id, location := &ids[i], locations[i]
		id.entity = entries[i].entity
		id.archetype = int32(location.archetype)
		id.row = int32(location.row)
		id.valid = location.valid
	}
}

func newArchetypeImage(a *privateArchetype) *archetypeImage {
	columns := make([]columnImage, len(a.layout.types))
	for i, c := range a.layout.types {
		columns[i] = columnImage{component: c, name: a.componentName(i), valueType: a.valueType(i)}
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
	w, ids := im.world, im.ids
	next := len(ids) + 1
	locations := w.entities.byID[1:next]
	entries := w.entries[1:next]
	for i := range ids {
		id, location := &ids[i], locations[i]
		entries[i].entity = id.entity
		location.archetype = int(id.archetype)
		location.row = int(id.row)
		location.valid = id.valid
	}
	for id := next; id < int(w.nextEntityID); id++ {
		w.entities.byID[id].valid = false
	}
	w.nextEntityID = uint32(next)
}

func (saved *archetypeImage) restore(w *privateWorld, index int) {
	a := w.archetypes[index]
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
			*pointers = overwritten(*pointers, c.values.Pointers())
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
