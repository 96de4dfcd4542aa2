package rewind

import (
	"cmp"
	"fmt"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/worldfile"
	"github.com/yohamta/donburi"
)

// Save returns a whole world as JSON: its entities and their values, and all of toki's time. It changes nothing, and
// equal worlds give equal bytes. Call it where [Take] could be called.
//
// It is exact, or it is refused. The error lists each place that cannot be saved, and what to do: a function or a
// shared pointer needs a [Name], a type in an interface needs [Register], a tween's variable must be in the world or have a
// name, and each component type needs a name of its own. A live coroutine cannot be saved.
//
// What is [Static] is saved. What is excluded or tagged toki:"-" is not. Nor are listeners without an owner, subscribers
// and hooks, which belong to the program. A field that is tagged toki:"name" is stored under that name. No marshaler is
// used, and a time.Time keeps its offset but not the rules of its zone.
func Save(w donburi.World) ([]byte, error) {
	if err := cmp.Or(storage.CheckPrivate(), storage.CheckWorld(w)); err != nil {
		return nil, err
	}
	data, err := worldfile.Save(w, fileSettings(w))
	if err != nil {
		return nil, fmt.Errorf("toki: cannot save the world: %w", err)
	}
	return data, nil
}

// Load makes a world the one that [Save] wrote, with the same entities and the same future. Set the world up first,
// as for a new game. After an error it is unchanged.
//
// Like [Checkpoint.Restore], it runs no hook or subscriber, and writes a value in place if the world has that entity
// and component already. Look entities up afterwards. The Wall clock is charged the time since the save.
//
// A field that the save has not keeps its default. A field, component or event type that the game no longer has is an
// error, unless it is given to [Ignore]. Data above 256 MiB is refused.
func Load(w donburi.World, data []byte) error {
	if err := cmp.Or(storage.CheckPrivate(), storage.CheckWorld(w)); err != nil {
		return err
	}
	if err := worldfile.Load(w, data, fileSettings(w)); err != nil {
		return fmt.Errorf("toki: cannot load the world: %w", err)
	}
	return nil
}

// Name says that each run of the game has this function, pointer, slice or map, so that a save needs only its name.
// It returns value. Use that result: a closure or a method value is a new function each time that it is written down.
//
// What has a name is shared, and not state. The world, the fixed curves of package ease, time.UTC and time.Local have
// names already. It panics on nil, on an empty name, and on a value of another kind.
func Name[T any](w donburi.World, name string, value T) T {
	s := settingsOf(w)
	if err := s.program().Name(name, value); err != nil {
		panic(fmt.Errorf("toki: rewind.Name: %w", err))
	}
	s.rules.ShareValue(value)
	return value
}

// Register says which types the interfaces in a saved world hold: those of the examples, those that interfaces
// hold inside them, and pointers to either. Numbers, text, times, entities and colours need no call.
func Register(w donburi.World, examples ...any) {
	s := settingsOf(w)
	s.program().Register(worldfile.NewCodec(worldfile.Settings{Rules: &s.rules, Program: new(document.Program)}).TypesIn(examples)...)
}

// Ignore lets [Load] pass over what old saves have and the game no longer has: a "Component", a "Type.Field", or the
// payload of an event type, as in "main.Hit". A pointer into it is loaded as nil. A field that now has another kind of
// value keeps its default.
func Ignore(w donburi.World, names ...string) {
	for _, name := range names {
		settingsOf(w).program().Ignore(name)
	}
}

// fileSettings returns what a save or a load needs. Only they name the world, which the settings must not keep alive.
func fileSettings(w donburi.World) worldfile.Settings {
	s := settingsOf(w)
	lifecycle.UseRules(w, &s.rules)
	program := s.program().Clone()
	for name, value := range map[string]any{"toki.World": w, "time.UTC": time.UTC, "time.Local": time.Local} {
		_ = program.Name(name, value)
	}
	for name, curve := range curves {
		_ = program.Name("ease."+name, curve)
	}
	return worldfile.Settings{Rules: &s.rules, Program: program, Excluded: s.selection.Excluded, Events: s.events}
}

var curves = map[string]ease.Func{
	"Linear": ease.Linear,
	"InQuad": ease.InQuad, "OutQuad": ease.OutQuad, "InOutQuad": ease.InOutQuad,
	"InCubic": ease.InCubic, "OutCubic": ease.OutCubic, "InOutCubic": ease.InOutCubic,
	"InQuart": ease.InQuart, "OutQuart": ease.OutQuart, "InOutQuart": ease.InOutQuart,
	"InQuint": ease.InQuint, "OutQuint": ease.OutQuint, "InOutQuint": ease.InOutQuint,
	"InSine": ease.InSine, "OutSine": ease.OutSine, "InOutSine": ease.InOutSine,
	"InExpo": ease.InExpo, "OutExpo": ease.OutExpo, "InOutExpo": ease.InOutExpo,
	"InCirc": ease.InCirc, "OutCirc": ease.OutCirc, "InOutCirc": ease.InOutCirc,
	"InBack": ease.InBack, "OutBack": ease.OutBack, "InOutBack": ease.InOutBack,
	"InElastic": ease.InElastic, "OutElastic": ease.OutElastic, "InOutElastic": ease.InOutElastic,
	"InBounce": ease.InBounce, "OutBounce": ease.OutBounce, "InOutBounce": ease.InOutBounce,
}
