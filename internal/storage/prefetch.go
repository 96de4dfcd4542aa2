package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// Prefetch asks the processor to bring *p into its cache, and does not wait for that.
func Prefetch[T any](p *T) { prefetch(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Prefetch asks for e's value, for what Get will read, and for its record with the fields that follow that.
func (c *Column[T, R]) Prefetch(e donburi.Entity, value *T, record *R) {
	const following = 32
	prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value))
	prefetch(unsafe.Pointer(record), unsafe.Sizeof(*record)+following)
	if int(e.Id()) < len(c.expected) {
		prefetch(unsafe.Pointer(&c.expected[e.Id()].place), 1)
	}
}

// Outer is the reverse of First: it returns the T whose first field is *field.
func Outer[T, F any](field *F) *T { return (*T)(unsafe.Pointer(field)) }
