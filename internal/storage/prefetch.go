package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// prefetched is how many bytes Prefetch asks for at its first pointer.
const prefetched = 256

// Prefetch asks the processor to bring 256 bytes at large, and 192 at small, into its cache. It does not
// wait for them, and never fails, even on nil.
func Prefetch[L, S any](large *L, small *S) { prefetch(unsafe.Pointer(large), unsafe.Pointer(small)) }

// Prefetch asks for what Get will read first for e, and for the next 256 bytes of a long record.
func (c *Column[T, R]) Prefetch(e donburi.Entity, record *R) {
	rest := unsafe.Pointer(record)
	if unsafe.Sizeof(*record) > prefetched {
		rest = unsafe.Add(rest, prefetched)
	}
	if int(e.Id()) < len(c.expected) {
		prefetch(rest, unsafe.Pointer(&c.expected[e.Id()].place))
	}
}

// Outer is the reverse of First: it returns the T whose first field is *field.
func Outer[T, F any](field *F) *T { return (*T)(unsafe.Pointer(field)) }
