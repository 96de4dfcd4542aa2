package storage

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// A prefetch asks the processor to bring memory into its cache. It does not wait for that, and never
// fails, whatever the address. On processors other than amd64 it does nothing.

// largeBytes is how much prefetch asks for at its first address. At its second it asks for 192 bytes.
const largeBytes = 256

func addressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// Prefetch asks for the first 256 bytes of one value, and the first 192 of another. Either may be nil.
func Prefetch[L, S any](large *L, small *S) { prefetch(addressOf(large), addressOf(small)) }

// Prefetch asks for what Get will read first for e, and for the second 256 bytes of its record.
func (c *Column[T, R]) Prefetch(e donburi.Entity, record *R) {
	if int(e.Id()) < len(c.expected) {
		prefetch(addressOf(record)+largeBytes, addressOf(&c.expected[e.Id()].place))
	}
}

// StackTop is where a goroutine's stack once ended. It is only a guess, since stacks move.
type StackTop uintptr

// MarkStack returns the top of the caller's stack.
func MarkStack() StackTop {
	var local byte
	return StackTop(addressOf(&local))
}

// Prefetch asks for the frames at the top, and for the room that further calls will use.
func (s StackTop) Prefetch() {
	top := uintptr(s)
	prefetch(top, top-192)
	prefetch(top+largeBytes, top+2*largeBytes)
}

// Outer is the reverse of First: it returns the T whose first field is *field.
func Outer[T, F any](field *F) *T { return (*T)(unsafe.Pointer(field)) }
