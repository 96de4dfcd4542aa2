package document

import (
	"reflect"
	"unsafe"
)

// made notes new memory, and returns it.
func (r *Reader) made(at unsafe.Pointer) unsafe.Pointer {
	if r.anyUnsaved {
		if r.fresh == nil {
			r.fresh = map[unsafe.Pointer]bool{}
		}
		r.fresh[at] = true
	}
	return at
}

// KeepUnsaved gives a value that has been read and finished the fields of an old one that are not state. It does
// so too in what their pointers, slices and interfaces lead to, where the read has made that anew.
func (r *Reader) KeepUnsaved(t reflect.Type, loaded, old unsafe.Pointer) {
	if !r.anyUnsaved {
		return
	}
	type pair struct {
		plan        *plan
		loaded, old unsafe.Pointer
	}
	todo := []pair{{r.planOf(t), loaded, old}}
	add := func(p *plan, loaded, old unsafe.Pointer, n int) {
		for i := 0; i < n && (p.depth > 0 || !p.plain); i++ {
			todo = append(todo, pair{p, p.nth(loaded, i), p.nth(old, i)})
		}
	}
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch p, loaded, old := next.plan, next.loaded, next.old; {
		case p.form != nil || p.shared || p.kind == reflect.Map:
		case p.kind == reflect.Struct:
			for _, f := range p.fields {
				if loaded, old := unsafe.Add(loaded, f.offset), unsafe.Add(old, f.offset); f.plan == nil {
					reflect.NewAt(f.typ, loaded).Elem().Set(reflect.NewAt(f.typ, old).Elem())
				} else {
					add(f.plan, loaded, old, 1)
				}
			}
		case p.kind == reflect.Array:
			add(p.elem, loaded, old, p.typ.Len())
		case pointerAt(loaded) == nil || pointerAt(old) == nil:
		case p.kind == reflect.Interface:
			if a, b := r.unwrap(p, loaded), r.unwrap(p, old); a.plan == b.plan {
				add(a.plan, a.at, b.at, 1)
			}
		case r.fresh[pointerAt(loaded)]:
			delete(r.fresh, pointerAt(loaded))
			a, b := p.target(loaded), p.target(old)
			add(p.elem, a.at, b.at, max(min(a.length, b.length), -a.length))
		}
	}
}
