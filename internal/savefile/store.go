package savefile

import (
	"fmt"
	"hash/maphash"
)

// Store is systems.Store.
type Store interface {
	Load() ([]byte, error)
	Save(data []byte) error
}

// Locker is a Store that can keep other writers out, in other processes too, while one reads, merges
// and writes.
type Locker interface {
	// LockSave waits for the lock. It returns an error rather than wait for good.
	LockSave() (unlock func(), err error)
}

// Loaded is a store, and the save that it held when it was last read or written.
type Loaded struct {
	File // empty if nothing was ever saved

	store Store
	hash  uint64 // of the File as it is stored
}

var hashSeed = maphash.MakeSeed()

// Open reads a store. Put the timers in the world, and pass the result to NewWriter.
func Open(s Store) (*Loaded, error) {
	l := &Loaded{store: s}
	if err := l.reload(); err != nil {
		return nil, fmt.Errorf("toki: cannot load the saved timers: %w", err)
	}
	return l, nil
}

// reload brings File up to date. If the save is gone, File stays: no writer removes a save, so that
// does not mean that its keys were finished.
func (l *Loaded) reload() error {
	data, err := l.store.Load()
	if err != nil || data == nil {
		return err
	}
	hash := maphash.Bytes(hashSeed, data)
	if hash == l.hash {
		return nil
	}
	f, err := Decode(data)
	if err != nil {
		return err
	}
	l.File = f
	l.hash = hash
	return nil
}

// update replaces the save with what edit makes of it, under the store's lock if it has one.
func (l *Loaded) update(edit func(stored File) File) error {
	if locker, ok := l.store.(Locker); ok {
		unlock, err := locker.LockSave()
		if err != nil {
			return fmt.Errorf("toki: cannot save the timers: %w", err)
		}
		defer unlock()
	}
	if err := l.reload(); err != nil {
		return fmt.Errorf("toki: cannot save the timers: the save in the store cannot be read, and is left as it is: %w", err)
	}
	f := edit(l.File)
	data, err := Encode(f)
	if err != nil {
		return err
	}
	hash := maphash.Bytes(hashSeed, data)
	if err := l.store.Save(data); err != nil {
		return fmt.Errorf("toki: cannot save the timers: %w", err)
	}
	l.File = f
	l.hash = hash
	return nil
}
