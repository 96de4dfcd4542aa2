package components

import (
	"fmt"
	"time"
)

func (s *StateEventsData) find(name string) *State {
	for i := range s.States {
		if s.States[i].Name == name {
			return &s.States[i]
		}
	}
	return nil
}

// check returns an error unless the table has a state of that name.
func (s *StateEventsData) check(name string) error {
	if s.Has(name) {
		return nil
	}
	names := make([]string, len(s.States))
	for i := range s.States {
		names[i] = s.States[i].Name
	}
	return fmt.Errorf("there is no state %q; use one of %q", name, names)
}

func (s *StateEventsData) checkStates() error {
	for i := range s.States {
		state := &s.States[i]
		err := state.check()
		if err == nil && s.find(state.Name) != state {
			err = fmt.Errorf("the name is used twice; rename one")
		}
		if err == nil && state.Next != "" {
			err = s.check(state.Next)
		}
		if err != nil {
			return fmt.Errorf("state %q: %w", state.Name, err)
		}
	}
	return nil
}

func (s *State) check() error {
	switch {
	case s.Length < 0:
		return fmt.Errorf("its Length is %v; use 0 or more, and a negative speed to play backwards", s.Length)
	case s.Mode > PlayPingPong:
		return fmt.Errorf("its Mode is %d; use PlayOnce, PlayLoop or PlayPingPong", s.Mode)
	case s.Laps < 0 && s.Mode != PlayOnce:
		return fmt.Errorf("its Laps is %d; use 0 for endless, or more", s.Laps)
	}
	for _, f := range s.Frames {
		for _, at := range [...]float64{f.At, f.Until} {
			if err := checkPosition("its position", at); err != nil {
				return fmt.Errorf("frame %q: %w", f.Name, err)
			}
		}
	}
	for _, c := range s.Cels {
		if err := checkPosition("its position", c.At); err != nil {
			return fmt.Errorf("cel %d: %w", c.Index, err)
		}
	}
	return nil
}

func checkPosition(what string, at float64) error {
	if !(at >= 0 && at <= 1) {
		return fmt.Errorf("%s is %v; use a number from 0 to 1", what, at)
	}
	return nil
}

// laps returns how many laps the state plays, or 0 if it is endless.
func (s *State) laps() int {
	if s.Mode == PlayOnce {
		return 1
	}
	return s.Laps
}

// offset returns how far into a lap a position is. It rounds down, as frames' ends do, but not
// where that would only be a float's error: 0.29 of a second is 290 ms.
func (s *State) offset(position float64) time.Duration {
	if x := position * float64(s.Length) * (1 + 0x1p-50); x < float64(s.Length) {
		return time.Duration(x)
	}
	return s.Length
}

func (s *State) celAt(position float64) int {
	if len(s.Cels) == 0 {
		return -1
	}
	offset := s.offset(position)
	first, shown := &s.Cels[0], (*Cel)(nil)
	for i := range s.Cels {
		c := &s.Cels[i]
		if c.At < first.At {
			first = c
		}
		reached := c.At <= position || s.Length > 0 && s.offset(c.At) <= offset
		if reached && (shown == nil || c.At >= shown.At) {
			shown = c
		}
	}
	if shown == nil {
		return first.Index
	}
	return shown.Index
}

func (f *Frame) window() bool { return f.Until > f.At }
