//go:build !amd64

package storage

func prefetch(_, _ uintptr) {}
