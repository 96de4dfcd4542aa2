package memory

import (
	"cmp"
	"errors"
	"reflect"
	"unsafe"
)

// Snapshot is one save of some groups of roots and of all that they lead to. The zero value is
// ready for Begin. It must not be copied after that.
type Snapshot struct {
	// Strict is optional. With it, a sum also tells functions apart by their code, and pointers into that memory by
	// their addresses. It is then good only for comparing two saves that came after that one.
	Strict Extent

	planner *planner
	groups  []*Group

	blocks  []block // in the order of discovery, which makes it the list of work as well
	index   index
	copies  []*copies      // the contents of blocks, by the id of their plan
	wrapped []wrappedValue // values in interfaces that are yet to be looked into
	mapIter reflect.MapIter
	hash    Hash

	refused  []*plan
	refusals []error // one for each of those
}

// place is the identity of some memory outside the roots: a slice's elements, the target of a followed
// pointer, or a map. Slices that overlap are different places, which save the same bytes twice.
type place struct {
	at    unsafe.Pointer
	plan  *plan // of an element; for a map, of the map
	count int   // of elements, or isMap
}

const isMap = -1

// block is a place that has been saved.
type block struct {
	place
	length   int // of elements or entries
	start    int // index of the first element or map value among the copies of its type
	keyStart int
	from     origin
}

type located struct {
	plan *plan
	at   unsafe.Pointer
}

type wrappedValue struct {
	located
	from origin
}

// Begin forgets what was saved, and starts a new save in the same memory.
func (s *Snapshot) Begin(rules *Rules) {
	current := rules.currentPlanner()
	if s.planner != current {
		*s = Snapshot{planner: current}
	}
	s.groups = emptied(s.groups)
	s.blocks = emptied(s.blocks)
	s.wrapped = emptied(s.wrapped)
	s.refused, s.refusals = nil, nil
	clear(s.index.slots)
	clear(s.hash.savedRoots)
	for _, c := range s.copies {
		if c != nil {
			c.used = 0
		}
	}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// End copies the roots of the groups that were opened since Begin, and all that they lead to.
// It works from lists and not by recursion, so a chain may be of any length. Its error names every type
// that could not be saved, and such a snapshot must not be restored.
func (s *Snapshot) End() error {
	for i, g := range s.groups {
		g.save(s, ^int32(i))
	}
	for next := 0; next < len(s.blocks) || len(s.wrapped) > 0; {
		last := len(s.wrapped) - 1
		if last < 0 {
			s.saveBlock(next)
			next++
			continue
		}
		value := s.wrapped[last]
		s.wrapped[last] = wrappedValue{}
		s.wrapped = s.wrapped[:last]
		s.discover(value.plan, value.at, value.from)
	}
	for _, c := range s.copies {
		if c != nil {
			c.releaseUnused()
		}
	}
	return errors.Join(s.refusals...)
}

// discover lists the places that a value leads to directly. It copies nothing. in is the block or group that
// the value is in, and has a link only if the value is inside an interface there.
func (s *Snapshot) discover(p *plan, value unsafe.Pointer, in origin) {
	for i := range p.links {
		l := &p.links[i]
		at, from := unsafe.Add(value, l.offset), origin{in.block, cmp.Or(in.link, l)}
		switch {
		case l.plan.isShared(at):
		case l.plan.refusal != "" && (l.plan.kind != reflect.Pointer || pointerAt(at) != nil):
			s.refuse(l.plan, from)
		case pointerAt(at) == nil: // a nil slice, map, pointer or interface
		case l.plan.kind == reflect.Interface:
			inner, innerAt := l.plan.unwrap(at)
			if len(inner.links) > 0 {
				s.wrapped = append(s.wrapped, wrappedValue{located{inner, innerAt}, from})
			}
		case l.plan.kind == reflect.Slice && (*sliceWords)(at).len == 0:
		default:
			s.list(l.plan.target(at), from)
		}
	}
}

// target returns the place that a slice, map or pointer refers to.
func (p *plan) target(at unsafe.Pointer) place {
	switch p.kind {
	case reflect.Map:
		return place{pointerAt(at), p, isMap}
	case reflect.Slice:
		return place{pointerAt(at), p.elem(), (*sliceWords)(at).len}
	}
	return place{pointerAt(at), p.elem(), 1}
}

func (s *Snapshot) list(where place, from origin) {
	if where.plan.size == 0 {
		return // such values hold nothing, and whether they share an address is up to the compiler
	}
	if s.index.add(s.blocks, where) {
		s.blocks = append(s.blocks, block{place: where, from: from})
	}
}

func (s *Snapshot) copiesOf(p *plan) *copies {
	if p.id < len(s.copies) && s.copies[p.id] != nil {
		return s.copies[p.id]
	}
	return s.addCopies(p)
}

func (s *Snapshot) addCopies(p *plan) *copies {
	for len(s.copies) <= p.id {
		s.copies = append(s.copies, nil)
	}
	s.copies[p.id] = &copies{plan: p}
	return s.copies[p.id]
}

func (s *Snapshot) saveBlock(i int) {
	b := &s.blocks[i] // good until the next discovery, which may move the list
	if b.count == isMap {
		s.saveMap(b, i)
		return
	}
	c := s.copiesOf(b.plan)
	b.length = b.count
	b.start = c.reserve(b.length)
	b.plan.copyMany(c.at(b.start), b.at, b.length)
	s.discoverAll(c, b.start, b.length, i)
}

func (s *Snapshot) discoverAll(c *copies, start, n, block int) {
	if len(c.plan.links) > 0 {
		for i := range n {
			s.discover(c.plan, c.at(start+i), origin{block: int32(block)})
		}
	}
}

// Restore writes every saved value back. It can be called any number of times.
//
// Beyond the roots it writes only what has changed, since that may be a table which other goroutines are reading.
func (s *Snapshot) Restore() {
	for _, g := range s.groups {
		g.copies.plan.transfer(g.roots, g.copies.first, restoring)
	}
	for i := range s.blocks {
		b := &s.blocks[i]
		if b.count == isMap {
			s.restoreMap(b)
			continue
		}
		saved := s.copiesOf(b.plan).at(b.start)
		if !b.plan.sameBytes(b.at, saved, b.length) {
			b.plan.copyChanged(b.at, saved, b.length)
		}
	}
}

// find returns the index of the block that a saved slice, map or pointer refers to, and its length.
// The index is -1 if nothing was saved for it.
func (s *Snapshot) find(p *plan, at unsafe.Pointer) (index, length int) {
	if pointerAt(at) == nil {
		return -1, 0
	}
	where := p.target(at)
	index = s.index.find(s.blocks, where)
	if index < 0 {
		return -1, max(where.count, 0)
	}
	return index, s.blocks[index].length
}
