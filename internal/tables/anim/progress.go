package anim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/internal/text"
	"github.com/toki/toki/internal/ticks"
)

const (
	formatVersion = 1
	// MaxSave is the size in bytes of the largest progress that is written or read.
	MaxSave = 1 << 20
)

// Progress is a playhead as it is stored: a format that every later release must read. It names
// states and frames instead of numbering them, and its times count from the moment of saving.
type Progress struct {
	Version int `json:"version"`
	savedState
	Lap         int          `json:"lap"`
	Position    float64      `json:"position"` // now, or of the last stop if the next is overdue
	Falling     bool         `json:"falling,omitzero"`
	Stage       string       `json:"stage"`
	Fired       int32        `json:"fired,omitzero"` // how many of a stop's frames or hooks are behind it
	TimeInState span         `json:"timeInState"`
	Synced      bool         `json:"synced,omitzero"`
	Windows     []savedFrame `json:"windows,omitempty"` // that are open

	Pace      savedPace   `json:"pace"`
	Backwards bool        `json:"backwards,omitzero"` // which speed 0 does not tell
	Travelled span        `json:"travelled"`          // from Pace.At to Position, as time at speed 1
	Changes   []savedPace `json:"changes,omitempty"`  // that wait for an overdue stop

	Requests []savedRequest `json:"requests,omitempty"`
	Retry    bool           `json:"retry,omitzero"` // the transitions have yet to be tried at this stop
	Try      *span          `json:"try,omitempty"`  // and at this time

	// The events that the game had yet to hear of.
	Passed []savedEvent `json:"passed,omitempty"`
	Outbox []savedEvent `json:"outbox,omitempty"`
}

type savedState struct {
	State    string `json:"state"`
	Unlisted bool   `json:"unlisted,omitzero"` // only another animator knows it
}

type savedFrame struct {
	Name string `json:"name"`
	Nth  int    `json:"nth,omitzero"` // how many earlier frames of the state have this name
}

type savedPace struct {
	At     span     `json:"at"`
	Speed  *float64 `json:"speed"`
	Paused bool     `json:"paused,omitzero"`
}

type savedRequest struct {
	Name  string `json:"name"`
	Made  span   `json:"made"`
	From  span   `json:"from"`
	Until span   `json:"until"`
	Tried bool   `json:"tried,omitzero"`
}

type savedEvent struct {
	Kind string `json:"kind"`
	savedState
	Frame *savedFrame `json:"frame,omitempty"`
	Lap   int         `json:"lap,omitzero"`
	At    *span       `json:"at,omitempty"` // nil for the next run

	hook *Hook // the event is only that this was reached; it is the game's, and is not stored
}

// The stored names. A name never changes, whatever becomes of its constant.
var (
	stageNames = []string{
		moving: "moving", entering: "entering", beginning: "lap ended", atFrames: "at frames", atHooks: "at callbacks",
		atLapEnd: "leaving", finishing: "finishing", resting: "finished",
	}
	kindNames = []string{
		Entered: "entered", FrameReached: "frame", WindowOpened: "opened", WindowClosed: "closed",
		Looped: "looped", Finished: "finished", Exited: "exited",
	}
)

// span is a duration that is stored as text, such as "1.5s", which no JSON library rounds.
type span time.Duration

func (s span) MarshalText() ([]byte, error) { return []byte(time.Duration(s).String()), nil }

func (s *span) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("%.40q is not a duration", text)
	}
	*s = span(d)
	return nil
}

// Encode returns the progress as JSON.
func (s *Progress) Encode() ([]byte, error) {
	isHook := func(e savedEvent) bool { return e.hook != nil }
	s.Passed, s.Outbox = slices.DeleteFunc(s.Passed, isHook), slices.DeleteFunc(s.Outbox, isHook)
	data, err := json.Marshal(s)
	if err == nil && len(data) > MaxSave {
		return nil, fmt.Errorf("it takes %d bytes, and the limit is %d; run a frame first, to deliver the events that wait", len(data), MaxSave)
	}
	return data, err
}

// ErrNoVersion is Decode's error for JSON that is an object, but not one that Encode wrote.
var ErrNoVersion = errors.New(`it has no "version", so it is not the progress of a state table`)

// Decode reads what Encode wrote. It checks all that does not depend on the table.
func Decode(data []byte) (*Progress, error) {
	if len(data) > MaxSave {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(data), MaxSave)
	}
	var header struct {
		Version *int `json:"version"`
	}
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", text.Explain(data, err))
	case header.Version == nil:
		return nil, ErrNoVersion
	case *header.Version != formatVersion:
		return nil, fmt.Errorf("it is of version %d, and this release reads version %d", *header.Version, formatVersion)
	}
	s := new(Progress)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(s)
	if err != nil {
		err = text.Explain(data, err)
	} else {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return s, nil
}

func (s *Progress) check() error {
	switch {
	case !slices.Contains(stageNames, s.Stage):
		return fmt.Errorf("there is no stage %.40q", s.Stage)
	case s.Lap < 0 && !s.Synced:
		return fmt.Errorf("its lap is %d", s.Lap)
	case s.Fired < 0 || s.TimeInState < 0 || s.Travelled < 0:
		return errors.New(`"fired", "timeInState" or "travelled" is negative`)
	case time.Duration(s.Pace.At).Abs() > ticks.Never/2:
		return fmt.Errorf("its speed was set %v ago", -time.Duration(s.Pace.At))
	}
	since := s.Pace.At
	for _, pace := range append([]savedPace{s.Pace}, s.Changes...) {
		if pace.Speed == nil {
			return errors.New("it has no speed")
		}
		if pace.At < since {
			return errors.New("its changes of speed are out of order")
		}
		since = pace.At
	}
	for _, r := range s.Requests {
		if r.Name == "" || r.From > r.Made || r.Made > r.Until {
			return fmt.Errorf("the request %q has no name, or its times are out of order", r.Name)
		}
	}
	return CheckPosition("its position", s.Position)
}
