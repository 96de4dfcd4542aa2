package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/text"
)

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
