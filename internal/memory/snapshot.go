package memory

import (
	"reflect"
	"unsafe"
)

// Snapshot is one save of some groups of roots and of all that they lead to. The zero value is
// ready for Begin. It must not be copied after that.
type Snapshot struct {
	planner *planner
	groups  []*Group

	blocks  []block // in the order of discovery, which makes it the list of work as well
	index   index
	copies  []*copies // the contents of blocks, by the id of their plan
	wrapped []located // values in interfaces that are yet to be looked into
	mapIter reflect.MapIter
	hash    Hash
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
}

type located struct {
	plan *plan
	at   unsafe.Pointer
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
// It works from lists and not by recursion, so a chain may be of any length.
func (s *Snapshot) End() {
	for _, g := range s.groups {
		g.save(s)
	}
	for next := 0; next < len(s.blocks) || len(s.wrapped) > 0; {
		last := len(s.wrapped) - 1
		if last < 0 {
			s.saveBlock(next)
			next++
			continue
		}
		value := s.wrapped[last]
		s.wrapped[last] = located{}
		s.wrapped = s.wrapped[:last]
		s.discover(value.plan, value.at)
	}
	for _, c := range s.copies {
		if c != nil {
			c.releaseUnused()
		}
	}
}

// discover lists the places that a value leads to directly. It copies nothing.
func (s *Snapshot) discover(p *plan, value unsafe.Pointer) {
	for _, l := range p.links {
		at := unsafe.Add(value, l.offset)
		switch {
		case pointerAt(at) == nil: // a nil slice, map, pointer or interface
		case l.plan.kind == reflect.Interface:
			inner, innerAt := l.plan.unwrap(at)
			if len(inner.links) > 0 {
				s.wrapped = append(s.wrapped, located{inner, innerAt})
			}
		case l.plan.kind == reflect.Slice && (*sliceWords)(at).len == 0:
		default:
			s.list(l.plan.target(at))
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

func (s *Snapshot) list(where place) {
	if where.plan.size == 0 {
		return // such values hold nothing, and whether they share an address is up to the compiler
	}
	if s.index.add(s.blocks, where) {
		s.blocks = append(s.blocks, block{place: where})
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
		s.saveMap(b)
		return
	}
	c := s.copiesOf(b.plan)
	b.length = b.count
	b.start = c.reserve(b.length)
	b.plan.copyMany(c.at(b.start), b.at, b.length)
	s.discoverAll(c, b.start, b.length)
}

func (s *Snapshot) discoverAll(c *copies, start, n int) {
	if len(c.plan.links) > 0 {
		for i := range n {
			s.discover(c.plan, c.at(start+i))
		}
	}
}

// Restore writes every saved value back. It can be called any number of times.
//
// A slice, map or followed value that has not changed is not written to. It may be a table that
// other goroutines are reading.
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
			b.plan.copyMany(b.at, saved, b.length)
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
