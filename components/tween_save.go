package components

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tweens/motion"
)

// MarshalJSON returns the tween's progress, for the game's own save: its time, direction, speed and pause,
// the start values, and what its variables hold now. Steps and settings are not saved. A tween with no
// settings is null, which loads as nothing.
//
// It fails on a variable that JSON would not give back as it is, such as NaN or a struct with unexported fields.
func (t TweenData) MarshalJSON() ([]byte, error) {
	if t.hasNoSettings() {
		return []byte(null), nil
	}
	s := t.copyState()
	if it := lifecycle.Origin(&t.tweenHolder); it != nil && it.State.Done() {
		s.Asked.Over = s.Done() && !s.ShutDown
	}
	data, err := s.Encode(lifecycle.ClockFor(&t.tweenHolder).SavedNow())
	if err != nil {
		return nil, fmt.Errorf("toki: a tween's progress cannot be saved: %w", err)
	}
	return data, nil
}

// UnmarshalJSON replaces the tween's progress with what MarshalJSON returned, and sets its variables. It makes
// no Call, and does not tell again of an end that came before the save. A tween on Wall is not charged the
// time away. After an error nothing has changed.
//
// The tween must have the same steps already, with the same lengths. Only one that was done can be loaded
// into an empty TweenData, which stays empty.
func (t *TweenData) UnmarshalJSON(data []byte) error {
	if string(data) == null {
		return nil
	}
	if err := t.load(data); err != nil {
		return fmt.Errorf("toki: cannot load a tween's progress: %w", err)
	}
	return nil
}

// GobEncode is MarshalJSON for package gob.
func (t TweenData) GobEncode() ([]byte, error) { return t.MarshalJSON() }

// GobDecode is UnmarshalJSON for package gob.
func (t *TweenData) GobDecode(data []byte) error { return t.UnmarshalJSON(data) }

var errNoTweenSettings = errors.New("the TweenData has no steps, as when it is made for a nil pointer or a map entry; " +
	"decode into a tween that has the same steps, and until then keep its save as a json.RawMessage")

func (t *TweenData) load(data []byte) error {
	progress, err := motion.Decode(data)
	switch {
	case err != nil:
		return err
	case t.hasNoSettings() && progress.Done:
		return nil
	case t.hasNoSettings():
		return errNoTweenSettings
	}
	it := lifecycle.BeginChange(&t.tweenHolder)
	s, err := progress.Restore(motion.Step(t.Step), lifecycle.Now(&t.tweenHolder))
	switch {
	case err != nil:
		return err
	case it != nil:
		it.Driver().(motion.Driver).Adopt(s)
	default:
		lifecycle.NewDraft(&t.tweenHolder, s)
	}
	return nil
}

func (t TweenData) hasNoSettings() bool {
	isNew := lifecycle.Origin(&t.tweenHolder) == nil
	t.tweenHolder = tweenHolder{}
	return isNew && reflect.ValueOf(t).IsZero()
}
