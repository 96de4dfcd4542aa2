package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/components"
)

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
