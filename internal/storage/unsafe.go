package storage

import "unsafe"

// First returns the first field of a value, which must be an H.
func First[H, T any](value *T) *H { return (*H)(unsafe.Pointer(value)) }

// Outer is the reverse of First: it returns the T whose first field is *field.
func Outer[T, F any](field *F) *T { return (*T)(unsafe.Pointer(field)) }

// Identical reports whether one interface value is a copy of the other. Unlike ==, it looks at nothing
// that they hold, so it takes constant time and never panics.
func Identical(a, b any) bool {
	type words [2]unsafe.Pointer // the type and the value
	return *(*words)(unsafe.Pointer(&a)) == *(*words)(unsafe.Pointer(&b))
}

// View returns the same memory as a slice of another type, which must have the same fields.
func View[To, From any](from []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), len(from))
}

// Untyped returns fn as a function that takes the same pointer without its type.
func Untyped[T, R any](fn func(*T) R) func(unsafe.Pointer) R {
	return *First[func(unsafe.Pointer) R](&fn)
}

// Around returns the T that has *field at an offset.
func Around[T, F any](field *F, offset uintptr) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(field), -int(offset)))
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(list[0])))
}

// SliceAt returns the slice of n elements that begins with *first.
func SliceAt[T any](first *T, n int) []T { return unsafe.Slice(first, n) }
