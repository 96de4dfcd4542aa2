package memory

import (
	"cmp"
	"reflect"
	"unsafe"
)

// Group is a list of roots of one type, with their saved values. Its owner keeps it beside one [Snapshot]
// and opens it for every save, which reuses its memory. The zero value is ready to be opened.
type Group struct {
	Name string // for errors; by default that of the type

	roots  []unsafe.Pointer
	before int // how many roots the last save had
	copies copies
}

// Open empties the group, and makes it part of the save that s has begun. Its roots will point to values of type t.
func (g *Group) Open(s *Snapshot, t reflect.Type) {
	p := g.copies.plan
	if p == nil || p.planner != s.planner || p.typ != t {
		g.copies = copies{plan: s.planner.planOf(t)}
	}
	g.copies.used = 0
	g.before = len(g.roots)
	g.roots = g.roots[:0]
	s.groups = append(s.groups, g)
}

// AddAll adds roots, which [Snapshot.End] will copy. A nil one is allowed.
func (g *Group) AddAll(roots []unsafe.Pointer) {
	g.roots = append(g.roots, roots...)
}

// Pointers returns the roots, in the order in which they were added. The caller must not change them.
func (g *Group) Pointers() []unsafe.Pointer {
	return g.roots
}

func (g *Group) save(s *Snapshot, id int32) {
	if g.before > len(g.roots) {
		clear(g.roots[len(g.roots):g.before])
	}
	g.copies.reserve(len(g.roots))
	g.copies.releaseUnused()
	p := g.copies.plan
	if len(p.links) == 0 {
		p.transfer(g.roots, g.copies.first, saving)
		return
	}
	const batch = 32 // few enough to be still in the cache when they are looked into
	for i := 0; i < len(g.roots); i += batch {
		roots := g.roots[i:min(i+batch, len(g.roots))]
		p.transfer(roots, g.copies.at(i), saving)
		for _, root := range roots {
			if root != nil {
				s.discover(p, root, origin{block: id})
			}
		}
	}
}

// Roots is a [Group] whose type is known to the compiler.
type Roots[T any] struct{ Group }

// Open empties the list, and makes it part of the save that s has begun.
func (r *Roots[T]) Open(s *Snapshot) {
	r.Group.Open(s, reflect.TypeFor[T]())
}

// Add adds a root, which [Snapshot.End] will copy.
func (r *Roots[T]) Add(root *T) {
	r.roots = append(r.roots, unsafe.Pointer(root))
}

func (g *Group) name() string { return cmp.Or(g.Name, g.copies.plan.typ.String()) }
