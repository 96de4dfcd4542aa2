package anim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/toki/toki/internal/storage"
)

// Table finds the clips of a game's states. It is derived from those, and reads a state again if it
// has been edited in place by the time it is next entered.
type Table struct {
	states []State // the game's own

	// These are made by Check. Until then a table never changes, so worlds may share it.
	places  map[string]int
	clips   []*Clip
	windows map[string]map[string]bool // for each window's name, the states that have one; made on demand
	fault   error                      // of an edit that Find has met
}

// NewTable returns the table of a []components.State. It reads a state only when that is needed.
func NewTable[S any](states []S) *Table { return &Table{states: storage.View[State](states)} }

// IsOf reports whether t was made from this very slice.
func IsOf[S any](t *Table, states []S) bool {
	return t != nil && sameSlice(t.states, storage.View[State](states))
}

func (t *Table) place(name string) (i int, found bool) {
	if i, found := t.places[name]; found && t.states[i].Name == name {
		return i, true
	}
	i = slices.IndexFunc(t.states, func(s State) bool { return s.Name == name })
	return i, i >= 0
}

// Has reports whether the table has a state of that name.
func (t *Table) Has(name string) bool {
	_, found := t.place(name)
	return found
}

// Find returns the clip of that name, or nil.
func (t *Table) Find(name string) *Clip {
	i, found := t.place(name)
	if !found {
		return nil
	}
	return t.clip(i)
}

func (t *Table) clip(i int) *Clip {
	if t.clips == nil {
		return newClip(t.states[i])
	}
	old := t.clips[i]
	if old != nil && old.matches(&t.states[i]) {
		return old
	}
	c := newClip(t.states[i])
	if err := c.check(); err != nil && old != nil {
		t.fault = fmt.Errorf("state %q was edited, and plays as it did before: %w", c.Name, err)
		return old
	}
	t.clips[i] = c
	t.windows = nil
	return c
}

// statesWithWindow returns the names of the states that have a window of that name.
func (t *Table) statesWithWindow(name string) map[string]bool {
	if t.windows != nil {
		return t.windows[name]
	}
	windows := map[string]map[string]bool{}
	for i := range t.states {
		c := t.clip(i)
		for _, f := range c.Frames {
			if !f.IsWindow() {
				continue
			}
			if windows[f.Name] == nil {
				windows[f.Name] = map[string]bool{}
			}
			windows[f.Name][c.Name] = true
		}
	}
	t.windows = windows
	return windows[name]
}

// TakeFault returns what is wrong with a state that was edited in place, if Find has met one since
// the last call.
func (t *Table) TakeFault() error {
	fault := t.fault
	if fault != nil {
		t.fault = nil
	}
	return fault
}

// initial returns the clip that a table starts in. "" names the first.
func (t *Table) initial(name string) *Clip {
	if name == "" && len(t.states) > 0 {
		return t.clip(0)
	}
	if c := t.Find(name); c != nil {
		return c
	}
	return noClip
}

// CheckName returns an error unless the table has a state of that name.
func (t *Table) CheckName(name string) error {
	if t.Has(name) {
		return nil
	}
	names := make([]string, len(t.states))
	for i := range names {
		names[i] = t.states[i].Name
	}
	return fmt.Errorf("there is no state %q; use one of %q", name, names)
}

// Check reads every state, and returns what is wrong with the first that cannot be right.
func (t *Table) Check() error {
	t.clips = make([]*Clip, len(t.states))
	t.places = make(map[string]int, len(t.states))
	for i, s := range slices.Backward(t.states) {
		t.places[s.Name] = i
	}
	for i := range t.states {
		c := t.clip(i)
		err := c.check()
		if err == nil && t.places[c.Name] != i {
			err = errors.New("the name is used twice; rename one")
		}
		if err == nil && c.Next != "" {
			err = t.CheckName(c.Next)
		}
		if err != nil {
			return fmt.Errorf("state %q: %w", c.Name, err)
		}
	}
	return nil
}

// Unchanged reports whether the states are as they were when Check passed them.
func (t *Table) Unchanged() bool {
	for i, c := range t.clips {
		if t.places[c.Name] != i || !c.matches(&t.states[i]) {
			return false
		}
	}
	return true
}
