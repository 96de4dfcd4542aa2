package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/internal/clock"
)

// DataEncoder turns the Data of timers into JSON. Its zero value is ready, and it must not be copied.
type DataEncoder struct {
	out  bytes.Buffer
	json *json.Encoder
}

// Encode returns a timer's Data as JSON, or nil if it has none or there is an error. Call it on
// the game's goroutine, because Data is the game's to change.
func (e *DataEncoder) Encode(data any) (json.RawMessage, error) {
	if data == nil {
		return nil, nil
	}
	if e.json == nil {
		e.json = encoder(&e.out)
	}
	e.out.Reset()
	if err := e.json.Encode(data); err != nil {
		return nil, err
	}
	encoded := bytes.TrimSpace(e.out.Bytes())
	// Package json writes these without a word, and would then refuse to read the whole save.
	const maxDepth = 10_000
	switch {
	case !utf8.Valid(encoded):
		return nil, errors.New("its JSON is not UTF-8")
	case len(encoded) > maxDepth && !json.Valid(fmt.Appendf(nil, "[[[%s]]]", encoded)):
		return nil, errors.New("it is nested too deep")
	}
	return bytes.Clone(encoded), nil
}

func encoder(out *bytes.Buffer) *json.Encoder {
	e := json.NewEncoder(out)
	e.SetEscapeHTML(false)
	return e
}

// Encode writes a file with one timer to a line.
func Encode(f File) ([]byte, error) {
	return EncodeEach(f, len(f.Timers), func(i int) *Timer { return &f.Timers[i] })
}

// EncodeEach is Encode for n timers that are not in f.Timers, and so need not be copied there.
func EncodeEach(f File, n int, timer func(i int) *Timer) ([]byte, error) {
	var out bytes.Buffer
	out.Grow(min(160*n, MaxSize))
	version, back := 2, ""
	if r := setbackOf(f.Back); r != nil {
		version, back = Version, fmt.Sprintf("  \"setBack\": {\"from\":%q,\"by\":%q},\n", r.From, r.By)
	}
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"savedAt\": %q,\n%s", version, formatTime(f.SavedAt), back)
	e := encoder(&out)
	value := func(before string, v any) error {
		out.WriteString(before)
		if err := e.Encode(v); err != nil {
			return err
		}
		out.Truncate(out.Len() - 1) // the encoder's newline
		return nil
	}
	if len(f.writes) > 0 {
		if err := value(`  "writes": `, f.writes); err != nil {
			return nil, fmt.Errorf("toki: cannot save the timers: %w", err)
		}
		out.WriteString(",\n")
	}
	out.WriteString(`  "timers": [`)
	separator := "\n    "
	var r record
	for i := 0; i < n && out.Len() <= MaxSize; i++ {
		r = toRecord(timer(i))
		if err := value(separator, &r); err != nil {
			return nil, fmt.Errorf("toki: cannot save the timer with Key %q: %w", r.Key, err)
		}
		separator = ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	if out.Len() > MaxSize {
		return nil, fmt.Errorf("toki: cannot save the timers: %w; keep less in their Data", ErrTooLarge)
	}
	return out.Bytes(), nil
}

func toRecord(t *Timer) record {
	r := record{
		Key: t.Key, Clock: clocks[t.Clock], Remaining: t.Remaining.String(), Period: t.Period.String(), Fired: t.Fired, Paused: t.Paused,
		Times: t.Times, Tag: t.Tag, Immediate: t.Immediate, Manual: t.Manual, Keep: t.Keep, Despawn: t.Despawn, Merge: t.Merge, Quiet: t.Quiet,
		Schedule: t.Schedule.record(), Started: t.started, Data: t.Data,
	}
	if t.Delay != 0 {
		r.Delay = t.Delay.String()
	}
	if t.Interval != 0 {
		r.Interval = t.Interval.String()
	}
	if t.Phase != Update {
		r.Phase = phases[t.Phase]
	}
	if t.changed != t.started {
		r.Changed = t.changed
	}
	return r
}

func (s Schedule) record() *scheduleRecord {
	if !s.Set {
		return nil
	}
	return &scheduleRecord{Next: formatOptionalTime(s.Next), Last: formatInZone(s.Last)}
}

func setbackOf(s clock.Setback) *setbackRecord {
	if s.By == 0 {
		return nil
	}
	return &setbackRecord{From: formatTime(s.From), By: s.By.String()}
}

// formatTime keeps to the years that RFC 3339 has: any other would make the whole save unreadable.
func formatTime(t time.Time) string {
	switch year := t.UTC().Year(); {
	case year < 0:
		return "0000-01-01T00:00:00Z"
	case year > 9999:
		return "9999-12-31T23:59:59Z"
	}
	return t.UTC().Format(time.RFC3339Nano)
}

// formatInZone is formatOptionalTime, but keeps the offset from UTC if RFC 3339 can hold it.
func formatInZone(t time.Time) string {
	_, offset := t.Zone()
	if text, err := t.MarshalText(); err == nil && offset%60 == 0 && !t.IsZero() {
		return string(text)
	}
	return formatOptionalTime(t)
}

func formatOptionalTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return formatTime(t)
}
