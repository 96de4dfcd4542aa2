package randomgame

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/schedule"
)

// These tests fail when toki gains state that a checkpoint misses. They share no code with package memory:
// they read all that can be reached from a world's lifecycle.World, through every pointer to a type of toki's.

// notRestored are the fields and types that may differ after a restore, besides those tagged "-".
var notRestored = map[string]string{
	"lifecycle.Record.restingSince": "it counts checkpoints",
	"clock.State.step":              "a cache, which Wall keeps",
	"anim.Table":                    "a cache of the game's States",
	"tables.checkedTable":           "the same",
}

const constant = "it never changes"

// notFollowed are the fields that may point without a tag, and the types to which any may, besides records and those that
// ask to be followed.
var notFollowed = map[string]string{
	"lifecycle.World": "a root", "lifecycle.Set": "a root", "storage.Column": "a root",
	"clock.State": "a root", "clock.Stepper": "a root",
	"systems.runtime": "a part", "center.Center": "a part", "timers.Timers": "a part", "tables.Tables": "a part",
	"tweens.Tweens": "a part", "coroutines.Coroutines": "a part", "listeners.Listeners": "a part",

	"schedule.Node": "inside a record", "listener.State": "inside a record", "coro.State": "inside a record",

	"lifecycle.Kind": constant, "anim.Clip": constant, "coro.Crash": constant,
	"components.State": constant, "components.Clock": constant,
	"anim.exits": constant, "motion.node": constant,
	"anim.Table": "a cache", "tables.checkedTable": "a cache",
	"savefile.Writer": "the store does not go back",
}

// reading is all of toki's memory in one world.
type reading struct {
	values  map[spot]string
	structs map[reflect.Type]bool
	seen    map[spot]bool

	inConstant bool // what is being read is part of something that never changes
}

// spot is where a value is, and what it is called.
type spot struct {
	address unsafe.Pointer
	name    string
}

func read(g *game) *reading {
	r := &reading{values: map[spot]string{}, structs: map[reflect.Type]bool{}, seen: map[spot]bool{}}
	r.value(reflect.ValueOf(lifecycle.Of(g.world)), spot{})
	return r
}

func shortName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.String(), "[")
	return name
}

// isTokis reports whether a type may hold toki's state: it is not the game's, nor of another module.
func isTokis(t reflect.Type) bool {
	const prefix = "github.com/toki/toki/"
	isGames := t.PkgPath() == prefix+"internal/randomgame" && t != reflect.TypeFor[forgetfulPart]()
	return t.PkgPath() == "" || strings.HasPrefix(t.PkgPath(), prefix) && !isGames
}

// value reads v. A value that has no address, as in a map, is known by its path from one that has.
func (r *reading) value(v reflect.Value, at spot) {
	if notRestored[shortName(v.Type())] != "" {
		return
	}
	part := func(suffix string) spot { return spot{at.address, at.name + suffix} }
	switch v.Kind() {
	case reflect.Struct:
		r.fields(v, at)
	case reflect.Slice, reflect.Array:
		r.values[at] = fmt.Sprint("length ", v.Len())
		for i := range v.Len() {
			if element := v.Index(i); v.Kind() == reflect.Slice || !element.IsZero() {
				r.value(element, part(fmt.Sprint("[", i, "]")))
			}
		}
	case reflect.Map:
		r.values[at] = fmt.Sprint("length ", v.Len())
		for key, element := range v.Seq2() {
			r.value(element, part("["+show(key)+"]"))
		}
	case reflect.Interface:
		if !v.IsNil() {
			r.value(v.Elem(), part(".("+v.Elem().Type().String()+")"))
		}
	case reflect.Pointer:
		r.values[at] = show(v)
		target := spot{v.UnsafePointer(), shortName(v.Type().Elem())}
		if !v.IsNil() && isTokis(v.Type().Elem()) && !r.seen[target] {
			r.seen[target] = true
			outer := r.inConstant
			r.inConstant = outer || notFollowed[target.name] == constant
			r.value(v.Elem(), target)
			r.inConstant = outer
		}
	default:
		r.values[at] = show(v)
	}
}

