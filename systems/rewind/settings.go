package rewind

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"weak"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Exclude leaves the values of these types out of the world's checkpoints and sums from now on:
// sprites, sounds. Which entities have such a component still goes back, and so does its pointer,
// so a value that should outlast a restore is changed in place or with SetValue, not with Set.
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
		s.excluded[t] = true
	}
}

// Follow says that what a *T points to is state too, in the world's checkpoints from now on. It is written
// back in place, so the pointer stays good. Cycles are fine.
func Follow[T any](w donburi.World) {
	memory.Follow[T](&settingsOf(w).rules)
}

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
	rules    memory.Rules
	excluded map[donburi.IComponentType]bool
}

// newSettings is where the types of donburi and toki get their rules.
func newSettings() *settings {
	s := &settings{excluded: map[donburi.IComponentType]bool{}}
	storage.AddImageRules(&s.rules)
	addTokiRules(&s.rules)
	return s
}

// settingsByWorld has a *settings for the weak.Pointer[byte] of each world, until the world is collected.
var settingsByWorld sync.Map

// settingsOf returns a world's settings. Nothing else knows where they are kept.
func settingsOf(w donburi.World) *settings {
	err := storage.CheckWorld(w)
	if err != nil {
		panic(err)
	}
	address := (*byte)(reflect.ValueOf(w).UnsafePointer())
	key := weak.Make(address)
	found, ok := settingsByWorld.Load(key)
	if !ok {
		found = newSettings()
		settingsByWorld.Store(key, found)
		runtime.AddCleanup(address, settingsByWorld.Delete, any(key))
	}
	return found.(*settings)
}
