package savefile

import (
	"fmt"
	"sync"
)

// Writer keeps a store in line with one world's keyed timers. The world hands it changes by key. On
// a goroutine of its own, which exists only while there is work, it reads the store, merges them in
// and writes it back. So writers that share a store keep each other's keys; [Kind] has the rules.
//
// How a world uses it:
//
//   - After Open, hand over as Unchanged the keyed timers that the world had already.
//   - After a frame, hand over the keys that changed in it, and no others. The writer counts the
//     rest on by itself, from the Moment.
//   - To wake a loaded timer, or to give it new settings or Data, is Unchanged. Were it Started, a
//     stale copy would bring back a key that another writer has finished.
//   - Flush and Shutdown hand over every key, the untouched ones as Unchanged, since Data can be
//     edited unseen. Then they Wait.
//   - A quick-load (LoadTimers in a persisted world) hands over each loaded key as Started: the
//     player has asked for that state. Keys that the game stops for it are Finished, as ever.
//     The same goes for anything else that takes a clock of the Moment back.
//   - Call Write, even with no changes, when the device's clock has stepped back, when the loaded
//     save is dated in the future, and to try again after a failure. No change is ever dropped
//     because a write failed.
type Writer struct {
	// These belong to the writer's goroutine.
	loaded *Loaded
	ledger ledger

	mu      sync.Mutex
	idle    sync.Cond
	busy    bool
	wanted  bool // Write was called since the last write began
	news    map[string]*news
	order   uint64
	now     Moment
	setBack bool  // the device's clock has stepped back since the last write began
	saved   bool  // the last write succeeded, and Poll has not said so
	failure error // a write failed, and Poll has not said so
}

// NewWriter returns a Writer for a world that took in the loaded timers, dormant, at now. It writes
// nothing until Write. The caller must not use loaded afterwards.
func NewWriter(loaded *Loaded, now Moment) *Writer {
	w := &Writer{loaded: loaded, ledger: newLedger(loaded.File, now), now: now, setBack: loaded.SavedAt.After(now.Time)}
	w.idle.L = &w.mu
	return w
}

// Write has changes stored, and does not wait. Its cost is in step with their number. They must be in
// the order that their deadlines were set. The slice is not kept.
func (w *Writer) Write(now Moment, changes []Change) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setBack = w.setBack || now.Time.Before(w.now.Time)
	w.now = now
	if w.news == nil {
		w.news = make(map[string]*news, len(changes))
	}
	for i := range changes {
		key := changes[i].Timer.Key
		if w.news[key] == nil {
			w.news[key] = new(news)
		}
		w.order++
		w.news[key].add(&changes[i], now, w.order)
	}
	w.wanted = true
	if !w.busy {
		w.busy = true
		go w.work()
	}
}

// Poll returns what has happened since the last Poll or Wait: whether the last write to end has
// succeeded, and the error of one that failed.
func (w *Writer) Poll() (saved bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	saved = w.saved
	err = w.failure
	w.saved = false
	w.failure = nil
	return saved, err
}

// Wait waits until all is written, and returns the error of the last write.
func (w *Writer) Wait() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.busy {
		w.idle.Wait()
	}
	err := w.failure
	w.failure = nil
	if w.saved {
		return nil
	}
	return err
}

// work makes one write.
func (w *Writer) work() {
	news, now, setBack := w.take()
	var err error
	returned := false
	defer func() {
		// The store may be the game's own code, and nothing else on this goroutine could catch its panic.
		if value := recover(); !returned {
			err = fmt.Errorf("toki: cannot save the timers: the store did not return: %v", value)
		}
		w.finish(err, setBack)
	}()
	w.ledger.begin(news)
	err = w.loaded.update(func(stored File) File { return w.ledger.merge(stored, now, setBack) })
	if err == nil {
		w.ledger.saved = w.ledger.write
	}
	returned = true
}

func (w *Writer) take() (all map[string]*news, now Moment, setBack bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	all = w.news
	setBack = w.setBack
	w.news = nil
	w.setBack = false
	w.wanted = false
	return all, w.now, setBack
}

func (w *Writer) finish(err error, setBack bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.saved = err == nil
	if err != nil {
		w.failure = err
		w.setBack = w.setBack || setBack // the store still has its old date
	}
	w.busy = w.wanted
	if w.busy {
		go w.work()
	} else {
		w.idle.Broadcast()
	}
}
