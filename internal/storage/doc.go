// Package storage is the only code that knows how donburi lays a world out in memory, and the only
// code that casts donburi's pointers. Its tests state what it assumes.
package storage
