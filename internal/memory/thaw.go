package memory

import (
	"reflect"
	"unsafe"
)

// Thaw returns a saved value as one that can be used: its slices, maps and followed pointers lead to copies of
// what was saved. It is for small values without cycles, and leaves what is in interfaces as it is.
func Thaw[T any](h *Hash, saved *T) *T {
	value := *saved
	h.usedFields = true // a difference can be found among them
	h.snapshot.thaw(h.snapshot.planner.planOf(reflect.TypeFor[T]()), unsafe.Pointer(&value))
	return &value
}

func (s *Snapshot) thaw(p *plan, value unsafe.Pointer) {
	for _, l := range p.links {
		at := unsafe.Add(value, l.offset)
		if l.plan.kind == reflect.Interface || l.plan.kind == reflect.Struct {
			continue
		}
		switch i, length := s.find(l.plan, at); {
		case i < 0 && l.plan.kind == reflect.Slice && length == 0:
			l.plan.value(at).SetZero() // so that nothing is appended to memory in use
		case i < 0:
		case l.plan.kind == reflect.Map:
			b, thawed := &s.blocks[i], reflect.MakeMap(l.plan.typ)
			keys, values := s.keysAndValues(b)
			for j := range length {
				thawed.SetMapIndex(keys.values.Index(b.keyStart+j), values.values.Index(b.start+j))
			}
			l.plan.value(at).Set(thawed)
		default:
			elem := l.plan.elem()
			first := reflect.MakeSlice(reflect.SliceOf(elem.typ), length, length).UnsafePointer()
			elem.copyMany(first, s.copiesOf(elem).at(s.blocks[i].start), length)
			for j := range length {
				s.thaw(elem, elem.nth(first, j))
			}
			if *(*unsafe.Pointer)(at) = first; l.plan.kind == reflect.Slice {
				l.plan.value(at).SetCap(length)
			}
		}
	}
}

// SumPlain adds a value that was made from a thawed one, and so is not in the snapshot. It must have no maps or cycles.
func SumPlain[T any](h *Hash, value *T) {
	h.plain(h.snapshot.planner.planOf(reflect.TypeFor[T]()), unsafe.Pointer(value))
}

func (h *Hash) plain(p *plan, at unsafe.Pointer) {
	switch p.kind {
	case reflect.Struct:
		for _, f := range p.fields {
			h.plain(f.plan, unsafe.Add(at, f.offset))
		}
	case reflect.Slice, reflect.Pointer:
		to := p.target(at)
		if to.at == nil {
			to.count = 0
		}
		h.Word(uint64(to.count))
		for i := range to.count {
			h.plain(to.plan, to.plan.nth(to.at, i))
		}
	default:
		h.value(p, at)
	}
}
