// Package savefile is the format in which timers are saved, which docs/saving.md describes, and the
// writer that stores it off the frame.
package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/text"
)

const (
	// Version is the format that is written. Every earlier one must stay readable.
	Version = 1
	// MaxSize is the size past which a save is neither read nor written.
	MaxSize = 128 << 20
)

// ErrTooLarge is the error of a save past MaxSize.
var ErrTooLarge = fmt.Errorf("the save is larger than the limit of %d MiB", MaxSize>>20)

// File is a save.
type File struct {
	SavedAt time.Time
	Timers  []Timer
}

// Timer is a saved timer.
type Timer struct {
	Settings  components.TimerData // but for Owner and OnFire
	Fired     int
	Remaining time.Duration // at SavedAt; negative if overdue
	Period    time.Duration
	Paused    bool
}

// EncodeData replaces Data with its JSON, or with nil if it has none.
func (t *Timer) EncodeData() error {
	data := t.Settings.Data
	if data == nil {
		return nil
	}
	t.Settings.Data = nil
	var out bytes.Buffer
	if err := encoder(&out).Encode(data); err != nil {
		return err
	}
	// Package json writes these without a word, and would then refuse to read the whole save.
	const maxDepth = 10_000
	switch encoded := out.Bytes(); {
	case !utf8.Valid(encoded):
		return errors.New("its JSON is not UTF-8")
	case len(encoded) > maxDepth && !json.Valid(fmt.Appendf(nil, "[[[%s]]]", encoded)):
		return errors.New("it is nested too deep")
	}
	t.Settings.Data = json.RawMessage(out.Bytes())
	return nil
}

