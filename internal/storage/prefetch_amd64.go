package storage

import "unsafe"

//go:noescape
func prefetch(large, small unsafe.Pointer)
