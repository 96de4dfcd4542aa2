package document

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// object is one of a document's numbered values. It gets its type and its memory when it is first referred to.
type object struct {
	raw []byte
	extent
	room int // of a list, beyond its length
}

// link reads a value that leads somewhere.
func (r *Reader) link(c *cursor, p *plan, at unsafe.Pointer) {
	v := p.value(at)
	switch first := c.peek(); {
	case first == 'n':
		c.raw()
		v.SetZero()
	case p.typ == rawType:
		*(*Raw)(at) = c.raw()
	case first != '{' && (p.kind == reflect.Slice || p.kind == reflect.Map):
		r.inPlace(c, p, at, nil)
	case p.kind == reflect.Interface:
		r.held(c.members(), p, at)
	case p.kind == reflect.Func || p.kind == reflect.Chan || p.kind == reflect.UnsafePointer:
		v.Set(r.function(string(in(c.members().name).text()), p.typ))
	default:
		r.follow(c.members(), p, at)
	}
}

// refer makes a pointer, slice or map lead to some memory.
func (p *plan) refer(at, to unsafe.Pointer, length, room int) {
	if p.kind == reflect.Slice {
		*(*[]struct{})(at) = unsafe.Slice((*struct{})(to), length+room)[:length]
	} else {
		*(*unsafe.Pointer)(at) = to
	}
}

// inPlace reads a slice or map that nothing else refers to.
func (r *Reader) inPlace(c *cursor, p *plan, at unsafe.Pointer, room []byte) {
	var o object
	if p.kind == reflect.Map {
		o.extent = makeMap(p)
	} else {
		o = r.makeList(*c, p.elem, room)
	}
	r.contents(c, o.extent)
	p.refer(at, o.at, o.length, o.room)
}

func makeMap(p *plan) extent { return extent{reflect.MakeMap(p.typ).UnsafePointer(), p, mapping} }

// makeList returns memory for the list that comes next. Past a limit for the whole document, it has no spare room.
func (r *Reader) makeList(c cursor, elem *plan, room []byte) (o object) {
	var n int
	if elem.isByte() {
		n = len(decodeBytes(&c))
	} else {
		n = c.count()
	}
	if room != nil {
		o.room = atMost(room, int(min(r.spare/int64(max(elem.size, 1)), 1<<30)))
		r.spare -= int64(o.room) * int64(elem.size)
	}
	o.extent = extent{reflect.MakeSlice(reflect.SliceOf(elem.typ), r.claim(n, elem.size), n+o.room).UnsafePointer(), elem, n}
	r.made(o.at)
	return o
}

func (r *Reader) contents(c *cursor, e extent) {
	switch e.length {
	case single:
		r.step("", "", c, e.plan, e.at)
	case mapping:
		r.mapEntries(c, e)
	default:
		r.list(c, e)
	}
}

func (r *Reader) mapEntries(c *cursor, e extent) {
	var parts []unsafe.Pointer
	plans := [...]*plan{e.plan.key, e.plan.elem}
	for range c.parts('[') {
		if c.count() != len(plans) {
			fail("an entry of a map is not a key and a value")
		}
		for i := range c.parts('[') {
			parts = append(parts, r.allocate(plans[i]))
			r.step("[]", "", c, plans[i], parts[len(parts)-1])
		}
	}
	r.later(&r.entries, func() {
		for entry := range slices.Chunk(parts, len(plans)) {
			key := plans[0].value(entry[0])
			if !key.Comparable() {
				fail("it has a key that no map can have")
			}
			e.plan.value(unsafe.Pointer(&e.at)).SetMapIndex(key, plans[1].value(entry[1]))
		}
	})
}

func (r *Reader) named(name string) reflect.Value {
	v, known := r.Program.named[name]
	if !known {
		fail("nothing has the name %.80q; give it with rewind.Name before Load", name)
	}
	return v
}

// function returns a named function or channel as a type.
func (r *Reader) function(name string, t reflect.Type) reflect.Value {
	if name == "" && t.Kind() == reflect.Func {
		return inert(t)
	}
	v := r.named(name)
	if v.Kind() == t.Kind() && v.CanConvert(t) {
		return v.Convert(t)
	}
	for _, w := range r.wrappers {
		if wrap := w.wrap.Type(); v.CanConvert(wrap.In(0)) && wrap.Out(0).ConvertibleTo(t) {
			return w.wrap.Call([]reflect.Value{v.Convert(wrap.In(0))})[0].Convert(t)
		}
	}
	fail("the name %q is now of a %v, where a %v belongs", name, v.Type(), t)
	return v
}

func (r *Reader) typeOf(member []byte) *plan {
	name := string(in(member).text())
	t := r.typeNamed(name)
	if t == nil {
		fail("the type %.80q is not known; give rewind.Register a value of it before Load", name)
	}
	return r.planOf(t)
}

