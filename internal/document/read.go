package document

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// Reader reads what a Writer wrote. All that it is given must be valid JSON.
type Reader struct {
	*Codec
	// Find returns a root, and nil for one that is being ignored. Its At is where the value will be in the end.
	Find func(entity, component string) (*Root, error)

	objects []object
	todo    []func()
	forms   [][]func()              // conversions that wait for all to be read, by turn
	entries []func()                // which wait for those
	fresh   map[unsafe.Pointer]bool // memory that it has made, if any type has fields that are not state
	field   [2]string               // the type and the name of the last one that was begun
	room    int64                   // how much more memory it may take
	spare   int64                   // likewise, for the capacity of slices
	path    []string
}

// NewReader returns a reader of a document of some size, whose roots are of these types.
func (c *Codec) NewReader(types []reflect.Type, objects []byte, size int) (*Reader, error) {
	const roomPerByte, leastRoom = 64, 64 << 20
	c.learn(types)
	r := &Reader{Codec: c, forms: make([][]func(), len(c.forms)), room: leastRoom + roomPerByte*int64(size)}
	r.spare = r.room
	return r, try(func() {
		all := in(objects)
		n := all.count()
		if n > len(objects)/len(`{"map":[]}`) {
			fail("some are empty")
		}
		r.objects = make([]object, r.claim(n, unsafe.Sizeof(object{})))
		for i := range all.parts('[') {
			r.objects[i].raw = all.raw()
		}
	})
}

// claim counts memory for n values of a size, and returns n.
func (r *Reader) claim(n int, size uintptr) int {
	if r.room -= int64(n) * int64(size); r.room < 0 {
		fail("it asks for far more memory than a save of its size can need")
	}
	return n
}

// Claim is for memory that the caller is about to take on the document's word.
func (r *Reader) Claim(n int, size uintptr) error { return try(func() { r.claim(n, size) }) }

// Column reads an array with a value for each of some roots, into the memory that into returns. One whose value
// lies in something else has its At changed instead, and into is not called. A root that is Omitted is passed over.
func (r *Reader) Column(data []byte, roots []Root, into func(i int) unsafe.Pointer) error {
	c, n := &cursor{data}, 0
	return r.explain(func() {
		for i := range c.parts('[') {
			if n++; i >= len(roots) {
				break
			}
			root := &roots[i]
			r.path = append(r.path[:0], "entity ", root.Entity, "'s ", root.Component)
			if root.Omitted {
				c.raw()
			} else if p := r.planOf(root.Type); !r.liesElsewhere(c, root, p) {
				r.value(c, p, into(i))
			}
		}
		if n != len(roots) {
			fail("there is not one value for each entity")
		}
	})
}

func (r *Reader) liesElsewhere(c *cursor, root *Root, p *plan) bool {
	if c.peek() != '{' {
		return false
	}
	if ahead := (cursor{c.rest[1:]}); ahead.peek() != '"' || !bytes.HasPrefix(ahead.rest, []byte(`"`+elsewhere+`"`)) {
		return false
	}
	for range c.parts('{') {
		c.text()
		if at := r.resolve(c.members(), p, single).at; at != nil {
			root.At = at
		}
	}
	return true
}

// Read reads a root that nothing refers to.
func (r *Reader) Read(data []byte, root Root) error {
	r.path = append(r.path[:0], root.Component)
	return r.explain(func() { r.value(in(data), r.planOf(root.Type), root.At) })
}

// Finish reads all that the values so far refer to, and completes them.
func (r *Reader) Finish() error {
	return r.explain(func() {
		for i := 0; i < len(r.todo); i++ {
			r.todo[i]()
			r.todo[i] = nil
		}
		for _, complete := range append(slices.Concat(r.forms...), r.entries...) {
			complete()
		}
	})
}

func (r *Reader) explain(fn func()) error {
	r.field = [2]string{}
	switch err := try(fn); {
	case err == nil:
		return nil
	case r.field[1] == "" || strings.Contains(err.Error(), "rewind."):
		return fmt.Errorf("%s: %w", r.where(), err)
	default:
		return fmt.Errorf(`%s: %w; if that field has changed, give rewind.Ignore "%s.%s"`, r.where(), err, r.field[0], r.field[1])
	}
}

func (r *Reader) where() string {
	const longestPath = 150
	var text []byte
	for _, part := range r.path {
		if len(text) < longestPath {
			text = append(text, part...)
		}
	}
	return string(text)
}

// later adds work to a list, to be done with the present path.
func (r *Reader) later(list *[]func(), fn func()) {
	where := r.where()
	r.claim(1, uintptr(len(where)))
	*list = append(*list, func() {
		r.path = append(r.path[:0], where)
		fn()
	})
}

// step reads a value inside another. A field's name comes after a dot.
func (r *Reader) step(dot, name string, c *cursor, p *plan, at unsafe.Pointer) {
	if r.path = append(r.path, dot, name); len(r.path) > 2*deepest+4 {
		fail("its values are more than %d deep", deepest)
	}
	r.value(c, p, at)
	r.path = r.path[:len(r.path)-2]
}

