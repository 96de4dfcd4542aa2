package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/internal/savefile"
)

var _ savefile.Locker = file("")

// lockPatience bounds the wait for a game that was suspended in the middle of a write.
const lockPatience = 10 * time.Second

// errLocked is what tryLock returns when another writer has the lock.
var errLocked = errors.New("another running game has it locked")

// LockSave implements savefile.Locker.
func (f file) LockSave() (unlock func(), err error) {
	path, err := f.prepare()
	if err != nil {
		return nil, err
	}
	for start := time.Now(); time.Since(start) < lockPatience; {
		if canLock {
			// Before the first try too, or a game that writes without a break would leave others no turn.
			time.Sleep(rand.N(2 * time.Millisecond))
		}
		unlock, err = tryLock(path)
		if !errors.Is(err, errLocked) {
			return unlock, err
		}
	}
	return nil, fmt.Errorf("%s: gave up after %v: %w", path, lockPatience, err)
}
