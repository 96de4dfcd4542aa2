package memory

import (
	"reflect"
	"unsafe"
)

// Mixed is a list of roots of any types. Like a [Group], it is opened for every save.
type Mixed struct {
	snapshot *Snapshot
	groups   map[reflect.Type]*typedGroup
	last     *typedGroup // roots of one type tend to come together
	members  []member
	opened   uint64 // counts the calls of Open
}

type typedGroup struct {
	Group
	pointerType unsafe.Pointer // the first word of an interface that holds one of its roots
	opened      uint64         // Mixed.opened, when it was last opened
}

type member struct {
	group *Group
	index int
}

// Open empties the list, and makes it part of the save that s has begun.
func (m *Mixed) Open(s *Snapshot) {
	for t, g := range m.groups {
		if g.opened != m.opened {
			delete(m.groups, t) // or it would keep its last roots alive for good
		}
	}
	m.snapshot = s
	m.last = nil
	m.members = m.members[:0]
	m.opened++
}

// Add adds a root, which [Snapshot.End] will copy. It must be a pointer, and not nil.
func (m *Mixed) Add(root any) {
	words := (*interfaceWords)(unsafe.Pointer(&root))
	if m.last == nil || m.last.pointerType != words.typ {
		m.last = m.groupOf(reflect.TypeOf(root).Elem(), words.typ)
	}
	g := &m.last.Group
	m.members = append(m.members, member{g, len(g.roots)})
	g.roots = append(g.roots, words.data)
}

func (m *Mixed) groupOf(t reflect.Type, pointerType unsafe.Pointer) *typedGroup {
	g := m.groups[t]
	if g == nil {
		g = &typedGroup{pointerType: pointerType}
		if m.groups == nil {
			m.groups = map[reflect.Type]*typedGroup{}
		}
		m.groups[t] = g
	}
	if g.opened != m.opened {
		g.opened = m.opened
		g.Open(m.snapshot, t)
	}
	return g
}

// SavedPart returns the saved copy of a part of the i-th root, such as one of its fields, or all of it.
func SavedPart[T any](m *Mixed, i int, part *T) *T {
	g, index := m.members[i].group, m.members[i].index
	offset := uintptr(unsafe.Pointer(part)) - uintptr(g.roots[index])
	if offset >= g.copies.plan.size {
		panic("memory: SavedPart was given a pointer that is not into the root")
	}
	return (*T)(unsafe.Add(g.copies.at(index), offset))
}
