package document

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// extent is a piece of memory that a pointer, slice or map refers to.
type extent struct {
	at     unsafe.Pointer
	plan   *plan // of the value, of a list's elements, or of the map
	length int   // of a list; otherwise one of the constants below
}

const (
	single  = -1
	mapping = -2
)

func (e extent) start() uintptr { return uintptr(e.at) }

func (e extent) end() uintptr {
	if e.length == mapping {
		return e.start() + 1
	}
	return e.start() + e.plan.size*uintptr(max(e.length, 1))
}

// depth orders extents of the same memory: the deeper one has the other in it.
func (e extent) depth() int { return 2*e.plan.depth + min(max(e.length, 0), 1) }

// block is an extent that the survey has found.
type block struct {
	extent
	root *Root
	name string
	rank int // among those of the same extent, the lowest has the others in it

	room    int // of a list: how many more elements its slices have capacity for
	uses    int
	inside  bool          // it lies in another
	entered bool          // something refers to a part of it
	number  int           // among the objects, from 1
	where   string        // how it was first reached, for errors
	entries reflect.Value // of a map: a slice of its keys and values, in which they have addresses
}

// survey finds all that some roots lead to.
type survey struct {
	*Codec
	fixed  []*block // roots and named things, in the order of memory; none is inside another
	found  map[extent]*block
	all    []*block // fixed and found, likewise
	places []unsafe.Pointer
	todo   []extent
	forms  map[extent]converted
	held   map[reflect.Type]bool // by interfaces
}

type converted struct {
	at  unsafe.Pointer
	err error
}

// TypesIn returns the types of some values, and of all that interfaces hold in them.
func (c *Codec) TypesIn(values []any) []reflect.Type {
	s := c.newSurvey(nil)
	s.walk(c.planOf(reflect.TypeOf(values)), unsafe.Pointer(&values))
	s.finish()
	return slices.Collect(maps.Keys(s.held))
}

func (c *Codec) newSurvey(roots []*block) *survey {
	s := &survey{Codec: c, found: map[extent]*block{}, forms: map[extent]converted{}, held: map[reflect.Type]bool{}}
	for i, name := range slices.Sorted(maps.Keys(c.Program.named)) {
		if e := c.extentOf(c.Program.named[name]); e.at != nil && e.end() > e.start() {
			roots = append(roots, &block{extent: e, name: name, rank: i - len(c.Program.named)})
		}
	}
	s.fixed = s.outermost(roots)
	return s
}

// extentOf returns the memory of a named value, if it has any.
func (c *Codec) extentOf(v reflect.Value) extent {
	switch {
	case v.Kind() == reflect.Pointer:
		return extent{word(v), c.planOf(v.Type().Elem()), single}
	case v.Kind() == reflect.Slice && v.Len() > 0:
		return extent{word(v), c.planOf(v.Type().Elem()), v.Len()}
	case v.Kind() == reflect.Map:
		return extent{word(v), c.planOf(v.Type()), mapping}
	}
	return extent{}
}

// outermost sorts blocks, and drops those that lie in others. Lists that overlap become one.
func (s *survey) outermost(blocks []*block) []*block {
	type key struct { // with no pointers, it is quick to move
		start uintptr
		index int
	}
	order := make([]key, len(blocks))
	for i, b := range blocks {
		order[i] = key{b.start(), i}
	}
	slices.SortFunc(order, func(x, y key) int {
		if x.start != y.start {
			return cmp.Compare(x.start, y.start)
		}
		a, b := blocks[x.index], blocks[y.index]
		return cmp.Or(cmp.Compare(b.end(), a.end()), cmp.Compare(b.depth(), a.depth()), cmp.Compare(a.rank, b.rank),
			cmp.Compare(a.plan.typ.String(), b.plan.typ.String()))
	})
	kept := make([]*block, 0, len(blocks))
	for _, next := range order {
		b := blocks[next.index]
		if len(kept) == 0 || b.start() >= kept[len(kept)-1].end() {
			kept = append(kept, b)
			continue
		}
		last := kept[len(kept)-1]
		last.entered, b.inside = true, true
		if b.end() > last.end() && last.length > 0 && last.plan == b.plan && last.name+b.name == "" {
			last.length, last.room = int((b.end()-last.start())/last.plan.size), b.room
		}
	}
	return kept
}

// around returns the block that has some memory in it, or nil.
func around(blocks []*block, start, end uintptr) *block {
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].start() > start }) - 1
	if i < 0 || end > blocks[i].end() {
		return nil
	}
	return blocks[i]
}

