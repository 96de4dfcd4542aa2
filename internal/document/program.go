package document

import (
	"fmt"
	"maps"
	"reflect"
	"unicode/utf8"
	"unsafe"
)

// Program is what each run of a game has, and so is not written. Its zero value is empty.
type Program struct {
	named   map[string]reflect.Value
	types   map[reflect.Type]bool
	ignored map[string]bool
}

// Name gives a name to a function, pointer, slice, map or channel. Giving the name again replaces its value.
func (p *Program) Name(name string, value any) error {
	v := reflect.ValueOf(value)
	switch v.Kind() {
	case reflect.Func, reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan:
	default:
		return fmt.Errorf("a %T cannot have a name; name a function, pointer, slice or map", value)
	}
	switch {
	case v.IsNil():
		return fmt.Errorf("the %T for the name %q is nil; make it first", value, name)
	case name == "" || !utf8.ValidString(name):
		return fmt.Errorf("the name %q is empty, or is not UTF-8 text", name)
	}
	if p.named == nil {
		p.named = map[string]reflect.Value{}
	}
	p.named[name] = v
	return nil
}

// Register says that interfaces may hold values of these types, and pointers to them.
func (p *Program) Register(types ...reflect.Type) {
	if p.types == nil {
		p.types = map[reflect.Type]bool{}
	}
	for _, t := range types {
		p.types[pointee(t)] = true
	}
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	return t
}

// Ignore says that a Reader is to pass over a field, named as "Type.Field", that is gone or does not fit.
func (p *Program) Ignore(name string) {
	if p.ignored == nil {
		p.ignored = map[string]bool{}
	}
	p.ignored[name] = true
}

// Ignores reports whether Ignore was given a name.
func (p *Program) Ignores(name string) bool { return p.ignored[name] }

// word returns the pointer that a function, pointer, map or channel is, or that a slice begins with.
func word(v reflect.Value) unsafe.Pointer {
	held := reflect.New(v.Type())
	held.Elem().Set(v)
	return pointerAt(held.UnsafePointer())
}

func pointerAt(at unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(at) }

// dataWord returns the address of the second word of an interface, or of a method value's closure.
func dataWord(at unsafe.Pointer) unsafe.Pointer { return unsafe.Add(at, unsafe.Sizeof(at)) }

func lengthAt(slice unsafe.Pointer) int { return len(*(*[]struct{})(slice)) }

// Clone returns a program to which names can be added without changing p.
func (p *Program) Clone() *Program { return &Program{maps.Clone(p.named), p.types, p.ignored} }

// Addresses returns where the named values are.
func (p *Program) Addresses() (all []unsafe.Pointer) {
	for _, v := range p.named {
		all = append(all, word(v))
	}
	return all
}
