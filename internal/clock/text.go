package clock

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// This file is a stored format: what it has once written, it must always read. A cooldown or a
// stopwatch is one line of words, of which the first is the version:
//
//	v1 left=600ms                           a cooldown
//	v1 left=25ms repeat=40ms                one whose Repeat was last called 40 ms before it runs out
//	v1 elapsed=1m30s paused                 a stopwatch
//	v1 elapsed=2h0m0s at=2030-03-30T14:00:00Z   either, on Wall: the real time at which that was so
//
// The zero value of either is the empty text.
const (
	textVersion = "v1"
	maxText     = 256 // bytes; over twice the longest that is written
)

// Text returns the cooldown as it is stored.
func (cd Cooldown) Text() ([]byte, error) {
	if cd == (Cooldown{}) {
		return nil, nil
	}
	text := fmt.Appendf(nil, "%s left=%v", textVersion, cd.Left())
	if cd.Left() == 0 {
		return text, nil
	}
	if cd.lead > 0 {
		text = fmt.Appendf(text, " repeat=%v", cd.lead)
	}
	return cd.ready.Lifted().lifted.appendTo(text)
}

// ParseCooldown reads what Cooldown.Text wrote. The result has no clock.
func ParseCooldown(text []byte) (cd Cooldown, err error) {
	err = parseWords(text, "left", map[string]func(string) error{
		"left":   durationInto(&cd.ready.at),
		"repeat": durationInto(&cd.lead),
		"at":     cd.ready.lifted.parse,
	})
	return cd, err
}

// Text returns the stopwatch as it is stored.
func (s Stopwatch) Text() ([]byte, error) {
	if s == (Stopwatch{}) {
		return nil, nil
	}
	s = s.lifted()
	text := fmt.Appendf(nil, "%s elapsed=%v", textVersion, s.counted)
	if s.paused {
		text = append(text, " paused"...)
	}
	return s.since.lifted.appendTo(text)
}

// ParseStopwatch reads what Stopwatch.Text wrote. The result has no clock.
func ParseStopwatch(text []byte) (s Stopwatch, err error) {
	err = parseWords(text, "elapsed", map[string]func(string) error{
		"elapsed": durationInto(&s.counted),
		"paused":  flagInto(&s.paused),
		"at":      s.since.lifted.parse,
	})
	return s, err
}

// parseWords hands the value of each word to the reader for its name, and uses the readers up.
func parseWords(text []byte, required string, readers map[string]func(value string) error) error {
	if len(text) > maxText {
		return fmt.Errorf("it is %d bytes long, and the limit is %d", len(text), maxText)
	}
	words := strings.Fields(string(text))
	if len(words) == 0 {
		return nil
	}
	if words[0] != textVersion {
		return fmt.Errorf("its version is %q, and this release of toki reads only %q", words[0], textVersion)
	}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		read := readers[name]
		if read == nil {
			return fmt.Errorf("%q is unknown, or comes twice", name)
		}
		delete(readers, name)
		if err := read(value); err != nil {
			return fmt.Errorf("%q: %w", word, err)
		}
	}
	if readers[required] != nil {
		return fmt.Errorf("%q is missing", required)
	}
	return nil
}

func durationInto(d *time.Duration) func(string) error {
	return func(value string) (err error) {
		*d, err = time.ParseDuration(value)
		if err == nil && *d < 0 {
			return errors.New("the time is negative")
		}
		return err
	}
}

func flagInto(flag *bool) func(string) error {
	return func(value string) error {
		if value != "" {
			return errors.New("this word takes no value")
		}
		*flag = true
		return nil
	}
}

func (s stamp) appendTo(text []byte) ([]byte, error) {
	if !s.known {
		return text, nil
	}
	return s.time().AppendText(append(text, " at="...))
}

func (s *stamp) parse(value string) error {
	t, err := time.Parse(time.RFC3339Nano, value)
	*s = stampOf(t)
	return err
}
