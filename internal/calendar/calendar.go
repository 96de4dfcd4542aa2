// Package calendar finds the moments at which the clocks of a time zone show a given day and time.
//
// Each schedule has a fixed set of occurrences, and Next returns the first that is later than its
// argument. So the answer never depends on when, or how often, it is asked.
//
// Where a zone's clocks go back and show a time twice, the occurrence is the first of the two. Where
// they jump over a time, it comes as long after the jump as it would have without one: 02:30 becomes
// 03:30. The constructors panic on a day, time or zone that does not exist.
package calendar

import (
	"fmt"
	"time"
)

// Schedule is components.Schedule.
type Schedule interface {
	// Next returns the first occurrence that is later than after, or the zero time if there is none.
	Next(after time.Time) time.Time
}

// OnceAt returns a schedule whose only occurrence is t.
func OnceAt(t time.Time) Schedule {
	if t.IsZero() {
		panic(fmt.Errorf("toki: OnceAt was given the zero time, %v; pass the moment at which to fire", t))
	}
	return once{t.Round(0)} // a monotonic reading would hide a change of the device's clock
}

// Daily returns a schedule with an occurrence on each day.
func Daily(hour, minute int, zone *time.Location) Schedule {
	return daily{newTimeOfDay("Daily", hour, minute, zone)}
}

// Weekly returns a schedule with an occurrence on one day of each week.
func Weekly(day time.Weekday, hour, minute int, zone *time.Location) Schedule {
	mustBeIn("Weekly", "weekday", int(day), int(time.Sunday), int(time.Saturday))
	return weekly{day, newTimeOfDay("Weekly", hour, minute, zone)}
}

// Monthly returns a schedule with an occurrence on one day of each month, or on the last day of a
// month that is too short.
func Monthly(day, hour, minute int, zone *time.Location) Schedule {
	mustBeIn("Monthly", "day", day, 1, 31)
	return monthly{day, newTimeOfDay("Monthly", hour, minute, zone)}
}

// Repeats reports whether next, an occurrence of s, is last over again in a zone further west: both show the same
// date and time, each in its own zone. That is so only of the schedules that follow a zone's clocks.
func Repeats(s Schedule, last, next time.Time) bool {
	switch s.(type) {
	case daily, weekly, monthly:
		_, lastOffset := last.Zone()
		_, nextOffset := next.Zone()
		return next.Sub(last) == time.Duration(lastOffset-nextOffset)*time.Second
	}
	return false
}

func mustBeIn(caller, what string, value, least, most int) {
	if value < least || value > most {
		panic(fmt.Errorf("toki: %s was given the %s %d; use %d to %d", caller, what, value, least, most))
	}
}

type once struct{ at time.Time }

func (o once) Next(after time.Time) time.Time {
	if o.at.After(after) {
		return o.at
	}
	return time.Time{}
}

type daily struct{ at timeOfDay }

func (d daily) Next(after time.Time) time.Time {
	return d.at.next(after, func(time.Time) bool { return true })
}

type weekly struct {
	day time.Weekday
	at  timeOfDay
}

func (w weekly) Next(after time.Time) time.Time {
	return w.at.next(after, func(date time.Time) bool { return date.Weekday() == w.day })
}

type monthly struct {
	day int
	at  timeOfDay
}

func (m monthly) Next(after time.Time) time.Time {
	return m.at.next(after, func(date time.Time) bool {
		endsMonth := date.Add(oneDay).Day() == 1
		return date.Day() == m.day || endsMonth && date.Day() < m.day
	})
}
