//go:build !amd64

package storage

import "unsafe"

func prefetch(_, _ unsafe.Pointer) {}