func (r *Reader) allocate(p *plan) unsafe.Pointer {
	r.claim(1, p.size)
	return r.made(reflect.New(p.typ).UnsafePointer())
}

func (r *Reader) value(c *cursor, p *plan, at unsafe.Pointer) {
	if p.form != nil {
		r.form(c, p, at)
		return
	}
	switch p.kind {
	case reflect.Struct:
		r.fields(c, p, at)
	case reflect.Array:
		r.list(c, extent{at, p.elem, p.typ.Len()})
	case reflect.String:
		if c.peek() == '{' {
			*(*string)(at) = string(decodeBytes(in(c.members().bytes)))
		} else {
			*(*string)(at) = string(c.text())
		}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		r.link(c, p, at)
	default:
		readNumber(c, p.value(at))
	}
}

func (r *Reader) form(c *cursor, p *plan, at unsafe.Pointer) {
	form := r.allocate(p.elem)
	r.value(c, p.elem, form)
	convert := func() { must(0, p.form.read(form, at)) }
	if p.plain {
		convert()
	} else {
		r.later(&r.forms[p.form.turn], convert)
	}
}

func readNumber(c *cursor, v reflect.Value) {
	raw := c.raw()
	text, err := unsafe.String(&raw[0], len(raw)), error(nil)
	if raw[0] == '"' && (v.Type() == durationType || v.CanComplex() || v.CanFloat() && slices.Contains([]string{`"NaN"`, `"+Inf"`, `"-Inf"`}, text)) {
		text = text[1 : len(text)-1]
	}
	switch {
	case v.Type() == durationType:
		err = with(func(d time.Duration) { v.SetInt(int64(d)) })(time.ParseDuration(text))
	case v.CanInt():
		err = with(v.SetInt)(strconv.ParseInt(text, 10, v.Type().Bits()))
	case v.CanUint():
		err = with(v.SetUint)(strconv.ParseUint(text, 10, v.Type().Bits()))
	case v.CanFloat():
		err = with(v.SetFloat)(strconv.ParseFloat(text, v.Type().Bits()))
	case v.CanComplex():
		err = with(v.SetComplex)(strconv.ParseComplex(text, v.Type().Bits()))
	case text == "true" || text == "false":
		v.SetBool(text == "true")
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		fail("it has %.40s, which is no %v", raw, v.Type())
	}
}

// with returns a function that takes the results of a parser, and hands the value to store.
func with[T any](store func(T)) func(T, error) error {
	return func(value T, err error) error {
		store(value)
		return err
	}
}

func decodeBytes(c *cursor) []byte { return must(base64.StdEncoding.AppendDecode([]byte{}, c.text())) }

func (r *Reader) fields(c *cursor, p *plan, at unsafe.Pointer) {
	if p.refusal != "" {
		fail("a %v %s", p.typ, p.refusal)
	}
	if p.terse {
		p.value(at).SetZero()
	}
	for i := range c.parts('{') {
		name := c.text()
		var f *field
		if i < len(p.fields) && p.fields[i].name == string(name) {
			f = &p.fields[i]
		} else {
			f = p.field(string(name))
		}
		switch ignored := r.ignores(p, name); {
		case f == nil && !ignored:
			r.field = [2]string{}
			fail("%v has no field %.40q; tag its new name toki:%.40[2]q, or give rewind.Ignore \"%s.%.40[2]s\"", p.typ, name, p.name)
		case f == nil || f.plan == nil:
			c.raw()
		case ignored:
			r.fieldIfItFits(c.raw(), f, unsafe.Add(at, f.offset))
		default:
			outer := r.field
			if !p.terse {
				r.field = [...]string{p.name, f.name}
			}
			r.step(".", f.name, c, f.plan, unsafe.Add(at, f.offset))
			r.field = outer
		}
	}
}

func (r *Reader) ignores(p *plan, field []byte) bool {
	return len(r.Program.ignored) > 0 && r.Program.Ignores(p.name+"."+string(field))
}

// fieldIfItFits reads a field that old saves may have with another kind of value.
func (r *Reader) fieldIfItFits(raw []byte, f *field, at unsafe.Pointer) {
	before, depth, forms := r.allocate(f.plan), len(r.path), slices.Clone(r.forms)
	f.plan.value(before).Set(f.plan.value(at))
	if try(func() { r.step(".", f.name, in(raw), f.plan, at) }) != nil {
		f.plan.value(at).Set(f.plan.value(before))
		r.path, r.forms = r.path[:depth], forms
	}
}

func (r *Reader) list(c *cursor, e extent) {
	n := 0
	if e.plan.isByte() {
		data := decodeBytes(c)
		n = len(data)
		copy(unsafe.Slice((*byte)(e.at), e.length), data)
	} else {
		for i := range c.parts('[') {
			if n++; i >= e.length {
				break
			}
			r.step("[]", "", c, e.plan, e.plan.nth(e.at, i))
		}
	}
	if n > e.length {
		fail("it has more than the %d elements that there is room for", e.length)
	}
}
