package clock

import (
	"errors"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// The types in this file are parts of a saved world: a format that every later release must read.

// SavedTime is a clock's latest frame.
type SavedTime struct {
	Start, End time.Duration
	Fraction   uint64 // of a nanosecond after End, in 64 binary places
	Under      uint8  // the ID of the built-in clock that it is, or is under

	Held, Stopped, HitStop, HitStopAbove bool
}

// SaveTime returns c's latest frame.
func (c *State) SaveTime() SavedTime {
	return SavedTime{c.start, c.end.Whole, c.end.Fraction(), c.root, c.Held, c.Stopped, c.HitStop, c.hitStopAbove}
}

// Check returns an error if no clock could have had t.
func (t SavedTime) Check() error {
	if t.Start < 0 || t.End < t.Start || t.Under >= BuiltIn {
		return errors.New("a clock's time cannot be right")
	}
	return nil
}

// LoadTime makes t the latest frame of a clock that is not Wall.
func (c *State) LoadTime(t SavedTime) {
	c.start, c.length, c.end = t.Start, t.End-t.Start, ticks.ExactOf(t.End, t.Fraction)
	c.root, c.Held, c.Stopped, c.HitStop, c.hitStopAbove = t.Under, t.Held, t.Stopped, t.HitStop, t.HitStopAbove
}

// Of reports whether c is of the world that has this stepper.
func (c *State) Of(world *Stepper) bool { return c.stepper == world }

// SavedCooldown is a cooldown on a clock of its world. Its times count from that clock's present.
type SavedCooldown struct{ Ready, Started, Lead, Span time.Duration }

// Save returns a cooldown whose clock shows now.
func (cd *Cooldown) Save(now time.Duration) SavedCooldown {
	return SavedCooldown{ticks.Shift(cd.at, -now), ticks.Shift(cd.started, -now), cd.lead, cd.Span}
}

// On returns the cooldown on a clock that shows now.
func (s SavedCooldown) On(c *State, now time.Duration) Cooldown {
	return Cooldown{Mark{clock: c, at: ticks.Shift(s.Ready, now)}, s.Lead, s.Span, ticks.Shift(s.Started, now)}
}

// SavedStopwatch is SavedCooldown for a stopwatch.
type SavedStopwatch struct {
	Since, Counted time.Duration
	Paused         bool
}

// Save returns a stopwatch whose clock shows now.
func (s *Stopwatch) Save(now time.Duration) SavedStopwatch {
	return SavedStopwatch{ticks.Shift(s.at, -now), s.counted, s.paused}
}

// On returns the stopwatch on a clock that shows now.
func (s SavedStopwatch) On(c *State, now time.Duration) Stopwatch {
	return Stopwatch{Mark{clock: c, at: ticks.Shift(s.Since, now)}, s.Counted, s.Paused}
}

// SavedWall is Wall's latest frame, and the date that its latest time stands for.
type SavedWall struct {
	Date          Date
	Since, Length time.Duration // of the frame: how long before that date it began, and how long it is
}

// SaveWall is SaveTime for Wall.
func (c *State) SaveWall() SavedWall {
	return SavedWall{c.Date(c.Latest()), ticks.Sub(c.Latest(), c.start), c.length}
}

// LoadWall has Wall go on from a saved frame. The time away is part of the next.
func (c *State) LoadWall(saved SavedWall) {
	const longest = ticks.Never / 4
	away, since := min(c.Away(saved.Date, c.wall.date.Time), longest), min(max(saved.Since, 0), longest)
	c.start, c.length = c.Latest()-away-since, min(max(saved.Length, 0), since)
}
