package components

import (
	"errors"
	"reflect"
)

// null is what a value that is not in use is saved as.
const null = "null"

var errScalingSaved = errors.New("toki: a Scaling is only a handle, and cannot be saved; save its Clock, which has its scalings")

// MarshalJSON always fails: a scaling is saved with its Clock.
func (Scaling) MarshalJSON() ([]byte, error) { return nil, errScalingSaved }

// GobEncode always fails, as MarshalJSON does.
func (Scaling) GobEncode() ([]byte, error) { return nil, errScalingSaved }

// GobDecode always fails. Without it, gob could not load a struct whose *Scaling was nil.
func (*Scaling) GobDecode([]byte) error { return errScalingSaved }

var errCoroutineSaved = errors.New("toki: a coroutine cannot be saved; save how far the game has come, and start it again from there")

// MarshalJSON fails unless c has no settings, so that a save never leaves a coroutine out in silence.
func (c CoroutineData) MarshalJSON() ([]byte, error) {
	c.coroutineHolder = coroutineHolder{}
	return nullIfZero(c, errCoroutineSaved)
}

// GobEncode is MarshalJSON for package gob.
func (c CoroutineData) GobEncode() ([]byte, error) { return c.MarshalJSON() }

// GobDecode accepts what GobEncode returned, and changes nothing.
func (*CoroutineData) GobDecode(data []byte) error {
	if string(data) != null {
		return errCoroutineSaved
	}
	return nil
}

// MarshalJSON fails unless l has no settings, so that a save never leaves a listener out in silence.
func (l ListenerData) MarshalJSON() ([]byte, error) {
	l.listenerHolder = listenerHolder{}
	return nullIfZero(l, errors.New("toki: a listener cannot be saved; leave its field unexported, and set it again after loading"))
}

func nullIfZero(settings any, otherwise error) ([]byte, error) {
	if reflect.ValueOf(settings).IsZero() {
		return []byte(null), nil
	}
	return nil, otherwise
}