// target returns what a pointer, slice or map refers to.
func (p *plan) target(at unsafe.Pointer) extent {
	switch p.kind {
	case reflect.Map:
		return extent{pointerAt(at), p, mapping}
	case reflect.Slice:
		return extent{pointerAt(at), p.elem, lengthAt(at)}
	}
	return extent{pointerAt(at), p.elem, single}
}

// room returns how far the capacity of a slice goes beyond its length. That of toki's own types is of no account.
func (p *plan) room(at unsafe.Pointer) int {
	if p.kind != reflect.Slice || p.elem.terse {
		return 0
	}
	return cap(*(*[]struct{})(at)) - lengthAt(at)
}

func (s *survey) walk(p *plan, at unsafe.Pointer) {
	switch {
	case p.plain:
	case p.form != nil:
		if form := s.convert(p, at); form.err == nil {
			s.walk(p.elem, form.at)
		}
	case p.kind == reflect.Struct:
		for i := range p.fields {
			if f := &p.fields[i]; f.plan != nil {
				s.walk(f.plan, unsafe.Add(at, f.offset))
			}
		}
	case p.kind == reflect.Array:
		s.walkAll(extent{at, p.elem, p.typ.Len()})
	case pointerAt(at) == nil:
	case p.typ == placeType:
		s.places = append(s.places, pointerAt(dataWord(at)))
	case p.shared:
		s.places = append(s.places, pointerAt(at))
	case p.kind == reflect.Interface:
		inner := s.unwrap(p, at)
		s.held[inner.plan.typ] = true
		s.todo = append(s.todo, inner)
	default:
		s.reach(p.target(at), p.room(at))
	}
}

func (s *survey) walkAll(e extent) {
	for i := 0; !e.plan.plain && (i < e.length || i == 0 && e.length == single); i++ {
		s.walk(e.plan, e.plan.nth(e.at, i))
	}
}

// unwrap returns the value in an interface that is not nil.
func (c *Codec) unwrap(p *plan, at unsafe.Pointer) extent {
	inner := c.planOf(p.value(at).Elem().Type())
	if inner.direct {
		return extent{dataWord(at), inner, single}
	}
	return extent{pointerAt(dataWord(at)), inner, single}
}

// convert returns the form of a value. One that leads to other values is made only once, since addresses matter.
func (s *survey) convert(p *plan, at unsafe.Pointer) converted {
	form, known := s.forms[extent{at, p, single}]
	if !known {
		form.at = reflect.New(p.elem.typ).UnsafePointer()
		form.err = p.form.write(at, form.at)
	}
	if !p.plain {
		s.forms[extent{at, p, single}] = form
	}
	return form
}

func (s *survey) reach(e extent, room int) {
	if e.length == 0 || e.end() == e.start() || around(s.fixed, e.start(), e.end()) != nil {
		return
	}
	b := s.found[e]
	if b == nil {
		b = &block{extent: e, rank: 1<<31 - 1}
		s.found[e] = b
		if e.length == mapping {
			b.entries = entriesOf(e.plan.value(unsafe.Pointer(&e.at)))
			for i := range b.entries.Len() {
				s.todo = append(s.todo, b.entry(i, 0), b.entry(i, 1))
			}
		} else {
			s.todo = append(s.todo, e)
		}
	}
	b.uses, b.room = b.uses+1, max(b.room, room)
}

func entriesOf(m reflect.Value) reflect.Value {
	entry := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: m.Type().Key()}, {Name: "Value", Type: m.Type().Elem()}})
	entries := reflect.MakeSlice(reflect.SliceOf(entry), m.Len(), m.Len())
	for i, each := 0, m.MapRange(); each.Next(); i++ {
		entries.Index(i).Field(0).SetIterKey(each)
		entries.Index(i).Field(1).SetIterValue(each)
	}
	return entries
}

// entry returns a map's i-th key, which is part 0, or its value.
func (b *block) entry(i, part int) extent {
	return extent{b.entries.Index(i).Field(part).Addr().UnsafePointer(), [...]*plan{b.plan.key, b.plan.elem}[part], single}
}

// finish walks what is left, and settles which blocks are written.
func (s *survey) finish() {
	for last := len(s.todo) - 1; last >= 0; last = len(s.todo) - 1 {
		e := s.todo[last]
		s.todo = s.todo[:last]
		s.walkAll(e)
	}
	s.all = s.fixed
	if len(s.found) > 0 {
		s.all = s.outermost(slices.AppendSeq(slices.Clone(s.fixed), maps.Values(s.found)))
	}
	for _, at := range s.places {
		if b := around(s.all, uintptr(at), uintptr(at)+1); b != nil {
			b.entered = true
		}
	}
}
