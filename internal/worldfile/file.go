// Package worldfile is a whole world as bytes: its entities, their values, and toki's time. Package document writes
// the values, and lifecycle.Archive knows toki's state. docs/formats.md describes the result.
package worldfile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/coroutines"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/tables"
	"github.com/toki/toki/internal/timers"
	"github.com/toki/toki/internal/tweens"
	"github.com/yohamta/donburi"
)

const (
	format  = "toki world"
	version = 1

	mostBytes   = 256 << 20
	mostLayouts = 4096 // no load can unmake one, and each makes the next slower to find
)

// Settings is what a game has said about its world.
type Settings struct {
	Rules    *memory.Rules
	Program  *document.Program
	Excluded map[donburi.IComponentType]bool
	Events   []center.Declared
}

// file is what a save and a load have in common.
type file struct {
	Settings
	world   donburi.World
	codec   *document.Codec
	archive *lifecycle.Archive
	center  *center.Center // nil in a game that does not use toki

	layouts []storage.Layout // the world's
	free    []donburi.Entity
	names   map[donburi.IComponentType]string // of those that do not go by their own

	// Only in a load.
	reader      *document.Reader
	replacement *storage.Replacement
}

var tokiEvents = []center.Declared{
	center.Declare(events.TimerFired), center.Declare(events.StateEvent), center.Declare(events.TweenEnded),
	center.Declare(events.CoroutineEnded), center.Declare(events.Named),
}

var tokiComponents = map[donburi.IComponentType]string{
	components.Timer: "toki.Timer", components.StateEvents: "toki.StateEvents", components.Tween: "toki.Tween",
	components.Listener: "toki.Listener", components.Coroutine: "toki.Coroutine", components.EventListener: "toki.EventListener",
}

func open(w donburi.World, s Settings) (_ *file, err error) {
	f := &file{Settings: s, world: w, codec: NewCodec(s), names: map[donburi.IComponentType]string{}}
	if f.archive, err = lifecycle.NewArchive(w, f.codec); cmp.Or(err, storage.NewImage(w).Ready()) != nil {
		return nil, cmp.Or(err, storage.NewImage(w).Ready())
	}
	f.layouts, f.free = storage.Contents(w)
	f.nameBuses()
	f.convertHandles()
	steps := tweens.ConvertSteps(f.codec, func(n int, size uintptr) error { return f.reader.Claim(n, size) })
	if a := f.archive; a.World != nil {
		if all := lifecycle.FindPart[timers.Timers](a.World); all != nil { // the systems add all kinds together
			all.Archive(a)
			lifecycle.FindPart[tables.Tables](a.World).Archive(a)
			lifecycle.FindPart[listeners.Listeners](a.World).Archive(a)
			lifecycle.FindPart[tweens.Tweens](a.World).Archive(a, steps)
			lifecycle.FindPart[coroutines.Coroutines](a.World).Archive(a)
		}
		declared := map[string]center.Declared{}
		for _, d := range slices.Concat(tokiEvents, s.Events) {
			if name := f.names[d.Component]; name != "" {
				declared[name] = d
			}
		}
		f.center = center.Of(a.World)
		f.center.Archive(a, declared)
	}
	for _, k := range f.archive.Kinds {
		if c, tag := k.Types(); tag != nil {
			f.names[tag] = tokiComponents[c] + " by itself"
		}
	}
	return f, nil
}

// nameBuses names each event type by its payload. Several with one payload are numbered as they were declared, in such a way
// that a game with more or fewer does not take one for another. Those that set-up has not made are numbered apart.
func (f *file) nameBuses() {
	type group struct {
		payload string
		inSetUp bool
	}
	groups := map[group][]donburi.IComponentType{}
	for i := range f.layouts {
		if l := &f.layouts[i]; l.IsBus() && f.names[l.Types[0]] == "" {
			declared := slices.ContainsFunc(slices.Concat(tokiEvents, f.Events), func(d center.Declared) bool { return d.Component == l.Types[0] })
			g := group{l.Types[0].Typ().String(), declared || l.Subscribed()}
			groups[g], f.names[l.Types[0]] = append(groups[g], l.Types[0]), busPrefix+g.payload
		}
	}
	for g, buses := range groups {
		slices.SortFunc(buses, func(a, b donburi.IComponentType) int { return cmp.Compare(a.Id(), b.Id()) })
		for i, c := range buses {
			if len(buses) > 1 {
				f.names[c] += fmt.Sprintf(" %d of %d", i+1, len(buses))
			}
			if !g.inSetUp && (len(buses) > 1 || groups[group{g.payload, true}] != nil) {
				f.names[c] += " unheard"
			}
		}
	}
}

const busPrefix = "events of "

func (f *file) nameOf(c donburi.IComponentType) string {
	return cmp.Or(f.names[c], tokiComponents[c], storage.NameOf(c))
}

// isFixture reports whether a layout is of an entity that each run of the game makes for itself: toki's own, or a bus.
func isFixture(l *storage.Layout) bool { return l.IsBus() || l.IsAnchor() }

// knownTypes returns the types of the values that a save with these components has as its roots.
func (f *file) knownTypes(types []donburi.IComponentType) []reflect.Type {
	known := []reflect.Type{reflect.TypeFor[[]lifecycle.SavedClock](), reflect.TypeFor[lifecycle.SavedWorld]()}
	for _, c := range types {
		if !f.Excluded[c] {
			known = append(known, c.Typ())
		}
	}
	return known
}

func tooLarge(size int) error {
	return fmt.Errorf("it has %d bytes, and the limit is %d MiB", size, mostBytes>>20)
}
