//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

const canLock = true

// tryLock locks the folder. The file would not do, because each save replaces it with another.
func tryLock(path string) (unlock func(), err error) {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = dir.Close() } // it was not written
	err = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) || errors.Is(err, syscall.EINTR) {
		unlock()
		return nil, errLocked
	}
	// Any other error means that the file system has no locks, which is no reason not to save.
	return unlock, nil
}
