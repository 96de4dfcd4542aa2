package storage

import (
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// MakeLayout gives a layout its place in the order of queries, without using an id or running a hook.
func MakeLayout(w donburi.World, types []donburi.IComponentType) {
	w.CreateMany(0, types...)
	world, err := openPrivate(w)
	if err != nil {
		return // no image of this world can be made, and NewImage says why
	}
	// donburi miscounts the rows of an archetype whose first entity comes by AddComponent or
	// RemoveComponent, and a later Create panics. Starting the count here spares this layout that.
	found := w.StorageAccessor().Index.Search(filter.Exact(types))
	index := int(found.Next())
	world.components.lastRow[index] = len(world.archetypes[index].entities) - 1
}

// NewLayout describes, for a message, an archetype that an image lacks.
type NewLayout struct {
	Name  string // the components in braces, or the event's type
	IsBus bool
}

// FirstLayoutSince returns the first archetype that the world has made since the image was saved.
func (im *Image) FirstLayoutSince() (layout NewLayout, found bool) {
	if len(im.world.archetypes) == len(im.archetypes) {
		return NewLayout{}, false
	}
	a := im.world.archetypes[len(im.archetypes)]
	if a.isBus() {
		return NewLayout{a.layout.types[0].Typ().String(), true}, true
	}
	return NewLayout{Name: a.describe()}, true
}

func (a *privateArchetype) describe() string {
	names := make([]string, len(a.layout.types))
	for i := range names {
		names[i] = a.componentName(i)
	}
	return "{" + strings.Join(names, ", ") + "}"
}

func (a *privateArchetype) componentName(i int) string {
	c := a.layout.types[i]
	switch {
	case i == 0 && a.isBus():
		return "events of " + c.Typ().String()
	case c.Name() == "":
		return c.Typ().String()
	}
	return c.Name()
}
