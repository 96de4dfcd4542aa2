package components

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
)

// MarshalJSON returns the timer's progress, for the game's own save: the time left, the periods
// fired, and whether it is idle, running, paused or done. Settings, Data and callbacks are not saved.
// A timer with no settings is null, which loads as nothing.
func (t TimerData) MarshalJSON() ([]byte, error) {
	if t.hasNoSettings() {
		return []byte(null), nil
	}
	return savefile.EncodeProgress(t.saved())
}

// UnmarshalJSON replaces the timer's progress with what MarshalJSON returned, and keeps its settings.
// A running timer on Wall is charged the time since the save. After an error nothing has changed.
//
// The timer must have its settings already. Package json makes an empty one for a nil pointer or a map
// entry, which is an error: keep such saves as json.RawMessage until their timers exist.
//
// An object with the timer's own fields, such as "Delay", is read into those fields instead.
func (t *TimerData) UnmarshalJSON(data []byte) error {
	err := t.load(data)
	if errors.Is(err, savefile.ErrNotProgress) && namesFieldOf[TimerData](data) {
		type fields TimerData // without this method
		return json.Unmarshal(data, (*fields)(t))
	}
	return err
}

// GobEncode is MarshalJSON for package gob.
func (t TimerData) GobEncode() ([]byte, error) { return t.MarshalJSON() }

// GobDecode is UnmarshalJSON for package gob. It reads only progress.
func (t *TimerData) GobDecode(data []byte) error { return t.load(data) }

// namesFieldOf reports whether data is a JSON object with a key for an exported field of T.
func namesFieldOf[T any](data []byte) bool {
	var keys map[string]present
	if json.Unmarshal(data, &keys) != nil {
		return false
	}
	for key := range keys {
		if f, ok := reflect.TypeFor[T]().FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, key) }); ok && f.IsExported() {
			return true
		}
	}
	return false
}

func (t *TimerData) saved() timer.Saved {
	progress, shutDown := t.view().BeforeShutdown()
	saved := timer.Saved{Progress: progress}
	c := lifecycle.ClockFor(&t.timerHolder)
	switch counting := c != nil && (lifecycle.View(&t.timerHolder).Counting || shutDown && progress.Status == timer.Running); {
	case progress.Loaded != nil: // its time away has yet to be charged
		saved.Date = *progress.Loaded
	case counting && c.ID == clock.Wall:
		saved.Date = c.Date(c.Now())
	case counting && !progress.ZeroDelay:
		saved.Next = ticks.Sub(saved.Next, c.Unshown())
	}
	return saved
}

func (t *TimerData) load(data []byte) error {
	if string(data) == null {
		return nil
	}
	saved, err := savefile.DecodeProgress(data)
	if err == nil {
		err = t.checkLoad()
	}
	if err != nil {
		return fmt.Errorf("toki: cannot load a timer's progress: %w", err)
	}
	p := t.halted()
	p.Load(saved, t.settings())
	t.adopt(p)
	return nil
}

func (t *TimerData) checkLoad() error {
	if t.hasNoSettings() {
		return errNoTimerSettings
	}
	if it := lifecycle.Live(&t.timerHolder); it != nil {
		return it.Driver().(timer.Driver).CheckLoad()
	}
	return nil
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
