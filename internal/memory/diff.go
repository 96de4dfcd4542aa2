package memory

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Difference is a place where two saved values differ.
type Difference struct {
	Path          string // from the root, such as `.Items[2].Name`; empty for the root itself
	First, Second string // what is there in each, in words
}

// Comparer finds where the roots of two snapshots differ, in the things that a [Hash] counts.
// It is far slower than a sum, so use it to explain sums that differ.
type Comparer struct {
	first, second *Snapshot
	partner       [2]map[int]int // for each block met so far, the block met with it on the other side
	todo          []pair         // a stack
}

// pair is two values to compare, or two runs of elements.
type pair struct {
	plan          *plan
	first, second unsafe.Pointer
	path          *step
	next, end     int // of a run: the indices that are left
}

type step struct {
	before *step
	text   string
}

// Compare returns a comparer of two snapshots that were saved under the same rules.
func Compare(first, second *Snapshot) *Comparer {
	return &Comparer{first: first, second: second, partner: [2]map[int]int{{}, {}}}
}

// Root returns the first difference between the i-th roots of a group of each snapshot, or nil.
func (c *Comparer) Root(first, second *Group, i int) *Difference {
	p := first.copies.plan
	if p != second.copies.plan {
		return &Difference{"", "saved one way", "saved another"}
	}
	if first.roots[i] == nil || second.roots[i] == nil {
		return differ(nil, nilOrSet(first.roots[i]), nilOrSet(second.roots[i]))
	}
	return c.firstDifference(p, first.copies.at(i), second.copies.at(i))
}

// Differ returns the first difference between a part of a saved value from each snapshot, or nil.
func Differ[T any](c *Comparer, first, second *T) *Difference {
	p := c.first.planner.planOf(reflect.TypeFor[T]())
	return c.firstDifference(p, unsafe.Pointer(first), unsafe.Pointer(second))
}

func (c *Comparer) firstDifference(p *plan, first, second unsafe.Pointer) *Difference {
	c.todo = append(c.todo[:0], pair{plan: p, first: first, second: second})
	for len(c.todo) > 0 {
		found := c.compare(c.pop())
		if found != nil {
			return found
		}
	}
	return nil
}

func (c *Comparer) push(p *plan, first, second unsafe.Pointer, path *step) {
	c.todo = append(c.todo, pair{plan: p, first: first, second: second, path: path})
}

func (c *Comparer) pushRun(p *plan, first, second unsafe.Pointer, path *step, n int) {
	if n > 0 {
		c.todo = append(c.todo, pair{plan: p, first: first, second: second, path: path, end: n})
	}
}

// pop returns the next two values, taking a run one element at a time.
func (c *Comparer) pop() pair {
	last := len(c.todo) - 1
	top := c.todo[last]
	c.todo[last].next++
	if top.next+1 >= top.end {
		c.todo = c.todo[:last]
	}
	if top.end == 0 {
		return top
	}
	path := &step{top.path, fmt.Sprintf("[%d]", top.next)}
	return pair{plan: top.plan, first: top.plan.nth(top.first, top.next), second: top.plan.nth(top.second, top.next), path: path}
}

// compare returns a difference in the values themselves, and pushes their parts.
func (c *Comparer) compare(v pair) *Difference {
	p := v.plan
	if p.sum != nil {
		first, second := c.first.sumOf(p, v.first), c.second.sumOf(p, v.second)
		if first == second {
			return nil
		}
		if !c.first.hash.usedFields || !c.second.hash.usedFields {
			return differ(v.path, "one "+p.typ.String(), "another")
		}
	}
	switch strict := c.first.Strict; {
	case p.kept:
	case strict != nil && strict.identity(p, v.first) != strict.identity(p, v.second) && pointerAt(v.first) != nil && pointerAt(v.second) != nil:
		return differ(v.path, "one "+p.typ.String(), "another")
	case p.kind == reflect.Struct:
		for _, f := range slices.Backward(p.fields) {
			c.push(f.plan, unsafe.Add(v.first, f.offset), unsafe.Add(v.second, f.offset), &step{v.path, "." + f.name})
		}
	case p.kind == reflect.Array:
		c.pushRun(p.elem(), v.first, v.second, v.path, p.length)
	case p.kind == reflect.Interface:
		return c.interfaces(v)
	case p.kind == reflect.Slice, p.kind == reflect.Map, p.followed:
		return c.references(v)
	case c.first.sumOf(p, v.first) != c.second.sumOf(p, v.second):
		return &Difference{v.path.String(), p.show(v.first), p.show(v.second)}
	}
	return nil
}

func (c *Comparer) interfaces(v pair) *Difference {
	first, firstAt := v.plan.unwrap(v.first)
	second, secondAt := v.plan.unwrap(v.second)
	if first != second {
		return &Difference{v.path.String(), typeOrNil(first), typeOrNil(second)}
	}
	if first != nil {
		c.push(first, firstAt, secondAt, v.path)
	}
	return nil
}

