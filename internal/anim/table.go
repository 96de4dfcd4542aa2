package anim

import (
	"errors"
	"fmt"
)

// Table finds the clips of a game's states. It is derived from those, and reads a state again if it
// has been edited in place by the time it is next entered.
type Table struct {
	len   int
	first any // the address of the first state
	name  func(i int) string
	read  func(i int) *Clip
	same  func(i int, c *Clip) bool

	// These are made by Check, or once the table has been searched often enough to be worth it.
	places   map[string]int
	clips    []*Clip
	searches int

	windows map[string]map[string]bool // for each window's name, the states that have one; made on demand

	fault error // of an edit that Find has met
}

const searchesBeforeIndex = 4

// Len returns the number of states.
func (t *Table) Len() int { return t.len }

func (t *Table) makeIndex() {
	t.clips = make([]*Clip, t.len)
	t.places = make(map[string]int, t.len)
	for i := t.len - 1; i >= 0; i-- {
		t.places[t.name(i)] = i
	}
}

func (t *Table) place(name string) (i int, found bool) {
	if t.places == nil {
		t.searches++
		if t.searches > searchesBeforeIndex {
			t.makeIndex()
		}
	}
	if i, found := t.places[name]; found && t.name(i) == name {
		return i, true
	}
	for i := range t.len {
		if t.name(i) == name {
			return i, true
		}
	}
	return 0, false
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
		return t.read(i)
	}
	old := t.clips[i]
	if old != nil && t.same(i, old) {
		return old
	}
	c := t.read(i)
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
	for i := range t.len {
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
	if name == "" && t.len > 0 {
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
	names := make([]string, t.len)
	for i := range names {
		names[i] = t.name(i)
	}
	return fmt.Errorf("there is no state %q; use one of %q", name, names)
}

// Check reads every state, and returns what is wrong with the first that cannot be right.
func (t *Table) Check() error {
	t.makeIndex()
	for i := range t.len {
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
		if t.places[c.Name] != i || !t.same(i, c) {
			return false
		}
	}
	return true
}
