package memory

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// Extent is the memory that a snapshot has saved, in order of address and without overlaps.
type Extent []span

// Extent returns the memory that s has saved, and keeps alive.
func (s *Snapshot) Extent() Extent {
	var all []span
	add := func(at unsafe.Pointer, size uintptr) { all = append(all, span{uintptr(at), uintptr(at) + size}) }
	for _, g := range s.groups {
		for _, root := range g.roots {
			add(root, g.copies.plan.size)
		}
	}
	for _, b := range s.blocks {
		if b.count != isMap {
			add(b.at, uintptr(b.count)*b.plan.size)
		}
	}
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	merged := Extent{{}}
	for _, next := range all {
		if last := &merged[len(merged)-1]; next.from <= last.to {
			last.to = max(last.to, next.to)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// identity returns the code of a function, or the address that a pointer has in the extent, or else 0.
func (e Extent) identity(p *plan, at unsafe.Pointer) uint64 {
	switch p.kind {
	case reflect.Func:
		return uint64(p.value(at).Pointer())
	case reflect.Pointer:
		to := uintptr(pointerAt(at))
		if i := sort.Search(len(e), func(i int) bool { return e[i].to > to }); i < len(e) && e[i].from <= to {
			return uint64(to)
		}
	}
	return 0
}
