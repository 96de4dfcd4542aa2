// Package quicksave keeps one save in a store. A line before it gives a version and a checksum, since
// a changed digit can leave a world that loads, but is not the one that was saved.
package quicksave

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/toki/toki/systems"
)

const header, version = "toki-rollback %d %08x\n", 1

// Why a slot gives no save.
var (
	ErrEmpty   = errors.New("there is none yet")
	ErrDamaged = errors.New("it is damaged")
	ErrNewer   = errors.New("it is from a newer version of the game")
)

// Slot opens the store that has the save.
type Slot func() (systems.Store, error)

// Write replaces the save, wholly or not at all.
func (open Slot) Write(data []byte) error {
	store, err := open()
	if err != nil {
		return err
	}
	return store.Save(append(fmt.Appendf(nil, header, version, crc32.ChecksumIEEE(data)), data...))
}

// Read returns what Write was last given. It never changes the store.
func (open Slot) Read() ([]byte, error) {
	store, err := open()
	if err != nil {
		return nil, err
	}
	stored, err := store.Load()
	if err != nil {
		return nil, err
	}
	if stored == nil {
		return nil, ErrEmpty
	}

	var itsVersion int
	var sum uint32
	line, data, _ := bytes.Cut(stored, []byte("\n"))
	_, err = fmt.Sscanf(string(line), header, &itsVersion, &sum)
	switch {
	case itsVersion > version: // whatever follows it
		return nil, ErrNewer
	case err != nil, itsVersion != version, sum != crc32.ChecksumIEEE(data):
		return nil, ErrDamaged
	}
	return data, nil
}