// held reads what is in an interface.
func (r *Reader) held(m members, p *plan, at unsafe.Pointer) {
	var v reflect.Value
	if m.name != nil {
		v = r.named(string(in(m.name).text()))
	} else {
		inner := r.typeOf(m.typ)
		v = inner.value(r.allocate(inner))
	}
	if v.Kind() == reflect.Interface || !v.Type().Implements(p.typ) || p.typ == placeType && v.Kind() != reflect.Pointer {
		fail("it has a %v where a %v belongs", v.Type(), p.typ)
	}
	p.value(at).Set(v)
	if m.name != nil {
		return
	}
	inner := r.unwrap(p, at) // the interface's own copy, which nothing else has seen yet
	r.step("", "", in(m.value), inner.plan, inner.at)
	if p.typ == placeType && pointerAt(inner.at) == nil {
		inner.plan.refer(inner.at, r.allocate(r.planOf(v.Type().Elem())), single, 0)
	}
}

// follow reads a pointer, slice or map that is written as an object.
func (r *Reader) follow(m members, p *plan, at unsafe.Pointer) {
	want, length := p, mapping
	switch p.kind {
	case reflect.Pointer:
		want, length = r.planOf(p.typ.Elem()), single
	case reflect.Slice:
		want, length = p.elem, 0
	}
	if p.shared && m.name == nil && m.entity == nil && m.at == nil {
		fail("a %v cannot be made anew", p.typ)
	}
	if m.value != nil && length == single && !p.shared {
		p.refer(at, r.allocate(want), single, 0)
		r.step("", "", in(m.value), want, pointerAt(at))
		return
	}
	if m.list != nil && p.kind == reflect.Slice {
		r.inPlace(in(m.list), p, at, m.room)
		return
	}
	to := r.resolve(m, want, length)
	p.refer(at, to.at, to.length, atMost(m.room, to.room))
}

// resolve returns what a reference leads to. length says what is wanted, and is 0 for any list. The result is zero
// if it is in something that is ignored.
func (r *Reader) resolve(m members, want *plan, length int) (o object) {
	switch {
	case m.name != nil:
		v := r.named(string(in(m.name).text()))
		if o.extent = r.extentOf(v); o.length > 0 {
			o.room = v.Cap() - v.Len()
		}
	case m.entity != nil:
		root := must(r.Find(string(in(m.entity).text()), string(in(m.component).text())))
		if root == nil {
			return o
		}
		o.extent = extent{root.At, r.planOf(root.Type), single}
	default:
		o = r.object(m, want, length)
	}
	if m.at != nil && o.at != nil {
		if o = r.descend(o, m); o.plan == nil {
			return o
		}
	}
	if o.at == nil || min(o.length, 0) != length || !alike(o.plan.typ, want.typ) {
		fail("it refers to something other than a %v", want.typ)
	}
	return o
}

// atMost returns a number, which may be missing, within 0 and a limit.
func atMost(raw []byte, limit int) int {
	n, _ := strconv.Atoi(string(raw))
	return min(max(n, 0), limit)
}

func index(raw []byte, limit int) int {
	i, err := strconv.Atoi(string(raw))
	if err != nil || i < 0 || i >= limit {
		fail("it refers to the place %.20s, which is not there", raw)
	}
	return i
}

// descend follows the fields and indices of a reference. It returns no plan if one is ignored.
func (r *Reader) descend(o object, m members) object {
	route, e, left, room := in(m.at), o.extent, 0, o.room // left is how many elements of a list begin at e
	for range route.parts('[') {
		if e.length == single && e.plan.kind == reflect.Array && e.plan.form == nil {
			e, room = extent{e.at, e.plan.elem, e.plan.typ.Len()}, 0
		}
		if e.length != single {
			i := index(route.raw(), e.length)
			e, left = extent{e.plan.nth(e.at, i), e.plan, single}, e.length-i
			continue
		}
		name := route.text()
		f := e.plan.field(string(name))
		if f == nil && r.ignores(e.plan, name) || f != nil && f.plan == nil {
			return object{}
		}
		if f == nil {
			fail("it refers to the field %.40q, which %v has not", name, e.plan.typ)
		}
		e, left, room = extent{unsafe.Add(e.at, f.offset), f.plan, single}, 0, 0
	}
	if m.length != nil {
		e.length = index(m.length, left+1)
		room += left - e.length
	}
	return object{extent: e, room: room}
}

// object returns a numbered value. The first time, that is only memory, which is filled later.
func (r *Reader) object(reference members, p *plan, length int) object {
	number := index(reference.object, len(r.objects)+1)
	if number == 0 {
		fail("it refers to the object 0, which is not there")
	}
	o := &r.objects[number-1]
	if o.plan != nil {
		return *o
	}
	m := in(o.raw).members()
	if reference.at != nil {
		p = r.typeOf(m.typ)
	}
	var c *cursor
	switch {
	case m.entries != nil && length == mapping && reference.at == nil:
		c = in(m.entries)
		o.extent = makeMap(p)
	case m.list != nil:
		c = in(m.list)
		*o = r.makeList(*c, p, m.room)
	default:
		c = in(m.value)
		o.extent = extent{r.allocate(p), p, single}
	}
	r.later(&r.todo, func() { r.contents(c, o.extent) })
	return *o
}
