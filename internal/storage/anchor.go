package storage

import "github.com/yohamta/donburi"

// Anchor ties a T to each world that it is given, for as long as an entity of its own is there. The T is
// collected with its world. There must be only one Anchor for each T.
//
// Every call of toki begins by finding that value. A query would write to a map that all worlds share, and
// even reading a component takes three times as long as reading a layout. So the value is in the layout:
// each world has its own copy of the component type.
type Anchor[T any] struct {
	component *donburi.ComponentType[struct{}]
}

// anchorType is one world's copy of an Anchor's component type.
type anchorType[T any] struct {
	*donburi.ComponentType[struct{}]
	world donburi.WorldId // since a game can copy a layout to another world
	value *T
}

// NewAnchor returns an anchor whose component has this name.
func NewAnchor[T any](name string) Anchor[T] {
	return Anchor[T]{donburi.NewComponentType[struct{}]().SetName(name)}
}

// Find returns the value that is tied to w, or nil, and whether w ever had one.
func (Anchor[T]) Find(w donburi.World) (value *T, everHad bool) {
	own, present := findAnchorType[T](w)
	if !present {
		return nil, own != nil
	}
	return own.value, true
}

// Tie ties a value to a world that has none, and returns the entity whose removal unties it.
func (a Anchor[T]) Tie(w donburi.World, value *T) donburi.Entity {
	own, _ := findAnchorType[T](w)
	if own == nil {
		own = &anchorType[T]{ComponentType: a.component, world: w.Id()}
	}
	own.value = nil // the game's OnCreate hooks must not find the previous value
	e := w.Create(own)
	own.value = value
	DisownEntry(w, e)
	return e
}

// findAnchorType returns w's copy of the component type, or nil, and whether an entity has it.
func findAnchorType[T any](w donburi.World) (own *anchorType[T], present bool) {
	for _, archetype := range w.Archetypes() {
		types := archetype.ComponentTypes()
		if len(types) == 0 {
			continue
		}
		if found, ok := types[0].(*anchorType[T]); ok && found.world == w.Id() {
			own = found
			if archetype.Count() > 0 {
				return own, true
			}
		}
	}
	return own, false
}
