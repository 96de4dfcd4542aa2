package document

import (
	"reflect"
	"strings"
	"unsafe"
)

// Codec is the rules for one Writer or Reader. Set them all before making that.
type Codec struct {
	Program *Program
	// Follows reports whether what a pointer to t points to is state. If not, it needs a name.
	Follows func(t reflect.Type) bool
	// Refusal says why a value of type t cannot be written, or returns "".
	Refusal func(t reflect.Type) string
	// Terse reports the structs whose zero fields are left out. Other structs keep the value that they have
	// for a missing field.
	Terse func(t reflect.Type) bool

	forms      map[reflect.Type]*form
	spent      map[reflect.Type]func(unsafe.Pointer) bool
	wrappers   []wrapper
	plans      map[reflect.Type]*plan
	anyUnsaved bool                      // some struct has a field that is not state
	pending    []*plan                   // whose elements have no plan yet
	known      map[string][]reflect.Type // by name: all that the program's types lead to
}

// Raw is JSON that is written and read as it is.
type Raw []byte

// Value is an interface that needs no registered type, if the type is one that the roots' types lead to.
type Value any

// Place is a Value that holds a pointer into something which is written for another reason, or has a name.
// If that has been ignored, it is read as a pointer to a new value.
type Place any

// form is another type that stands for one in a document.
type form struct {
	typ   reflect.Type
	turn  int
	write func(value, form unsafe.Pointer) error
	read  func(form, value unsafe.Pointer) error
}

// Convert has each T written as a D. If a D can lead to other values, read is called once all have been read,
// after the conversions of earlier calls, and before maps have their entries.
func Convert[T, D any](c *Codec, write func(*T) (D, error), read func(*D) (T, error)) {
	if c.forms == nil {
		c.forms = map[reflect.Type]*form{}
	}
	c.forms[reflect.TypeFor[T]()] = &form{
		typ:  reflect.TypeFor[D](),
		turn: len(c.forms),
		write: func(value, form unsafe.Pointer) (err error) {
			*(*D)(form), err = write((*T)(value))
			return err
		},
		read: func(form, value unsafe.Pointer) (err error) {
			*(*T)(value), err = read((*D)(form))
			return err
		},
	}
}

// Spent says when the functions in a struct will never be called again, and so need no names.
func Spent[T any](c *Codec, spent func(*T) bool) {
	if c.spent == nil {
		c.spent = map[reflect.Type]func(unsafe.Pointer) bool{}
	}
	c.spent[reflect.TypeFor[T]()] = func(at unsafe.Pointer) bool { return spent((*T)(at)) }
}

// wrapper is a way in which one function is made to stand as another type of function.
type wrapper struct {
	code uintptr
	wrap reflect.Value
}

// Wrapper has the functions that wrap returns go by the name of the one that it was given. It must return
// a method value whose receiver is that function.
func Wrapper[Inner, Outer any](c *Codec, wrap func(Inner) Outer) {
	sample := inert(reflect.TypeFor[Inner]()).Interface().(Inner)
	c.wrappers = append(c.wrappers, wrapper{reflect.ValueOf(wrap(sample)).Pointer(), reflect.ValueOf(wrap)})
}

// inert returns what stands for a spent function without a name. It does nothing, as a damaged save may have it called.
func inert(t reflect.Type) reflect.Value {
	return reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
		for i := range t.NumOut() {
			results = append(results, reflect.Zero(t.Out(i)))
		}
		return results
	})
}

// learn notes the types that a document may name: all that the roots' types and the program's lead to.
func (c *Codec) learn(roots []reflect.Type) {
	for _, t := range roots {
		c.planOf(t)
	}
	for t := range c.Program.types {
		c.planOf(t)
	}
	for _, v := range c.Program.named {
		c.planOf(v.Type())
		if v.Kind() == reflect.Func && v.Type().NumOut() == 1 { // such as a tween's mix
			c.planOf(v.Type().Out(0))
		}
	}
	c.known = map[string][]reflect.Type{}
	for t := range c.plans {
		if t == pointee(t) {
			c.known[t.String()] = append(c.known[t.String()], t)
		}
	}
}

// typeNamed returns the one known type of a name, or nil.
func (c *Codec) typeNamed(name string) reflect.Type {
	const mostStars = 4
	base := strings.TrimLeft(name, "*")
	if len(c.known[base]) != 1 || len(name)-len(base) > mostStars {
		return nil
	}
	t := c.known[base][0]
	for range len(name) - len(base) {
		t = reflect.PointerTo(t)
	}
	return t
}
