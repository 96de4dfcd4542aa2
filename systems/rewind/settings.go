package rewind

import (
	"fmt"
	"reflect"
	"weak"

	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/worldfile"
	"github.com/yohamta/donburi"
)

// Exclude leaves the values of these types out of the world's checkpoints and sums from now on:
// sprites, sounds. Which entities have such a component still goes back, and so does its pointer,
// so a value that should outlast a restore is changed in place or with SetValue, not with Set.
// A value that another component points to goes back all the same, unless its type is given to [Share].
// It panics on one of toki's own components, or a type that has one as a field.
func Exclude(w donburi.World, types ...donburi.IComponentType) {
	mustBeTypes("Exclude", types)
	for _, t := range types {
		if found := storage.FindFields(t.Typ(), t.Name(), lifecycle.IsComponent); found != nil {
			panic(fmt.Errorf("toki: rewind.Exclude was given %s, which must go back with its clock; exclude only the game's own types, and keep toki's in another component", found[0].Path))
		}
	}
	s := settingsOf(w)
	for _, t := range types {
		s.selection.Excluded[t] = true
	}
}

// Static leaves out of the world's checkpoints and sums, from now on, all the values of the entities that have
// any of these types: the walls of a large level. Which such entities there are still goes back. So does a
// component that has one of toki's in it, even a cooldown, and whatever another entity's component points to.
func Static(w donburi.World, types ...donburi.IComponentType) {
	mustBeTypes("Static", types)
	for _, t := range types {
		settingsOf(w).selection.Static[t] = true
	}
}

// Share says that what a *T points to is not state, in the world's checkpoints from now on: an asset, a connection.
// The pointer itself goes back. Share[*T] is the same, and if T is an interface, every pointer that implements it is shared.
//
// These are shared without being asked: Ebitengine's images, shaders and players, but not its plain data, such as a
// GeoM or options; fonts; donburi's worlds, entries, queries and types; checkpoints and histories; and the standard
// library's files, connections, loggers, zones, contexts and errors.
func Share[T any](w donburi.World) { memory.Share(&settingsOf(w).rules, reflect.TypeFor[T]()) }

// Follow says that what a *T points to is state, though T has a lock, an atomic or a channel, or is shared by
// default. No other goroutine may be using it while a checkpoint is taken or restored. T is as for [Share].
func Follow[T any](w donburi.World) { memory.Follow[T](&settingsOf(w).rules) }

func mustBeTypes(caller string, types []donburi.IComponentType) {
	for i, t := range types {
		v := reflect.ValueOf(t)
		if t == nil || v.Kind() == reflect.Pointer && v.IsNil() {
			panic(fmt.Errorf("toki: component type %d given to rewind.%s is nil; make it with donburi.NewComponentType first", i+1, caller))
		}
	}
}

// settings say what a world's checkpoints hold. They are not state: no restore changes them.
type settings struct {
	rules     memory.Rules
	selection storage.Selection
	hasPeers  bool                   // DeclareLayout has been called
	workshop  weak.Pointer[workshop] // weak, so that it goes with the last checkpoint
	names     *document.Program      // see program
	events    []center.Declared
}

// newSettings is where the types of donburi and toki get their rules.
func newSettings() *settings {
	s := &settings{rules: memory.Rules{Foreign: isForeign}, selection: storage.Selection{
		Excluded: map[donburi.IComponentType]bool{},
		Static:   map[donburi.IComponentType]bool{},
		Needed:   func(t reflect.Type) bool { return storage.FindFields(t, "", lifecycle.IsTimed) != nil },
	}}
	storage.AddImageRules(&s.rules)
	addTokiRules(&s.rules)
	worldfile.AddSums(&s.rules)
	return s
}

// settingsOf returns a world's settings. The world keeps them, since a named function may lead back to it.
func settingsOf(w donburi.World) *settings {
	err := storage.CheckWorld(w)
	if err != nil {
		panic(err)
	}
	return storage.Attached(w, newSettings)
}

func (s *settings) program() *document.Program {
	if s.names == nil {
		s.names = worldfile.NewProgram()
	}
	return s.names
}
