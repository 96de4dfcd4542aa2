package document

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"unsafe"
)

// link writes a value that leads somewhere.
func (w *Writer) link(p *plan, at unsafe.Pointer) {
	switch to := pointerAt(at); {
	case to == nil:
		w.text("null")
	case p.typ == rawType:
		w.Out = append(w.Out, *(*Raw)(at)...)
	case p.kind == reflect.Interface:
		w.held(p, at)
	case p.kind == reflect.Func:
		w.function(to)
	case p.kind == reflect.Chan && w.byWord[to] != "":
		w.name(w.byWord[to])
	case p.kind == reflect.Chan || p.kind == reflect.UnsafePointer:
		w.fail(`is a %v, which cannot be saved; tag the field toki:"-"`, p.typ)
	case p.shared && p.refusal != "":
		w.within(p, to, p.refusal+"; or give it a name with rewind.Name")
	case p.shared:
		w.within(p, to, `is shared and has no name; give it one with rewind.Name, or tag the field toki:"-"`)
	default:
		room := p.room(at)
		if w.terse {
			room = 0
		}
		w.follow(p.target(at), room)
	}
}

func (w *Writer) name(name string) {
	w.text(`{"name":`)
	w.Out = append(appendText(w.Out, name), '}')
}

func (w *Writer) function(closure unsafe.Pointer) {
	code := func() uintptr { return *(*uintptr)(closure) }
	if w.byWord[closure] == "" && slices.ContainsFunc(w.wrappers, func(x wrapper) bool { return x.code == code() }) {
		closure = pointerAt(dataWord(closure))
	}
	if name := w.byWord[closure]; name != "" || w.spent {
		w.name(name)
		return
	}
	what := "a function"
	if f := runtime.FuncForPC(code()); f != nil {
		file, line := f.FileLine(f.Entry())
		what = fmt.Sprintf("the function %s (%s:%d)", path.Base(f.Name()), path.Base(file), line)
	}
	w.fail("is %s, which has no name; use what rewind.Name returns for it at set-up", what)
}

// held writes what is in an interface.
func (w *Writer) held(p *plan, at unsafe.Pointer) {
	inner := w.unwrap(p, at)
	t := inner.plan.typ
	if name := w.wholeName(inner); name != "" {
		w.name(name)
		return
	}
	if p.typ != placeType && w.needsName(inner) { // and nothing else
		w.value(inner.plan, inner.at)
		return
	}
	w.text("{")
	w.typeName(t, p.typ == valueType || p.typ == placeType)
	w.text(`"value":`)
	if p.typ == placeType {
		w.within(inner.plan, pointerAt(inner.at), "is outside the world; keep it in a component and have that entity own the tween, or give it a name with rewind.Name")
	} else {
		w.step(pathStep{field: "(" + t.String() + ")"}, inner.plan, inner.at)
	}
	w.text("}")
}

// needsName reports whether a value is a function or a shared pointer that has none, and is in nothing that is written.
func (w *Writer) needsName(e extent) bool {
	if e.plan.kind != reflect.Func && !e.plan.shared {
		return false
	}
	to := pointerAt(e.at)
	return to != nil && w.byWord[to] == "" && around(w.all, uintptr(to), uintptr(to)+1) == nil
}

// wholeName returns the name that was given to this very value, with this type, or "".
func (w *Writer) wholeName(e extent) string {
	if !e.plan.direct && e.plan.kind != reflect.Slice {
		return ""
	}
	name := w.byWord[pointerAt(e.at)]
	if v := w.Program.named[name]; name == "" || v.Type() != e.plan.typ || v.Kind() == reflect.Slice && v.Len() != lengthAt(e.at) {
		return ""
	}
	return name
}

// typeName writes a "type" member. Unless anyKnown, the type must have been registered.
func (w *Writer) typeName(t reflect.Type, anyKnown bool) {
	switch name := pointee(t).String(); {
	case len(w.known[name]) > 1:
		w.fail("holds a %v, and two types have that name; rename one", t)
	case w.typeNamed(t.String()) != t || !anyKnown && !w.Program.types[pointee(t)]:
		w.fail("holds a %v, which a save cannot name; give rewind.Register a value that has one", t)
	}
	w.text(`"type":`)
	w.Out = append(appendText(w.Out, t.String()), ',')
}

