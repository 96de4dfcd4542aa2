package store

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

const canLock = true

// Package syscall has no names for these.
const (
	deleteOnClose    = 0x04000000
	sharingViolation = syscall.Errno(32)
)

// tryLock opens a file beside the save, and shares it with nobody. Windows removes that file when it
// is closed, or its process ends.
func tryLock(path string) (unlock func(), err error) {
	path += ".lock"
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, deleteOnClose, 0)
	switch {
	case errors.Is(err, sharingViolation):
		return nil, errLocked
	case errors.Is(err, syscall.ERROR_ACCESS_DENIED): // also the answer while the file is being removed
		return nil, fmt.Errorf("%w, or its folder is read-only: %w", errLocked, err)
	case err != nil:
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	return func() { _ = syscall.CloseHandle(handle) }, nil // it was not written
}
