package components

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/timers/timer"
)

// MarshalJSON returns the timer's progress, for the game's own save: the time left, the periods
// fired, and whether it is idle, running, paused or done. Settings, Data and callbacks are not saved.
func (t *TimerData) MarshalJSON() ([]byte, error) {
	if t == nil {
		return []byte("null"), nil
	}
	return savefile.EncodeProgress(t.saved())
}

// UnmarshalJSON replaces the timer's progress with what MarshalJSON returned, and keeps its settings.
// A running timer on Wall is charged the time since the save. After an error nothing has changed.
//
// The timer must have its settings already. Package json makes an empty one for a nil pointer or a map
// entry, which is an error: keep such saves as json.RawMessage until their timers exist.
//
// An object with no "version" and no "status" is not progress, and sets the fields that it names.
func (t *TimerData) UnmarshalJSON(data []byte) error {
	err := t.load(data)
	if errors.Is(err, savefile.ErrNotProgress) {
		type fields TimerData // without this method
		return json.Unmarshal(data, (*fields)(t))
	}
	return err
}

// GobEncode is MarshalJSON for package gob.
func (t *TimerData) GobEncode() ([]byte, error) { return t.MarshalJSON() }

// GobDecode is UnmarshalJSON for package gob. It reads only progress.
func (t *TimerData) GobDecode(data []byte) error { return t.load(data) }

func (t *TimerData) saved() timer.Saved {
	last := lifecycle.DraftOf(&t.timerHolder).Log().Last()
	if loaded, _ := last.Value.(timer.Saved); !loaded.Date.IsZero() {
		return loaded // its time away has yet to be charged
	}
	state := lifecycle.View(&t.timerHolder)
	if state == nil {
		return timer.Saved{Progress: timer.Fresh(t.settings())}
	}
	now := lifecycle.Now(&t.timerHolder)
	progress, shutDown := state.Halted(now).BeforeShutdown()
	saved := timer.Saved{Progress: progress}
	counting := state.Counting || shutDown && progress.Status == timer.Running
	if origin := lifecycle.Origin(&t.timerHolder); counting && origin.Clock.Time.ID == clock.Wall {
		saved.Date = origin.Clock.Time.Real(now)
	}
	return saved
}

func (t *TimerData) load(data []byte) error {
	saved, err := savefile.DecodeProgress(data)
	if err == nil {
		err = t.checkLoad()
	}
	if err != nil {
		return fmt.Errorf("toki: cannot load a timer's progress: %w", err)
	}
	t.steer(steer.Call{Op: timer.Load, Value: saved})
	return nil
}

func (t *TimerData) checkLoad() (err error) {
	if t.hasNoSettings() {
		return errNoTimerSettings
	}
	lifecycle.Steer(&t.timerHolder, steer.Call{Op: timer.CheckLoad, Value: &err})
	return err
}

var errNoTimerSettings = errors.New("the TimerData has no settings, as when it is made for a nil pointer or a map entry; " +
	"decode into a timer that is set up, and until then keep its save as a json.RawMessage")

func (t *TimerData) hasNoSettings() bool {
	if t == nil {
		return true
	}
	settings := *t
	settings.timerHolder = timerHolder{}
	return lifecycle.Origin(&t.timerHolder) == nil && reflect.ValueOf(settings).IsZero()
}
