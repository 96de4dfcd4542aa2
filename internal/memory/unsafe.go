package memory

import (
	"bytes"
	"reflect"
	"unsafe"
)

// This file holds what the package assumes of how Go lays values out.

type sliceWords struct {
	data     unsafe.Pointer
	len, cap int
}

type interfaceWords struct {
	typ  unsafe.Pointer // the type, or its method table; nil in a nil interface
	data unsafe.Pointer
}

// isDirect reports whether an interface holds a value of type t in its data word. It asks the runtime
// rather than repeat its rule: only then is the data word of a zero value nil.
func isDirect(t reflect.Type) bool {
	if t.Size() != wordSize {
		return false
	}
	zero := reflect.Zero(t).Interface()
	return (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
}

// unwrap returns the plan and the address of the value in an interface, or nil if there is none.
// Go never changes that value, so it needs no copy, and can be read at any later time.
func (p *plan) unwrap(at unsafe.Pointer) (*plan, unsafe.Pointer) {
	words := (*interfaceWords)(at)
	if words.typ == nil {
		return nil, nil
	}
	if words.typ != p.lastWord {
		p.lastDynamic = p.findDynamic(at)
		p.lastWord = words.typ
	}
	if p.lastDynamic.direct {
		return p.lastDynamic, unsafe.Pointer(&words.data)
	}
	return p.lastDynamic, words.data
}

func (p *plan) findDynamic(at unsafe.Pointer) *plan {
	word := (*interfaceWords)(at).typ
	found := p.dynamic[word]
	if found == nil {
		found = p.planner.planOf(p.value(at).Elem().Type())
		p.dynamic[word] = found
	}
	return found
}

// value returns the value at an address, free of reflect's limits on unexported fields.
func (p *plan) value(at unsafe.Pointer) reflect.Value {
	return reflect.NewAt(p.typ, at).Elem()
}

// nth returns the address of a value in an array of them.
func (p *plan) nth(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.size)
}

func pointerAt(at unsafe.Pointer) unsafe.Pointer {
	return *(*unsafe.Pointer)(at)
}

func bytesAt(at unsafe.Pointer, n uintptr) []byte {
	return unsafe.Slice((*byte)(at), n)
}

// copyOne copies a value. A pointer that changes is first assigned as a pointer, which runs the garbage
// collector's write barrier. Copying the bytes then changes only what is not a pointer.
func (p *plan) copyOne(to, from unsafe.Pointer) {
	for _, offset := range p.pointers {
		copyPointer(to, from, offset)
	}
	for _, s := range p.spans {
		copy(bytesAt(unsafe.Add(to, s.from), s.to-s.from), bytesAt(unsafe.Add(from, s.from), s.to-s.from))
	}
}

func copyPointer(to, from unsafe.Pointer, offset uintptr) {
	word := (*unsafe.Pointer)(unsafe.Add(to, offset))
	wanted := pointerAt(unsafe.Add(from, offset))
	if *word != wanted {
		*word = wanted
	}
}

// copyMany copies n values that lie side by side.
func (p *plan) copyMany(to, from unsafe.Pointer, n int) {
	size := uintptr(n) * p.size
	if !p.whole {
		for i := range n {
			p.copyOne(p.nth(to, i), p.nth(from, i))
		}
		return
	}
	for _, first := range p.pointers {
		for offset := first; offset < size; offset += p.size {
			copyPointer(to, from, offset)
		}
	}
	copy(bytesAt(to, size), bytesAt(from, size))
}

// copyChanged is copyMany, but writes no byte that is right already.
func (p *plan) copyChanged(to, from unsafe.Pointer, n int) {
	for i := range n {
		to, from := p.nth(to, i), p.nth(from, i)
		if n > 1 && p.sameBytes(to, from, 1) {
			continue
		}
		for _, offset := range p.pointers {
			copyPointer(to, from, offset)
		}
		for _, s := range p.spans {
			live := bytesAt(unsafe.Add(to, s.from), s.to-s.from)
			for j, saved := range bytesAt(unsafe.Add(from, s.from), s.to-s.from) {
				if live[j] != saved {
					live[j] = saved
				}
			}
		}
	}
}

// sameBytes reports whether n values side by side are the same in both places, bit for bit.
func (p *plan) sameBytes(a, b unsafe.Pointer, n int) bool {
	return bytes.Equal(bytesAt(a, uintptr(n)*p.size), bytesAt(b, uintptr(n)*p.size))
}

type direction bool

const (
	saving    direction = false
	restoring direction = true
)

// transfer copies between scattered values and an array of their copies, passing over nil.
// The common sizes of flat values get a loop of their own, where a copy is a move or two and not a call.
func (p *plan) transfer(scattered []unsafe.Pointer, copies unsafe.Pointer, d direction) {
	if p.flat() {
		switch p.size {
		case 0:
		case 1:
			transferAs[[1]byte](scattered, copies, d)
		case 4:
			transferAs[[4]byte](scattered, copies, d)
		case 8:
			transferAs[[8]byte](scattered, copies, d)
		case 12:
			transferAs[struct{ a, b, c [4]byte }](scattered, copies, d)
		case 16:
			transferAs[[16]byte](scattered, copies, d)
		case 24:
			transferAs[struct{ a, b, c [8]byte }](scattered, copies, d)
		case 32:
			transferAs[struct{ a, b, c, d [8]byte }](scattered, copies, d)
		default:
			p.transferEach(scattered, copies, d)
		}
		return
	}
	p.transferEach(scattered, copies, d)
}

func (p *plan) transferEach(scattered []unsafe.Pointer, copies unsafe.Pointer, d direction) {
	for i, at := range scattered {
		switch {
		case at == nil:
		case d == restoring:
			p.copyOne(at, p.nth(copies, i))
		default:
			p.copyOne(p.nth(copies, i), at)
		}
	}
}

func transferAs[T any](scattered []unsafe.Pointer, first unsafe.Pointer, d direction) {
	copies := unsafe.Slice((*T)(first), len(scattered))
	if d == restoring {
		for i, at := range scattered {
			if at != nil {
				*(*T)(at) = copies[i]
			}
		}
		return
	}
	for i, at := range scattered {
		if at != nil {
			copies[i] = *(*T)(at)
		}
	}
}
