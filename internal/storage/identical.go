package storage

import "unsafe"

// Identical reports whether one interface value is a copy of the other. Unlike ==, it looks at nothing
// that they hold, so it takes constant time and never panics.
func Identical(a, b any) bool {
	type words [2]unsafe.Pointer // the type and the value
	return *(*words)(unsafe.Pointer(&a)) == *(*words)(unsafe.Pointer(&b))
}
