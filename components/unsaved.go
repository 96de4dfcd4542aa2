package components

import "errors"

var errScalingSaved = errors.New("toki: a Scaling is only a handle, and cannot be saved; save its Clock, which has its scalings")

// MarshalJSON always fails: a scaling is saved with its Clock.
func (Scaling) MarshalJSON() ([]byte, error) { return nil, errScalingSaved }

// GobEncode always fails, as MarshalJSON does.
func (Scaling) GobEncode() ([]byte, error) { return nil, errScalingSaved }

// GobDecode always fails. Without it, gob could not load a struct whose *Scaling was nil.
func (*Scaling) GobDecode([]byte) error { return errScalingSaved }