func (r *reading) fields(v reflect.Value, at spot) {
	t := v.Type()
	if !r.inConstant {
		r.structs[t] = true
	}
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Tag.Get("checkpoint") != "-" && notRestored[shortName(t)+"."+f.Name] == "" {
			r.value(v.Field(i), spot{at.address, at.name + "." + f.Name})
		}
	}
}

func show(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Interface:
		return show(v.Elem())
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return fmt.Sprint(v.UnsafePointer())
	}
	return fmt.Sprint(v)
}

// differences names the values that are not the same in both readings.
func (r *reading) differences(other *reading) (found []string) {
	for at, value := range r.values {
		if other.values[at] != value {
			found = append(found, fmt.Sprintf("%s was %s, and is %s", at.name, value, other.values[at]))
		}
	}
	slices.Sort(found)
	return found[:min(len(found), 10)]
}

// unclassified names the fields that point to something of which nobody has said whether it changes.
func (r *reading) unclassified() []string {
	found := map[string]bool{}
	for t := range r.structs {
		for i := range t.NumField() {
			f := t.Field(i)
			name, tag := shortName(t)+"."+f.Name, f.Tag.Get("checkpoint")
			if isTokis(t) && tag != "-" && tag != "keep" && notFollowed[name] == "" && !classified(f.Type) {
				found[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func classified(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return classified(t.Elem())
	case reflect.Pointer:
		target := t.Elem()
		if target.Kind() != reflect.Struct {
			return false
		}
		if !isTokis(target) || target.NumField() == 0 {
			return true
		}
		_, isRecord := t.MethodByName("BidFarewell")
		first := target.Field(0)
		isComponent := shortName(first.Type) == "lifecycle.Holder"
		return isRecord || isComponent || first.Tag.Get("checkpoint") == "follow" || notFollowed[shortName(target)] != ""
	}
	return true
}

// undoAndCompare plays a game, takes a checkpoint, calls future, and goes back.
func undoAndCompare(t *testing.T, g *game, seed uint64, future func()) (before *reading, differences []string) {
	for turn := range uint64(25) {
		g.playTurn(seed<<32+turn, rewindable)
	}
	before = read(g)
	cp := take(t, g)
	future()
	rig.Must(t, cp.Restore())
	return before, before.differences(read(g))
}

func TestEveryFieldGoesBack(t *testing.T) {
	for seed := range uint64(12) {
		g := newRewindableGame(seed)
		before, differences := undoAndCompare(t, g, seed, func() {
			for turn := range uint64(15) {
				g.playTurn(^(seed<<32 + turn), mispredictable)
			}
		})
		if len(differences) > 0 {
			t.Fatalf("game %d: a checkpoint missed state; see lifecycle.Image\n%s", seed, strings.Join(differences, "\n"))
		}
		if fields := before.unclassified(); len(fields) > 0 {
			t.Fatalf(`a checkpoint does not follow the pointers in %v. If what they point to can change, give its struct `+
				`the first field _ struct{} with the tag checkpoint:"follow". If not, tag the pointer checkpoint:"keep".`, fields)
		}
	}
}

// forgetfulPart points to a type of toki's that does not ask to be followed.
type forgetfulPart struct{ count *schedule.Hold }

func TestAFieldThatIsMissedIsNoticed(t *testing.T) {
	g, count := newRewindableGame(1), schedule.Hold(0)
	lifecycle.AddPart(lifecycle.Of(g.world), &forgetfulPart{&count})
	before, differences := undoAndCompare(t, g, 1, func() { count++ })
	rig.Equal(t, "the differences", fmt.Sprint(differences), "[schedule.Hold was 0, and is 1]")
	rig.Equal(t, "the fields", fmt.Sprint(before.unclassified()), "[randomgame.forgetfulPart.count]")
}
