//go:build !(linux || darwin || dragonfly || freebsd || netbsd || openbsd || windows)

package store

const canLock = false

// tryLock does nothing: package syscall has no lock for this system.
func tryLock(string) (unlock func(), err error) { return func() {}, nil }
