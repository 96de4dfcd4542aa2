package savefile

import (
	"fmt"
	"sync"
)

// Writer encodes and stores files on a goroutine of its own, which exists only while there is work.
// A file that is waiting for its turn is replaced by a later one.
type Writer struct {
	save func([]byte) error

	mu      sync.Mutex
	idle    sync.Cond
	busy    bool
	next    *File
	saved   bool  // the last write succeeded, and Poll has not said so
	failure error // a write failed, and Poll has not said so
}

// NewWriter returns a Writer that stores with save.
func NewWriter(save func([]byte) error) *Writer {
	w := &Writer{save: save}
	w.idle.L = &w.mu
	return w
}

// Write has f stored, and does not wait.
func (w *Writer) Write(f File) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.next = &f; !w.busy {
		w.busy = true
		go w.work()
	}
}

// Poll returns whether a write is under way, and what has happened since the last Poll or Wait.
func (w *Writer) Poll() (busy, saved bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	saved, err = w.saved, w.failure
	w.saved, w.failure = false, nil
	return w.busy, saved, err
}

// Wait waits until all is written, and returns the error of the last write.
func (w *Writer) Wait() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.busy {
		w.idle.Wait()
	}
	err := w.failure
	if w.failure = nil; w.saved {
		return nil
	}
	return err
}

func (w *Writer) work() {
	w.mu.Lock()
	f := w.next
	w.next = nil
	w.mu.Unlock()

	var err error
	returned := false
	defer func() {
		// The browser's storage panics when it is full, and nothing else here could catch that.
		if value := recover(); !returned {
			err = fmt.Errorf("toki: cannot save the timers: the store did not return: %v", value)
		}
		w.finish(err)
	}()
	data, err := Encode(*f)
	if err == nil {
		if err = w.save(data); err != nil {
			err = fmt.Errorf("toki: cannot save the timers: %w", err)
		}
	}
	returned = true
}

func (w *Writer) finish(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.saved = err == nil; err != nil {
		w.failure = err
	}
	if w.busy = w.next != nil; w.busy {
		go w.work()
	} else {
		w.idle.Broadcast()
	}
}
