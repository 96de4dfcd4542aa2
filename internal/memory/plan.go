package memory

import (
	"fmt"
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// planner makes one plan for each type, under rules that never change.
type planner struct {
	foreign func(reflect.Type) bool
	rules   map[reflect.Type]rule
	shared  map[sharedValue]bool
	plans   map[reflect.Type]*plan
}

// plan is all that saving, summing and comparing need to know of a type, worked out once.
type plan struct {
	planner *planner
	id      int // counts from 0 within the planner
	typ     reflect.Type
	kind    reflect.Kind
	size    uintptr

	// These three are flattened through nested structs and arrays, and leave out the "-" fields.
	spans    []span    // the bytes to copy
	pointers []uintptr // the words among them that the garbage collector must hear of
	links    []link    // the slices, maps, interfaces and followed pointers that lead to more state

	whole bool // the spans are every byte of a value

	fields   []field // of a struct: those that are summed
	length   int     // of an array
	followed bool    // of a pointer
	kept     bool
	refusal  string // why a value cannot be saved, if it cannot; a nil pointer always can
	oneWord  bool   // a number or a bool with no rule of its own, which a sum takes by a short cut
	sum      func(*Hash, unsafe.Pointer)

	nameSum uint64 // stands for the type in the sum of an interface
	direct  bool   // an interface holds the value itself, not a pointer to it

	// These are filled in on first use, which is what lets a type refer to itself.
	elemPlan, keyPlan *plan
	dynamic           map[unsafe.Pointer]*plan // of an interface: by its first word
	lastWord          unsafe.Pointer
	lastDynamic       *plan
}

type span struct{ from, to uintptr }

type link struct {
	path   string // such as ".Items[].Name"
	offset uintptr
	plan   *plan
}

type field struct {
	name   string
	offset uintptr
	plan   *plan
}

func (pl *planner) planOf(t reflect.Type) *plan {
	p := pl.plans[t]
	if p == nil {
		p = pl.compile(t)
		p.id = len(pl.plans)
		pl.plans[t] = p
	}
	return p
}

func (pl *planner) compile(t reflect.Type) *plan {
	p := &plan{planner: pl, typ: t, kind: t.Kind(), size: t.Size(), sum: pl.rules[t].sum}
	p.nameSum = mixString(0, t.String())
	p.direct = isDirect(t)
	p.kept = pl.rules[t].keep || p.kind == reflect.Slice && pl.rules[t.Elem()].keep
	switch p.kind {
	case reflect.Struct:
		p.compileStruct()
	case reflect.Array:
		p.compileArray()
	default:
		p.compileLeaf()
	}
	p.whole = p.size == 0 || len(p.spans) == 1 && p.spans[0] == span{0, p.size}
	if p.refusal = pl.refusal(t); p.refusal != "" {
		p.links = []link{{plan: p}}
	}
	if p.kept {
		p.links = nil
	}
	p.oneWord = p.kind <= reflect.Complex128 && !p.kept && p.sum == nil
	return p
}

func (p *plan) compileLeaf() {
	p.addSpan(0, p.size)
	switch p.kind {
	case reflect.String, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.pointers = []uintptr{0}
	case reflect.Pointer:
		p.pointers = []uintptr{0}
		p.followed = p.planner.follows(p.typ.Elem())
		if p.followed {
			p.links = []link{{plan: p}}
		}
	case reflect.Slice, reflect.Map:
		p.pointers = []uintptr{0}
		p.links = []link{{plan: p}}
	case reflect.Interface:
		p.pointers = []uintptr{wordSize}
		p.links = []link{{plan: p}}
		p.dynamic = map[unsafe.Pointer]*plan{}
	}
}

func (p *plan) compileArray() {
	elem := p.elem()
	p.length = p.typ.Len()
	if elem.flat() {
		p.addSpan(0, p.size)
		return
	}
	for i := range uintptr(p.length) {
		p.include(elem, "[]", i*elem.size, true)
	}
}

func (p *plan) compileStruct() {
	for i := range p.typ.NumField() {
		f := p.typ.Field(i)
		tag := f.Tag.Get("checkpoint")
		switch {
		case tag == "-", f.Tag.Get("toki") == "-", tag == "follow" && i == 0 && f.Type.Size() == 0:
			continue
		case tag == "", tag == "keep", tag == "nosum":
		default:
			panic(fmt.Errorf(`toki: the field %s of %s has the tag checkpoint:%q; use "keep", "nosum" or "-"`, f.Name, p.typ, tag))
		}
		part := p.planner.planOf(f.Type)
		p.include(part, "."+f.Name, f.Offset, tag != "keep")
		if tag == "" && f.Name != "_" {
			p.fields = append(p.fields, field{f.Name, f.Offset, part})
		}
		// The padding after the field is copied with it, so that neighbours make one span.
		next := p.size
		if i+1 < p.typ.NumField() {
			next = p.typ.Field(i + 1).Offset
		}
		p.addSpan(f.Offset+part.size, next)
	}
}

// include adds what is copied of a field or an element that lies at offset.
func (p *plan) include(part *plan, path string, offset uintptr, withLinks bool) {
	for _, s := range part.spans {
		p.addSpan(offset+s.from, offset+s.to)
	}
	for _, word := range part.pointers {
		p.pointers = append(p.pointers, offset+word)
	}
	if withLinks {
		for _, l := range part.links {
			p.links = append(p.links, link{path + l.path, offset + l.offset, l.plan})
		}
	}
}

func (p *plan) addSpan(from, to uintptr) {
	last := len(p.spans) - 1
	switch {
	case from == to:
	case last >= 0 && p.spans[last].to == from:
		p.spans[last].to = to
	default:
		p.spans = append(p.spans, span{from, to})
	}
}

// flat reports whether a value can be copied as plain bytes.
func (p *plan) flat() bool {
	return len(p.pointers) == 0 && p.whole
}

func (p *plan) elem() *plan {
	if p.elemPlan == nil {
		p.elemPlan = p.planner.planOf(p.typ.Elem())
	}
	return p.elemPlan
}

func (p *plan) key() *plan {
	if p.keyPlan == nil {
		p.keyPlan = p.planner.planOf(p.typ.Key())
	}
	return p.keyPlan
}
