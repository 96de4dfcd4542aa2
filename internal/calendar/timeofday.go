package calendar

import (
	"fmt"
	"time"
)

// oneDay is the step between dates, which are kept as midnights in UTC, where all days are equal.
const oneDay = 24 * time.Hour

// timeOfDay is what the clocks of a zone show once a day.
type timeOfDay struct {
	sinceMidnight time.Duration
	zone          *time.Location
}

func newTimeOfDay(caller string, hour, minute int, zone *time.Location) timeOfDay {
	mustBeIn(caller, "hour", hour, 0, 23)
	mustBeIn(caller, "minute", minute, 0, 59)
	if zone == nil {
		panic(fmt.Errorf("toki: %s was given a nil zone; use time.Local, time.UTC, or one from time.LoadLocation", caller))
	}
	return timeOfDay{time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, zone}
}

// next returns the first occurrence later than after, on a date that is wanted. Some date of every
// month must be.
func (t timeOfDay) next(after time.Time, wanted func(date time.Time) bool) time.Time {
	year, month, day := after.In(t.zone).Date()
	// Yesterday's occurrence may still be to come, if a jump of the clocks pushed it past midnight.
	date := time.Date(year, month, day-1, 0, 0, 0, 0, time.UTC)
	const longestSearch = 70 // two months; it is reached only where the range of time.Time ends
	for range longestSearch {
		if wanted(date) {
			if at := t.on(date); at.After(after) {
				return at
			}
		}
		date = date.Add(oneDay)
	}
	return time.Time{}
}

// on returns the occurrence of a date. time.Date is no use here: for a time that the clocks skip or
// repeat, it picks the earlier reading in some zones and the later in others.
func (t timeOfDay) on(date time.Time) time.Time {
	shown := date.Add(t.sinceMidnight)
	oldOffset := t.offsetAt(shown.Add(-oneDay)) // no zone is a whole day ahead, so this is before
	unchanged := shown.Add(-oldOffset)
	newOffset := t.offsetAt(unchanged)
	changed := shown.Add(-newOffset)
	if t.offsetAt(changed) == newOffset {
		return changed.In(t.zone)
	}
	return unchanged.In(t.zone) // the clocks jumped over it
}

func (t timeOfDay) offsetAt(moment time.Time) time.Duration {
	_, seconds := moment.In(t.zone).Zone()
	return time.Duration(seconds) * time.Second
}