// record is a Timer as JSON. Durations are strings: they are easier to read, and a tool that takes
// numbers for floats would round them.
type record struct {
	Key       string          `json:"key"`
	Clock     string          `json:"clock"`
	Remaining string          `json:"remaining"`
	Period    string          `json:"period"`
	Fired     int             `json:"fired,omitempty"`
	Paused    bool            `json:"paused,omitempty"`
	Delay     string          `json:"delay,omitempty"`
	Interval  string          `json:"interval,omitempty"`
	Times     int             `json:"times,omitempty"`
	Phase     string          `json:"phase,omitempty"`
	Tag       string          `json:"tag,omitempty"`
	Immediate bool            `json:"immediate,omitempty"`
	Manual    bool            `json:"manual,omitempty"`
	Keep      bool            `json:"keep,omitempty"`
	Despawn   bool            `json:"despawn,omitempty"`
	Merge     bool            `json:"merge,omitempty"`
	Quiet     bool            `json:"quiet,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
}

var (
	clocks = []string{components.Scaled: "scaled", components.Unscaled: "unscaled", components.Wall: "wall"}
	phases = []string{components.Update: "update", components.FixedUpdate: "fixed", components.LateUpdate: "late"}
)

func encoder(out *bytes.Buffer) *json.Encoder {
	e := json.NewEncoder(out)
	e.SetEscapeHTML(false)
	return e
}

// Encode writes a file whose Data has been encoded, with one timer to a line.
func Encode(f File) ([]byte, error) {
	var out bytes.Buffer
	out.Grow(min(128*len(f.Timers), MaxSize))
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"savedAt\": %q,\n  \"timers\": [", Version, f.SavedAt.UTC().Format(time.RFC3339Nano))
	e, separator := encoder(&out), "\n    "
	var r record
	for i := range f.Timers {
		out.WriteString(separator)
		r = toRecord(&f.Timers[i])
		if err := e.Encode(&r); err != nil {
			return nil, fmt.Errorf("toki: cannot save the timer with Key %q: %w", r.Key, err)
		}
		out.Truncate(out.Len() - 1) // the encoder's newline
		separator = ",\n    "
		if out.Len() > MaxSize {
			break
		}
	}
	if out.WriteString("\n  ]\n}\n"); out.Len() > MaxSize {
		return nil, fmt.Errorf("toki: cannot save the timers: %w; keep less in their Data", ErrTooLarge)
	}
	return out.Bytes(), nil
}

func toRecord(t *Timer) record {
	s := &t.Settings
	r := record{
		Key: s.Key, Clock: clocks[s.Clock], Remaining: t.Remaining.String(), Period: t.Period.String(), Fired: t.Fired, Paused: t.Paused,
		Times: s.Times, Tag: s.Tag, Immediate: s.Immediate, Manual: s.Manual, Keep: s.Keep, Despawn: s.Despawn, Merge: s.Merge, Quiet: s.Quiet,
	}
	r.Data, _ = s.Data.(json.RawMessage)
	if s.Delay != 0 {
		r.Delay = s.Delay.String()
	}
	if s.Interval != 0 {
		r.Interval = s.Interval.String()
	}
	if s.Phase != components.Update {
		r.Phase = phases[s.Phase]
	}
	return r
}

// Decode reads a save, and checks all of it.
func Decode(data []byte) (File, error) {
	if len(data) > MaxSize {
		return File{}, ErrTooLarge
	}
	data, err := text.UTF8(data)
	if err != nil {
		return File{}, err
	}
	// The version comes first: a newer format may give any field another shape.
	var head struct {
		Version *int `json:"version"`
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return File{}, text.Explain(data, err)
	case head.Version == nil || *head.Version < 1:
		return File{}, errors.New(`it is not a save of timers: it has no "version" from 1 up`)
	case *head.Version > Version:
		return File{}, fmt.Errorf("it has version %d, from a newer release; this one reads up to version %d", *head.Version, Version)
	}
	var body struct {
		Version int      `json:"version"`
		SavedAt string   `json:"savedAt"`
		Timers  []record `json:"timers"`
	}
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields() // a garbled name would otherwise lose its value without a word
	if err := d.Decode(&body); err != nil {
		return File{}, text.Explain(data, err)
	}
	f := File{Timers: make([]Timer, len(body.Timers))}
	if f.SavedAt, err = time.Parse(time.RFC3339Nano, body.SavedAt); err != nil {
		return File{}, fmt.Errorf(`"savedAt" is %q, not a time such as "2030-01-31T18:00:00Z"`, body.SavedAt)
	}
	if body.Timers == nil {
		return File{}, errors.New(`it has no "timers" list`)
	}
	keys := make(map[string]bool, len(body.Timers))
	for i := range body.Timers {
		r := &body.Timers[i]
		if f.Timers[i], err = r.timer(); err == nil && keys[r.Key] {
			err = errors.New("an earlier timer has the same key")
		}
		if err != nil {
			return File{}, fmt.Errorf("timer %d (key %q): %w", i+1, r.Key, err)
		}
		keys[r.Key] = true
	}
	return f, nil
}

func (r *record) timer() (t Timer, err error) {
	duration := func(name, value string, optional bool) time.Duration {
		if value == "" && optional {
			return 0
		}
		d, parseErr := time.ParseDuration(value)
		if parseErr != nil && err == nil {
			err = fmt.Errorf(`%q is %q, not a duration such as "1h30m"`, name, value)
		}
		return d
	}
	clock, phase := slices.Index(clocks, r.Clock), slices.Index(phases, r.Phase)
	if r.Phase == "" {
		phase = int(components.Update)
	}
	t = Timer{
		Fired: r.Fired, Paused: r.Paused, Remaining: duration("remaining", r.Remaining, false), Period: duration("period", r.Period, false),
		Settings: components.TimerData{
			Delay: duration("delay", r.Delay, true), Interval: duration("interval", r.Interval, true),
			Key: r.Key, Clock: components.ClockID(clock), Phase: components.Phase(phase), Times: r.Times, Tag: r.Tag,
			Immediate: r.Immediate, Manual: r.Manual, Keep: r.Keep, Despawn: r.Despawn, Merge: r.Merge, Quiet: r.Quiet,
		},
	}
	if r.Data != nil {
		t.Settings.Data = r.Data
	}
	switch {
	case r.Key == "":
		err = errors.New(`it has no "key"`)
	case clock < 0:
		err = fmt.Errorf(`"clock" is %q, not one of %q`, r.Clock, clocks)
	case phase < 0:
		err = fmt.Errorf(`"phase" is %q, not one of %q`, r.Phase, phases)
	case t.Settings.Clock == components.Wall && t.Settings.Phase == components.FixedUpdate:
		err = errors.New(`the "wall" clock has no "fixed" phase`)
	case r.Times < components.Forever:
		err = fmt.Errorf(`"times" is %d, not -1 or more`, r.Times)
	case r.Fired < 0:
		err = fmt.Errorf(`"fired" is %d, not 0 or more`, r.Fired)
	case t.Period < 0:
		err = fmt.Errorf(`"period" is %v, not 0 or more`, t.Period)
	}
	return t, err
}