// within writes a pointer that is not followed.
func (w *Writer) within(p *plan, to unsafe.Pointer, otherwise string) {
	e := extent{to, w.planOf(p.typ.Elem()), single}
	if b := around(w.all, e.start(), max(e.end(), e.start()+1)); b != nil {
		w.reference(e, b, 0)
	} else if name := w.byWord[to]; name != "" {
		w.name(name)
	} else {
		w.fail("is a %v, which %s", p.typ, otherwise)
	}
}

// follow writes a pointer, slice or map. What only it leads to is written in its place.
func (w *Writer) follow(e extent, room int) {
	b := around(w.all, e.start(), e.end())
	if e.length == 0 || e.end() == e.start() {
		b = &block{extent: e, uses: 1} // it has no memory to share
	} else if b == nil || b.uses != 1 || b.entered || len(w.path) > deepestInline {
		w.reference(e, b, room)
		return
	}
	switch {
	case e.length == single:
		w.text(`{"value":`)
		w.step(pathStep{field: throughPointer}, b.plan, b.at)
		w.text("}")
	case room > 0:
		w.text("{")
		w.room(room)
		w.text(`"list":`)
		w.contents(b)
		w.text("}")
	default:
		w.contents(b)
	}
}

// reference writes where an extent is: in which block, and the fields and indices that lead to it there.
func (w *Writer) reference(e extent, b *block, room int) {
	var route []byte
	found := false
	if b != nil {
		route, found = b.routeTo(e)
	}
	switch {
	case !found:
		w.fail("points into a field that is tagged toki:\"-\", or into a value that cannot be saved in parts; point to something that is saved")
		return
	case b.root != nil:
		w.text(`{"entity":"` + b.root.Entity + `","component":`)
		w.Out = appendText(w.Out, b.root.Component)
	case b.name != "":
		w.text(`{"name":`)
		w.Out = appendText(w.Out, b.name)
	case b.number == 0 && w.peeking > 0:
		if w.peeking == 1 {
			w.peeking++
			w.contents(b)
			w.peeking--
		}
	default:
		w.text(`{"object":` + strconv.Itoa(w.numberOf(b)))
	}
	if len(route) > 0 {
		w.text(`,"at":[` + string(route[1:]) + "]")
		if e.length > 0 {
			w.text(`,"length":` + strconv.Itoa(e.length))
		}
	}
	if room > 0 {
		w.text(`,"room":` + strconv.Itoa(room))
	}
	w.text("}")
}

func (w *Writer) numberOf(b *block) int {
	const longestPath = 150
	if b.number == 0 {
		w.objects = append(w.objects, b)
		b.number, b.where = len(w.objects), w.path[1].field
		if len(b.where) < longestPath {
			b.where = w.where(true)
		}
	}
	return b.number
}

// routeTo returns the fields and indices that lead to a part of b, each after a comma.
func (b *block) routeTo(e extent) (route []byte, found bool) {
	if b.at == e.at && b.length == e.length && alike(b.plan.typ, e.plan.typ) {
		return nil, true
	}
	p, offset, inList := b.plan, e.start()-b.start(), b.length > 0
	for b.length != mapping {
		if inList {
			route = strconv.AppendUint(append(route, ','), uint64(offset/p.size), 10)
			offset %= p.size
		}
		if offset == 0 && alike(p.typ, e.plan.typ) {
			return route, inList || e.length == single
		}
		if inList = p.kind == reflect.Array && p.form == nil; inList {
			p = p.elem
			continue
		}
		i := slices.IndexFunc(p.fields, func(f field) bool { return f.offset <= offset && offset < f.offset+f.typ.Size() })
		if i < 0 || p.fields[i].plan == nil {
			break
		}
		route = appendText(append(route, ','), p.fields[i].name)
		p, offset = p.fields[i].plan, offset-p.fields[i].offset
	}
	return nil, false
}
