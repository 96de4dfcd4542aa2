package storage

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Tag marks toki's own entities of one component type. It keeps them out of Scan, and gives them a layout
// that the game cannot be the first to make: donburi's Create panics on a layout that AddComponent or
// RemoveComponent made first.
type Tag struct {
	component *donburi.ComponentType[struct{}]
}

// NewTag returns a tag, which can serve any number of worlds.
func NewTag() Tag { return Tag{donburi.NewComponentType[struct{}]().SetName("toki.Spawned")} }

// ReserveLayout gives the layout of a component type with this tag its place among w's, and makes no entity.
func (t Tag) ReserveLayout(w donburi.World, component donburi.IComponentType) {
	w.CreateMany(0, component, t.typeIn(w))
}

// tagType is one world's copy of a Tag's component type.
type tagType struct {
	*donburi.ComponentType[struct{}]
	world  donburi.WorldId // since a game can copy a layout to another world
	search shortSearch
}

// typeIn returns w's copy, which is new unless one of its layouts has it.
func (t Tag) typeIn(w donburi.World) *tagType {
	for _, archetype := range w.Archetypes() {
		for _, c := range archetype.ComponentTypes() {
			if own, ok := c.(*tagType); ok && own.ComponentType == t.component && own.world == w.Id() {
				return own
			}
		}
	}
	return &tagType{ComponentType: t.component, world: w.Id()}
}

// isIn reports whether a layout has this tag, from any world.
func (t *tagType) isIn(layout []donburi.IComponentType) bool {
	return slices.ContainsFunc(layout, func(c donburi.IComponentType) bool { return c.Id() == t.Id() })
}

var nothing struct{}

// New is called by donburi's Create when it has found the layout, and before it runs any hook. It gives
// every entity the same empty value, where donburi's own tags make each by reflection.
func (t *tagType) New() unsafe.Pointer {
	t.search.end()
	return unsafe.Pointer(&nothing)
}
