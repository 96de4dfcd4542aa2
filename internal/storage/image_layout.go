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

// LayoutsSince describes the archetypes that the world has made since the image was saved: the layouts by their
// components in braces, and the event buses by the type of their events.
func (im *Image) LayoutsSince() (layouts, buses []string) {
	for _, a := range im.world.archetypes[len(im.archetypes):] {
		if a.isBus() {
			buses = append(buses, a.layout.types[0].Typ().String())
		} else {
			layouts = append(layouts, a.describe())
		}
	}
	return layouts, buses
}

func (a *privateArchetype) describe() string {
	names := make([]string, len(a.layout.types))
	for i := range names {
		names[i] = a.componentName(i)
	}
	return "{" + strings.Join(names, ", ") + "}"
}

func (a *privateArchetype) componentName(i int) string {
	if i == 0 && a.isBus() {
		return "events of " + a.layout.types[0].Typ().String()
	}
	return NameOf(a.layout.types[i])
}
