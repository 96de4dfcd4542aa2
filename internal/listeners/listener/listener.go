// Package listener is the state of a lifecycle listener or an event listener, and the list that keeps
// either sort in order.
package listener

import (
	"cmp"
	"slices"
)

// State is one listener.
type State struct {
	Order   int
	Done    bool
	Stopped bool   // Stop was called, which makes it Done as soon as its driver is told
	Once    bool   // it ends just before its next call
	Event   string // what an event listener hears, in words
}

// Entry is a listener in a List.
type Entry[L any] struct {
	Listener L
	State    *State
	Serial   uint64 // orders those of the same Order
}

// List is listeners in the order they are called. Its zero value is empty.
type List[L any] struct {
	entries  []Entry[L] // changed in place only while there are no readers
	done     int        // how many of them are done
	unsorted bool
	readers  int
}

// Add adds a listener, whose serial must be the highest so far.
func (l *List[L]) Add(listener L, state *State, serial uint64) {
	if n := len(l.entries); n > 0 && l.entries[n-1].State.Order > state.Order {
		l.unsorted = true
	}
	l.entries = append(l.entries, Entry[L]{listener, state, serial})
}

// Entries returns the listeners in no order, with some that are done.
func (l *List[L]) Entries() []Entry[L] { return l.entries }

// OrderChanged says that the Order of a listener has changed.
func (l *List[L]) OrderChanged() { l.unsorted = true }

// OneEnded says that a listener is done. They are taken out once half of them are.
func (l *List[L]) OneEnded() {
	l.done++
	if 2*l.done < len(l.entries) {
		return
	}
	l.entries = slices.DeleteFunc(l.writable(), func(e Entry[L]) bool { return e.State.Done })
	l.done = 0
}

// Open returns the listeners in order, with some that are done. What it returns stays as it is until
// Close, whatever happens to the list.
func (l *List[L]) Open() []Entry[L] {
	if l.unsorted {
		l.unsorted = false
		l.entries = l.writable()
		slices.SortFunc(l.entries, func(a, b Entry[L]) int {
			return cmp.Or(cmp.Compare(a.State.Order, b.State.Order), cmp.Compare(a.Serial, b.Serial))
		})
	}
	l.readers++
	return l.entries
}

// Close ends an Open.
func (l *List[L]) Close() { l.readers-- }

func (l *List[L]) writable() []Entry[L] {
	if l.readers > 0 {
		return slices.Clone(l.entries)
	}
	return l.entries
}
