package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

const cacheLine = 64

// Touch reads a byte from each cache line of *p, and returns their sum.
func Touch[T any](p *T) (sum int) {
	size := unsafe.Sizeof(*p)
	for offset := uintptr(0); offset < size; offset += cacheLine {
		sum += int(*(*byte)(unsafe.Add(unsafe.Pointer(p), offset)))
	}
	return sum + int(*(*byte)(unsafe.Add(unsafe.Pointer(p), size-1)))
}

// Touch reads what Get will read for e, and returns a number that depends on it.
func (c *column) Touch(e donburi.Entity) int { return int(uintptr(c.asLastSeen(e))) }

// Outer is the reverse of First: it returns the T whose first field is *field.
func Outer[T, F any](field *F) *T { return (*T)(unsafe.Pointer(field)) }