func (c *Comparer) references(v pair) *Difference {
	i, firstLength := c.first.find(v.plan, v.first)
	j, secondLength := c.second.find(v.plan, v.second)
	switch {
	case firstLength != secondLength && v.plan.followed:
		return differ(v.path, nilOrSet(pointerAt(v.first)), nilOrSet(pointerAt(v.second)))
	case firstLength != secondLength:
		return differ(v.path, fmt.Sprint("of length ", firstLength), fmt.Sprint("of length ", secondLength))
	case i < 0 || j < 0 || firstLength == 0:
		return nil
	}
	partner, firstMet := c.partner[0][i]
	_, secondMet := c.partner[1][j]
	switch {
	case firstMet && partner == j:
		return nil
	case firstMet:
		return differ(v.path, "shared with an earlier value", "not shared with it")
	case secondMet:
		return differ(v.path, "its own", "shared with an earlier value")
	}
	c.partner[0][i] = j
	c.partner[1][j] = i

	first, second := &c.first.blocks[i], &c.second.blocks[j]
	if first.count == isMap {
		return c.maps(first, second, v.path)
	}
	firstAt := c.first.copiesOf(first.plan).at(first.start)
	secondAt := c.second.copiesOf(second.plan).at(second.start)
	if v.plan.followed {
		c.push(first.plan, firstAt, secondAt, v.path)
	} else {
		c.pushRun(first.plan, firstAt, secondAt, v.path, firstLength)
	}
	return nil
}

// maps compares two maps of one length.
func (c *Comparer) maps(first, second *block, path *step) *Difference {
	key, elem := first.plan.key(), first.plan.elem()
	firsts, seconds := c.first.sortedEntries(first), c.second.sortedEntries(second)
	to := func(e entry) *step { return &step{path, "[" + key.show(e.key) + "]"} }
	for i, e := range firsts {
		switch cmp.Compare(e.keySum, seconds[i].keySum) {
		case -1:
			return differ(to(e), "present", "missing")
		case 1:
			return differ(to(seconds[i]), "missing", "present")
		}
	}
	for i, e := range slices.Backward(firsts) {
		c.push(elem, e.value, seconds[i].value, to(e))
	}
	return nil
}

type entry struct {
	key, value       unsafe.Pointer
	keySum, valueSum uint64
}

// sortedEntries orders a saved map by sums, since keys that are pointers differ from one play to the next.
func (s *Snapshot) sortedEntries(b *block) []entry {
	keys, values := s.keysAndValues(b)
	entries := make([]entry, b.length)
	for i := range entries {
		e := &entries[i]
		e.key = keys.at(b.keyStart + i)
		e.value = values.at(b.start + i)
		e.keySum = s.sumOf(keys.plan, e.key)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.keySum, b.keySum) })
	for i := 1; i < len(entries); i++ { // a value may lead far, so it is summed only to break a tie
		if entries[i-1].keySum == entries[i].keySum {
			entries[i-1].valueSum = s.sumOf(values.plan, entries[i-1].value)
			entries[i].valueSum = s.sumOf(values.plan, entries[i].value)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.keySum, b.keySum), cmp.Compare(a.valueSum, b.valueSum))
	})
	return entries
}

func (s *Snapshot) sumOf(p *plan, at unsafe.Pointer) uint64 {
	h := s.Hash()
	h.value(p, at)
	return h.Finish()
}

// differ returns a difference, unless the two descriptions are the same.
func differ(path *step, first, second string) *Difference {
	if first == second {
		return nil
	}
	return &Difference{path.String(), first, second}
}

// String spells a path, without the middle of a long one.
func (s *step) String() string {
	const atEachEnd = 12
	var parts []string
	for ; s != nil; s = s.before {
		parts = append(parts, s.text)
	}
	slices.Reverse(parts)
	omitted := len(parts) - 2*atEachEnd
	if omitted > 1 {
		parts = slices.Replace(parts, atEachEnd, atEachEnd+omitted, fmt.Sprintf(" (%d more) ", omitted))
	}
	return strings.Join(parts, "")
}

// show describes a value without an address, and without reading through a pointer.
func (p *plan) show(at unsafe.Pointer) string {
	switch p.kind {
	case reflect.String:
		return fmt.Sprintf("%.60q", *(*string)(at))
	case reflect.Pointer, reflect.UnsafePointer, reflect.Func, reflect.Chan:
		return nilOrSet(pointerAt(at))
	}
	if p.flat() {
		return fmt.Sprint(p.value(at))
	}
	return "a " + p.typ.String()
}

func nilOrSet(pointer unsafe.Pointer) string {
	if pointer == nil {
		return "nil"
	}
	return "not nil"
}

func typeOrNil(p *plan) string {
	if p == nil {
		return "nil"
	}
	return "of type " + p.typ.String()
}
