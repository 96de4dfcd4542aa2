//go:build !amd64

package storage

import "unsafe"

func prefetch(unsafe.Pointer, uintptr) {}
