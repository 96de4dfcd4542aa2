package storage

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Field is where a value of a wanted type lies in another type.
type Field struct {
	Type   reflect.Type
	Offset uintptr
	Path   string // such as "EnemyData.Guns[1].Reload"
	Tagged bool   // it is in a field that is tagged toki:"-"

	// wanted is set if this is instead a slice or a map whose elements have such values. Where they are in each
	// is worked out on first use, which is what lets a type contain itself.
	wanted func(reflect.Type) bool
	within []Field `checkpoint:"-"`
}

// FindFields returns the values of wanted types in t, which is called name: t itself, or else those in its
// structs, arrays, slices and maps, exported or not. It follows no pointer or interface.
func FindFields(t reflect.Type, name string, wanted func(reflect.Type) bool) (found []Field) {
	if wanted(t) {
		return []Field{{Type: t, Path: name}}
	}
	add := func(parts []Field, offset uintptr, tagged bool) {
		for _, part := range parts {
			part.Offset += offset
			part.Tagged = part.Tagged || tagged
			found = append(found, part)
		}
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			add(FindFields(f.Type, name+"."+f.Name, wanted), f.Offset, f.Tag.Get("toki") == "-")
		}
	case reflect.Array:
		for i := 0; i < t.Len() && (i == 0 || found != nil); i++ {
			add(FindFields(t.Elem(), fmt.Sprintf("%s[%d]", name, i), wanted), uintptr(i)*t.Elem().Size(), false)
		}
	case reflect.Slice, reflect.Map:
		if contains(t, wanted, map[reflect.Type]bool{}) {
			found = []Field{{Type: t, Path: name, wanted: wanted}}
		}
	}
	return found
}

// contains reports whether FindFields would find anything in t.
func contains(t reflect.Type, wanted func(reflect.Type) bool, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch kind := t.Kind(); {
	case wanted(t):
		return true
	case kind == reflect.Slice, kind == reflect.Map, kind == reflect.Array && t.Len() > 0:
		return contains(t.Elem(), wanted, seen)
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if contains(t.Field(i).Type, wanted, seen) {
				return true
			}
		}
	}
	return false
}

// Many reports whether f is a slice or a map whose elements have the wanted values.
func (f *Field) Many() bool { return f.wanted != nil }

func (f *Field) inElement() []Field {
	if f.within == nil {
		f.within = FindFields(f.Type.Elem(), f.Path+"[]", f.wanted)
	}
	return f.within
}

// First returns the nearest of the values that f stands for.
func (f *Field) First() Field {
	todo := []Field{*f}
	for todo[0].Many() {
		todo = append(todo[1:], todo[0].inElement()...)
	}
	return todo[0]
}

// elements is the memory of a slice.
type elements struct {
	first unsafe.Pointer
	count int
	of    reflect.Type
}

func (f *Field) elementsIn(base unsafe.Pointer) elements {
	if f.Type.Kind() != reflect.Slice {
		return elements{}
	}
	slice := *(*[]struct{})(unsafe.Add(base, f.Offset))
	return elements{unsafe.Pointer(unsafe.SliceData(slice)), len(slice), f.Type.Elem()}
}

func (e elements) at(i int) unsafe.Pointer { return unsafe.Add(e.first, uintptr(i)*e.of.Size()) }

// Walk is the way through slices to a value. The zero Walk is ready, and using one again saves memory.
type Walk struct {
	At     []int // the index in each slice
	inside []elements
}

// Each calls visit with the address of each value that f stands for in the value at base, through slices but
// not maps. It does not enter a slice from inside itself.
func (w *Walk) Each(f *Field, base unsafe.Pointer, visit func(f *Field, value unsafe.Pointer)) {
	if !f.Many() {
		visit(f, unsafe.Add(base, f.Offset))
		return
	}
	list, depth := f.elementsIn(base), len(w.At)
	if list.count == 0 || slices.Contains(w.inside, list) {
		return
	}
	w.At, w.inside = append(w.At, 0), append(w.inside, list)
	within := f.inElement()
	for i := range list.count {
		w.At[depth] = i
		for j := range within {
			w.Each(&within[j], list.at(i), visit)
		}
	}
	w.inside[depth] = elements{}
	w.At, w.inside = w.At[:depth], w.inside[:depth]
}

// Unshare gives the value at base its own copy of each slice that Each would go through.
func (f *Field) Unshare(base unsafe.Pointer) { f.unshare(base, map[elements]reflect.Value{}) }

func (f *Field) unshare(base unsafe.Pointer, copies map[elements]reflect.Value) {
	list := f.elementsIn(base)
	if list.count == 0 {
		return
	}
	slice := reflect.NewAt(f.Type, unsafe.Add(base, f.Offset)).Elem()
	if _, done := copies[list]; !done {
		own := reflect.AppendSlice(reflect.Zero(reflect.SliceOf(list.of)), slice)
		copies[list] = own
		within := f.inElement()
		for i := range list.count {
			for j := range within {
				within[j].unshare(own.Index(i).Addr().UnsafePointer(), copies)
			}
		}
	}
	slice.Set(copies[list])
}

// PathAt returns Path with the indices of a Walk.
func (f *Field) PathAt(at []int) string {
	path := f.Path
	for _, i := range at {
		path = strings.Replace(path, "[]", fmt.Sprintf("[%d]", i), 1)
	}
	return path
}

// NameOf returns the name of a component type, or else that of its Go type.
func NameOf(c donburi.IComponentType) string { return cmp.Or(c.Name(), c.Typ().String()) }
