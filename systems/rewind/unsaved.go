package rewind

import "errors"

var errSaved = errors.New("toki: a Checkpoint lives only in memory, and cannot be saved; restore it, and save the world's components")

// MarshalJSON always fails, so that a save never leaves a checkpoint out in silence.
func (Checkpoint) MarshalJSON() ([]byte, error) { return nil, errSaved }

// GobEncode always fails, as MarshalJSON does.
func (Checkpoint) GobEncode() ([]byte, error) { return nil, errSaved }

// GobDecode always fails. Without it, gob could not load a struct whose *Checkpoint was nil.
func (*Checkpoint) GobDecode([]byte) error { return errSaved }
