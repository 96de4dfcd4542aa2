package motion

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"
)

const version = 1

// Progress is a tween that is saved by itself, with the values of its variables. Building its steps again
// may have changed those, as a FromTo does.
type Progress struct {
	Version int `json:"version"`
	Saved
	Starts []json.RawMessage `json:"starts,omitempty"` // in place of Saved.Starts
	Values []json.RawMessage `json:"values,omitempty"` // one for each variable, in the order of the arguments
}

// Driver is what a live tween needs of its driver, beyond the usual.
type Driver interface {
	// Adopt replaces the tween's state with one that was loaded. It may call the game.
	Adopt(State)
}

// variables returns what each variable of the tween points to, once.
func (s *State) variables() (found []reflect.Value) {
	for id := range s.trackCount() {
		if t := s.track(id); t.lead == id && t.variable() != nil {
			found = append(found, reflect.ValueOf(t.variable()).Elem())
		}
	}
	return found
}

// Encode returns the tween's Progress as JSON. One that Shutdown ended is saved as it was before.
func (s *State) Encode(now time.Duration) ([]byte, error) {
	p := Progress{Version: version, Saved: s.Save(now), Starts: make([]json.RawMessage, s.trackCount())}
	p.Done = p.Done && !s.ShutDown
	var err error
	for id, start := range p.Saved.Starts {
		if start != nil {
			if p.Starts[id], err = encodeValue(start, reflect.TypeOf(s.Variable(Track(id))).Elem()); err != nil {
				return nil, err
			}
		}
	}
	for _, v := range s.variables() {
		value, err := encodeValue(v.Interface(), v.Type())
		if err != nil {
			return nil, err
		}
		p.Values = append(p.Values, value)
	}
	return json.Marshal(p)
}

// encodeValue refuses a value that would come back as another.
func encodeValue(value any, t reflect.Type) (json.RawMessage, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if back, err := decodeValue(data, t); err != nil || !reflect.DeepEqual(back.Interface(), value) {
		return nil, fmt.Errorf("its %v does not come back from JSON as it was; export its fields, or give it MarshalJSON and UnmarshalJSON", t)
	}
	return data, nil
}

func decodeValue(data json.RawMessage, t reflect.Type) (reflect.Value, error) {
	v := reflect.New(t)
	return v.Elem(), json.Unmarshal(data, v.Interface())
}

// Decode reads what Encode returned.
func Decode(data []byte) (*Progress, error) {
	p := new(Progress)
	switch err := json.Unmarshal(data, p); {
	case p.Version > version:
		return nil, fmt.Errorf("its version is %d, from a later release", p.Version)
	case err != nil:
		return nil, err
	case p.Version < 1:
		return nil, errors.New(`it has no "version"`)
	}
	return p, nil
}

// Restore returns a playing of a step that has got as far as p, and sets its variables. After an error
// it has set none.
func (p *Progress) Restore(step Step, now time.Duration) (s State, err error) {
	saved := p.Saved
	saved.Starts = make([]any, len(p.Starts))
	if err := saved.check(step); err != nil {
		return s, err
	}
	s.Start(step, now)
	for id, data := range p.Starts {
		if variable := s.Variable(Track(id)); variable != nil && p.Tracks[id].Begun {
			start, err := decodeValue(data, reflect.TypeOf(variable).Elem())
			if err != nil {
				return s, fmt.Errorf("the start value of step %d: %w", id+1, err)
			}
			saved.Starts[id] = start.Interface()
		}
	}
	if err := s.Load(step, saved, now); err != nil {
		return s, err
	}
	return s, setAll(s.variables(), p.Values)
}

// setAll sets all of variables, or none.
func setAll(variables []reflect.Value, data []json.RawMessage) (err error) {
	if len(data) != len(variables) {
		return fmt.Errorf("it has %d values, and the steps have %d variables", len(data), len(variables))
	}
	values := make([]reflect.Value, len(data))
	for i, v := range variables {
		if values[i], err = decodeValue(data[i], v.Type()); err != nil {
			return fmt.Errorf("the value of variable %d: %w", i+1, err)
		}
	}
	for i, v := range variables {
		if !reflect.DeepEqual(v.Interface(), values[i].Interface()) { // or else a pointer would be left leading to a copy
			v.Set(values[i])
		}
	}
	return nil
}
