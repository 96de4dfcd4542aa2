package clock

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// This file is a stored format: what it has once written, it must always read. A cooldown or a
// stopwatch is one line of words, of which the first is the version:
//
//	v2 left=600ms                      a cooldown
//	v2 left=25ms repeat=40ms           one whose Repeat was last called 40 ms before it runs out
//	v2 left=1s of=2s                   one with no Length, that was given 2 s by SetRemaining
//	v2 elapsed=1m30s paused            a stopwatch
//	v2 elapsed=3s clock=unscaled       either, on or under a clock other than Scaled
//	v2 left=2h0m0s clock=wall at=2030-03-30T14:00:00Z   either, with the real time at which that was so
//	v3 left=2h0m0s clock=wall at=2030-03-29T14:00:00Z back=24h0m0s from=2030-03-30T13:00:00Z   and a Setback
//
// Version 3 is written only with a Setback. Version 1 has no "of" or "clock": it is on Wall if it has "at", and otherwise on Scaled.
// Either is the empty text if it has never had a clock.
const (
	textVersion = "v3" // the newest
	maxText     = 256  // bytes; well over the longest that is written
)

// Text returns the cooldown as it is stored.
func (cd Cooldown) Text() ([]byte, error) {
	if cd == (Cooldown{}) {
		return nil, nil
	}
	left, unshown := cd.kept(), cd.clock.Unshown()
	if left > unshown { // one that is not ready is not loaded as ready
		left -= unshown
		cd.lead -= unshown
	}
	from := cd.Lifted().lifted
	if left == 0 {
		return stamp{root: from.root}.line([]byte("left=0s"))
	}
	text := fmt.Appendf(nil, "left=%v", left)
	if cd.lead > 0 {
		text = fmt.Appendf(text, " repeat=%v", cd.lead)
	}
	if cd.Span > 0 {
		text = fmt.Appendf(text, " of=%v", cd.Span)
	}
	return from.line(text)
}

// ParseCooldown reads what Cooldown.Text wrote. The result has no clock.
func ParseCooldown(text []byte) (cd Cooldown, err error) {
	err = parseWords(text, "left", &cd.lifted, map[string]func(string) error{
		"left":   durationInto(&cd.at),
		"repeat": durationInto(&cd.lead),
		"of":     durationInto(&cd.Span),
	})
	return cd, err
}

// Text returns the stopwatch as it is stored.
func (s Stopwatch) Text() ([]byte, error) {
	if s.clock == nil && !s.Loaded() { // it was never started, though it may have been paused
		return nil, nil
	}
	if !s.paused {
		s.counted = ticks.Add(s.counted, s.clock.Unshown())
	}
	s = s.offClock()
	text := fmt.Appendf(nil, "elapsed=%v", s.counted)
	if s.paused {
		text = append(text, " paused"...)
	}
	return s.lifted.line(text)
}

// ParseStopwatch reads what Stopwatch.Text wrote. The result has no clock.
func ParseStopwatch(text []byte) (s Stopwatch, err error) {
	err = parseWords(text, "elapsed", &s.lifted, map[string]func(string) error{
		"elapsed": durationInto(&s.counted),
		"paused":  flagInto(&s.paused),
	})
	return s, err
}

// parseWords hands the value of each word to the reader for its name, and uses the readers up. It reads
// the words about the clock and date into from.
func parseWords(text []byte, required string, from *stamp, readers map[string]func(value string) error) error {
	if len(text) > maxText {
		return fmt.Errorf("it is %d bytes long, and the limit is %d", len(text), maxText)
	}
	words := strings.Fields(string(text))
	if len(words) == 0 {
		return nil
	}
	if !slices.Contains([]string{"v1", "v2", textVersion}, words[0]) {
		return fmt.Errorf("its version is %q, and this release of toki reads up to %q", words[0], textVersion)
	}
	from.set = true
	var back Setback
	readers["clock"], readers["at"] = from.parseClock, from.parseTime
	readers["back"], readers["from"] = durationInto(&back.By), func(value string) error { return back.From.UnmarshalText([]byte(value)) }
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
	if (back.By == 0) != back.From.IsZero() {
		return errors.New(`"back" and "from" must come together`)
	}
	if back.By != 0 {
		from.back = &back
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

var rootNames = []string{Scaled: "scaled", Unscaled: "unscaled", Wall: "wall"}

// line returns the whole text: a version, the words, and then the stamp.
func (s stamp) line(words []byte) ([]byte, error) {
	version := "v2"
	if s.back != nil {
		version = textVersion
	}
	text := fmt.Appendf(nil, "%s %s", version, words)
	if s.root != Scaled {
		text = append(text, " clock="+rootNames[s.root]...)
	}
	if !s.dated {
		return text, nil
	}
	text, err := s.date().Time.AppendText(append(text, " at="...))
	if err != nil || s.back == nil {
		return text, err
	}
	return s.back.From.UTC().AppendText(fmt.Appendf(text, " back=%v from=", s.back.By))
}

func (s *stamp) parseClock(value string) error {
	root := slices.Index(rootNames, value)
	if root < 0 {
		return fmt.Errorf("the clocks are %q", rootNames)
	}
	s.root = uint8(root)
	return nil
}

func (s *stamp) parseTime(value string) error {
	t, err := time.Parse(time.RFC3339Nano, value)
	s.setTime(t)
	s.root = Wall
	return err
}
