package document

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// plan is what writing and reading need to know of a type.
type plan struct {
	typ  reflect.Type
	name string
	kind reflect.Kind
	size uintptr

	form      *form
	elem, key *plan // elem is also the plan of a form; a shared pointer has none
	fields    []field

	depth   int  // how many structs and arrays deep it is
	plain   bool // it leads to no other memory that is written
	shared  bool // a pointer that is not followed
	terse   bool
	direct  bool // an interface holds the value itself, not a pointer to it
	spent   func(unsafe.Pointer) bool
	refusal string
}

type field struct {
	name   string
	key    []byte // the name as JSON, with its colon
	offset uintptr
	typ    reflect.Type
	plan   *plan // nil if it is not state
}

var (
	durationType = reflect.TypeFor[time.Duration]()
	rawType      = reflect.TypeFor[Raw]()
	valueType    = reflect.TypeFor[Value]()
	placeType    = reflect.TypeFor[Place]()
)

func (p *plan) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(p.typ, at).Elem() }

func (p *plan) nth(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.size)
}

// isByte reports whether a list of these is written in base 64.
func (p *plan) isByte() bool { return p.kind == reflect.Uint8 && p.form == nil }

// planOf returns the plan of a type, and makes those of all the types that it leads to.
func (c *Codec) planOf(t reflect.Type) *plan {
	p := c.compile(t)
	for len(c.pending) > 0 {
		next := c.pending[0]
		c.pending = c.pending[1:]
		next.elem = c.compile(next.typ.Elem())
		if next.kind == reflect.Map {
			next.key = c.compile(next.typ.Key())
		}
	}
	return p
}

func (c *Codec) compile(t reflect.Type) *plan {
	if p := c.plans[t]; p != nil {
		return p
	}
	p := &plan{typ: t, name: t.Name(), kind: t.Kind(), size: t.Size(), form: c.forms[t], spent: c.spent[t], plain: true}
	if c.plans == nil {
		c.plans = map[reflect.Type]*plan{}
	}
	c.plans[t] = p
	if p.size == unsafe.Sizeof(p) {
		zero := reflect.New(t).Elem().Interface()
		p.direct = pointerAt(dataWord(unsafe.Pointer(&zero))) == nil
	}
	if p.form != nil {
		p.elem = c.compile(p.form.typ)
		p.plain = p.elem.plain
		return p
	}
	p.refusal = c.Refusal(t)
	switch p.kind {
	case reflect.Struct:
		c.compileStruct(p)
	case reflect.Array:
		p.elem = c.compile(t.Elem())
		p.plain, p.depth = p.elem.plain, p.elem.depth+1
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		p.plain = t == rawType
		p.shared = p.kind == reflect.Pointer && (p.refusal != "" || !c.Follows(t.Elem()))
		if p.kind != reflect.Interface && !p.shared {
			c.pending = append(c.pending, p)
		}
	}
	return p
}

func (c *Codec) compileStruct(p *plan) {
	p.terse, p.depth = c.Terse(p.typ), 1
	for i := range p.typ.NumField() {
		declared := p.typ.Field(i)
		tag := declared.Tag.Get("toki")
		f := field{name: declared.Name, offset: declared.Offset, typ: declared.Type}
		if declared.Name == "_" {
			continue
		}
		if tag != "-" {
			f.name, f.plan = cmp.Or(tag, f.name), c.compile(f.typ)
			p.plain, p.depth = p.plain && f.plan.plain, max(p.depth, f.plan.depth+1)
		}
		c.anyUnsaved = c.anyUnsaved || f.plan == nil
		if p.field(f.name) != nil {
			p.refusal = fmt.Sprintf("has two fields that are stored as %q; change the tag of one", f.name)
		}
		f.key = append(appendText(nil, f.name), ':')
		p.fields = append(p.fields, f)
	}
}

func (p *plan) field(name string) *field {
	if i := slices.IndexFunc(p.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &p.fields[i]
	}
	return nil
}

// alike reports whether a pointer to one type can be converted to a pointer to the other.
func alike(a, b reflect.Type) bool {
	return a == b || a.Kind() == b.Kind() && reflect.PointerTo(a).ConvertibleTo(reflect.PointerTo(b))
}
