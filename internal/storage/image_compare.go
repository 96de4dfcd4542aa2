package storage

import (
	"fmt"
	"slices"

	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// Sum adds the image to h, which must be a hash of the snapshot that it was saved with.
// An archetype without entities adds nothing: one peer may have made it in a frame that was undone.
func (im *Image) Sum(h *memory.Hash) {
	h.Word(uint64(im.nextID))
	sumEntities(h, im.destroyed)
	var buffer [64]*columnImage
	inUse := im.componentsInUse(buffer[:0])
	for _, a := range im.archetypes {
		if len(a.entities) == 0 {
			continue
		}
		sumEntities(h, a.entities)
		h.Word(uint64(len(a.columns)))
		for i := range a.columns {
			c := &a.columns[i]
			h.Text(c.name)
			h.Word(c.rankAmong(inUse))
			h.Group(&c.values)
		}
	}
}

func sumEntities(h *memory.Hash, entities []donburi.Entity) {
	h.Word(uint64(len(entities)))
	for _, e := range entities {
		h.Word(uint64(e))
	}
}

// componentsInUse appends a column for each component type that some entity has.
func (im *Image) componentsInUse(list []*columnImage) []*columnImage {
	for _, a := range im.archetypes {
		if len(a.entities) == 0 {
			continue
		}
		for i := range a.columns {
			c := &a.columns[i]
			if !slices.ContainsFunc(list, func(other *columnImage) bool { return other.component == c.component }) {
				list = append(list, c)
			}
		}
	}
	return list
}

// rankAmong tells apart component types of one name, such as unnamed tags, by the order in which they were
// declared. Their ids would not do: a program that declares more types, as a client does, has other ids.
func (c *columnImage) rankAmong(inUse []*columnImage) (rank uint64) {
	for _, other := range inUse {
		if other.name == c.name && other.component.Id() < c.component.Id() {
			rank++
		}
	}
	return rank
}

// Mismatch is the first thing in which two images differ.
type Mismatch struct {
	What          string // such as "entity 3's Health.Points"
	First, Second string
}

// String words the mismatch as that of a frame and its replay.
func (m *Mismatch) String() string {
	return fmt.Sprintf("%s was %s, but %s when played again", m.What, m.First, m.Second)
}

// CompareEntities returns the first difference from another image of the same world, leaving
// aside the values of components, or nil.
func (im *Image) CompareEntities(other *Image) *Mismatch {
	last := max(im.nextID, other.nextID)
	firsts, seconds := im.occupants(last), other.occupants(last)
	for id := range firsts {
		if firsts[id] != seconds[id] {
			return &Mismatch{fmt.Sprint("entity ", id), im.describe(firsts[id]), other.describe(seconds[id])}
		}
	}
	for i := range min(len(im.archetypes), len(other.archetypes)) {
		for row, first := range im.archetypes[i].entities {
			second := other.archetypes[i].entities[row]
			if first != second {
				what := fmt.Sprintf("place %d in the query order of %s", row, im.world.archetypes[i].describe())
				return &Mismatch{what, fmt.Sprint("entity ", first.Id()), fmt.Sprint("entity ", second.Id())}
			}
		}
	}
	for n := range max(len(im.destroyed), len(other.destroyed)) + 1 {
		first, second := im.futureEntity(n), other.futureEntity(n)
		if first != second {
			return &Mismatch{fmt.Sprintf("the entity to be created after %d others", n), first, second}
		}
	}
	return nil
}

// occupant is the entity that has an id, and its archetype. It is zero if there is none.
type occupant struct {
	entity    donburi.Entity
	archetype int32
}

func (im *Image) occupants(ids uint32) []occupant {
	byID := make([]occupant, ids)
	for i, a := range im.archetypes {
		for _, e := range a.entities {
			byID[e.Id()] = occupant{e, int32(i)}
		}
	}
	return byID
}

func (im *Image) describe(o occupant) string {
	if o.entity == donburi.Null {
		return "absent"
	}
	return fmt.Sprintf("version %d with %s", o.entity.Version(), im.world.archetypes[o.archetype].describe())
}

// futureEntity describes the entity that would be created after n others, if none were removed.
func (im *Image) futureEntity(n int) string {
	if n >= len(im.destroyed) {
		return fmt.Sprintf("id %d, version 0", int(im.nextID)+n-len(im.destroyed))
	}
	e := im.destroyed[len(im.destroyed)-1-n]
	return fmt.Sprintf("id %d, version %d", e.Id(), e.Version())
}

// CompareValues returns the first component that differs from another image, or nil. CompareEntities
// must have found no difference, and values must compare the snapshots of im and other, in that order.
func (im *Image) CompareValues(other *Image, values *memory.Comparer) *Mismatch {
	for i := range min(len(im.archetypes), len(other.archetypes)) {
		first, second := im.archetypes[i], other.archetypes[i]
		for row, entity := range first.entities {
			for j := range first.columns {
				if first.columns[j].pointers != nil {
					continue
				}
				d := values.Root(&first.columns[j].values, &second.columns[j].values, row)
				if d != nil {
					return &Mismatch{fmt.Sprintf("entity %d's %s%s", entity.Id(), first.columns[j].name, d.Path), d.First, d.Second}
				}
			}
		}
	}
	return nil
}
