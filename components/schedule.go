package components

import (
	"time"

	"github.com/toki/toki/internal/calendar"
)

// Schedule is a series of moments in the real world, such as 04:00 on each day.
//
// Daily, Weekly and Monthly follow the clocks of a zone through daylight saving. A time that the
// clocks show twice counts the first time only. One that they jump over comes as much later as they
// jumped: 02:30 becomes 03:30.
//
// Browsers and Windows have no zone files for time.LoadLocation, so import time/tzdata there. In a
// browser, time.Local is the offset at the page's start, and knows no daylight saving. On Android and iOS it is UTC.
type Schedule interface {
	// Next returns the first moment that is later than after, or the zero time if there are no more.
	Next(after time.Time) time.Time
}

// OnceAt returns a Schedule whose only moment is t. It panics if t is the zero time.
//
// A store forgets a timer that has finished, so this one can fire again if the device's clock is set back before t.
// Record a one-off gift in the game's own save.
func OnceAt(t time.Time) Schedule { return calendar.OnceAt(t) }

// Daily returns a Schedule for a time of each day. It panics unless hour is 0 to 23, minute is 0 to
// 59, and zone is not nil.
func Daily(hour, minute int, zone *time.Location) Schedule {
	return calendar.Daily(hour, minute, zone)
}

// Weekly is Daily for one day of each week. It panics if there is no such day.
func Weekly(day time.Weekday, hour, minute int, zone *time.Location) Schedule {
	return calendar.Weekly(day, hour, minute, zone)
}

// Monthly is Daily for one day of each month. A month that is too short uses its last day. It panics
// unless day is 1 to 31.
func Monthly(day, hour, minute int, zone *time.Location) Schedule {
	return calendar.Monthly(day, hour, minute, zone)
}
