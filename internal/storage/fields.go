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

	// Within is set if this is instead a slice or a map whose elements have such values, and says where in each.
	Within []Field
}

// FindFields returns the values of wanted types in t, which is called name: t itself, or else those in its
// structs, arrays, slices and maps, exported or not. It follows no pointer or interface, and does not enter a
// type a second time from inside itself.
func FindFields(t reflect.Type, name string, wanted func(reflect.Type) bool) []Field {
	return findFields(t, name, wanted, nil)
}

func findFields(t reflect.Type, path string, wanted func(reflect.Type) bool, inside []reflect.Type) (found []Field) {
	if slices.Contains(inside, t) {
		return nil
	}
	if wanted(t) {
		return []Field{{Type: t, Path: path}}
	}
	inside = append(inside, t)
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
			add(findFields(f.Type, path+"."+f.Name, wanted, inside), f.Offset, f.Tag.Get("toki") == "-")
		}
	case reflect.Array:
		for i := 0; i < t.Len() && (i == 0 || found != nil); i++ {
			add(findFields(t.Elem(), fmt.Sprintf("%s[%d]", path, i), wanted, inside), uintptr(i)*t.Elem().Size(), false)
		}
	case reflect.Slice, reflect.Map:
		if within := findFields(t.Elem(), path+"[]", wanted, inside); within != nil {
			found = []Field{{Type: t, Path: path, Within: within}}
		}
	}
	return found
}

// Each calls visit with the address of each value that f stands for in the value at base, through slices but
// not maps. at lists the indices in those slices, and is only lent.
func (f *Field) Each(base unsafe.Pointer, at []int, visit func(f *Field, value unsafe.Pointer, at []int)) {
	value := unsafe.Add(base, f.Offset)
	if f.Within == nil {
		visit(f, value, at)
		return
	}
	if f.Type.Kind() != reflect.Slice {
		return
	}
	elements, size := *(*[]struct{})(value), f.Type.Elem().Size()
	at = append(at, 0)
	for i := range elements {
		at[len(at)-1] = i
		for j := range f.Within {
			f.Within[j].Each(unsafe.Add(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(i)*size), at, visit)
		}
	}
}

// PathAt returns Path with the indices that Each gave.
func (f *Field) PathAt(at []int) string {
	path := f.Path
	for _, i := range at {
		path = strings.Replace(path, "[]", fmt.Sprintf("[%d]", i), 1)
	}
	return path
}

// NameOf returns the name of a component type, or else that of its Go type.
func NameOf(c donburi.IComponentType) string { return cmp.Or(c.Name(), c.Typ().String()) }
