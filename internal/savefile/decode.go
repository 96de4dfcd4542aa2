package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toki/toki/internal/text"
)

// Decode reads a save, and checks all of it. It takes the timers one at a time and stops at the first
// bad one, so the memory that it needs is in step with the size of data, whatever is in it.
func Decode(data []byte) (File, error) {
	if len(data) > MaxSize {
		return File{}, ErrTooLarge
	}
	data, err := text.UTF8(data)
	if err != nil {
		return File{}, err
	}
	if err := checkVersion(data, "timers", Version); err != nil {
		return File{}, err
	}
	r := reader{data: data, decoder: json.NewDecoder(bytes.NewReader(data))}
	r.decoder.DisallowUnknownFields() // a garbled name would otherwise lose its value without a word
	return r.file()
}

// checkVersion comes first, because a newer format may give any field another shape. If it passes,
// data is a well-formed JSON object.
func checkVersion(data []byte, of string, newest int) error {
	var head struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return explain(data, err)
	case head.Version < 1:
		return fmt.Errorf(`it is not a save of %s: it has no "version" from 1 up`, of)
	case head.Version > newest:
		return newerVersion(head.Version, newest)
	}
	return nil
}

func newerVersion(version, newest int) error {
	return fmt.Errorf("it has version %d, from a newer release; this one reads up to version %d", version, newest)
}

// explain is text.Explain, cut short: package json repeats a bad name or number, however long.
func explain(data []byte, err error) error {
	const longest = 300
	err = text.Explain(data, err)
	if message := err.Error(); len(message) > longest {
		return fmt.Errorf("%.*s (and more)", longest, message)
	}
	return err
}

// reader walks a well-formed JSON object.
type reader struct {
	data    []byte
	decoder *json.Decoder
}

func (r *reader) file() (File, error) {
	var (
		f       File
		savedAt string
		back    *setbackRecord
		writes  [maxWriters]writeID // package json drops what an array has no room for
	)
	if _, err := r.decoder.Token(); err != nil { // the opening brace
		return File{}, err
	}
	for r.decoder.More() {
		token, err := r.decoder.Token()
		if err != nil {
			return File{}, err
		}
		name, _ := token.(string)
		switch {
		case strings.EqualFold(name, "version"):
			err = r.value(name, new(int))
		case strings.EqualFold(name, "savedAt"):
			err = r.value(name, &savedAt)
		case strings.EqualFold(name, "setBack"):
			err = r.value(name, &back)
		case strings.EqualFold(name, "writes"):
			err = r.value(name, &writes)
		case strings.EqualFold(name, "timers"):
			f.Timers, err = r.timers()
		default:
			err = fmt.Errorf("it has the unknown field %.80q", name)
		}
		if err != nil {
			return File{}, err
		}
	}
	for _, id := range writes {
		if id != "" {
			f.writes = append(f.writes, id)
		}
	}
	var fields fieldParser
	f.SavedAt = fields.time("savedAt", savedAt)
	f.Back = fields.setback(back)
	switch {
	case fields.err != nil:
		return File{}, fields.err
	case f.Timers == nil:
		return File{}, errNoTimers
	}
	return f, nil
}

var errNoTimers = errors.New(`it has no "timers" list`)

func (r *reader) timers() ([]Timer, error) {
	if token, err := r.decoder.Token(); err != nil || token != json.Delim('[') {
		return nil, errNoTimers
	}
	timers := []Timer{}
	keys := map[string]bool{}
	var saved record // outside the loop, since it is on the heap
	for r.decoder.More() {
		saved = record{}
		if err := r.value("timers", &saved); err != nil {
			return nil, err
		}
		t, err := saved.timer()
		if err == nil && keys[t.Key] {
			err = errors.New("an earlier timer has the same key")
		}
		if err != nil {
			return nil, fmt.Errorf("timer %d (key %.80q): %w", len(timers)+1, saved.Key, err)
		}
		keys[t.Key] = true
		if len(timers) == cap(timers) {
			timers = slices.Grow(timers, len(timers)) // append's smaller steps would copy a long list five times over
		}
		timers = append(timers, t)
	}
	_, err := r.decoder.Token() // the closing bracket
	return timers, err
}

// value decodes the next value, which is in the top-level field of that name.
func (r *reader) value(name string, into any) error {
	start := r.decoder.InputOffset()
	err := r.decoder.Decode(into)
	if err == nil {
		return nil
	}
	var mismatch *json.UnmarshalTypeError
	if errors.As(err, &mismatch) { // it gives a place within the value, and users need one in the file
		mismatch.Offset += start
		mismatch.Field = strings.TrimSuffix(name+"."+mismatch.Field, ".")
	}
	return explain(r.data, err)
}
