package components_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
)

func ExampleMonthly() {
	rent := components.Monthly(31, 9, 0, time.UTC)
	at := time.Date(2030, time.February, 1, 0, 0, 0, 0, time.UTC)
	for range 3 {
		at = rent.Next(at)
		fmt.Println(at.Format("2 January, 15:04"))
	}
	// Output:
	// 28 February, 09:00
	// 31 March, 09:00
	// 30 April, 09:00
}

func TestSchedulesOnAwkwardDays(t *testing.T) {
	in := func(name string) *time.Location {
		zone, err := time.LoadLocation(name)
		rig.Must(t, err)
		return zone
	}
	const layout = "2006-01-02T15:04Z07:00"
	for name, c := range map[string]struct {
		schedule components.Schedule
		moments  string // a start, and the occurrences that follow it
	}{
		"a skipped time":        {components.Daily(2, 30, in("America/New_York")), "2026-03-07T12:00Z 2026-03-08T03:30-04:00 2026-03-09T02:30-04:00"},
		"a repeated time":       {components.Daily(1, 30, in("America/New_York")), "2026-10-31T12:00Z 2026-11-01T01:30-04:00 2026-11-02T01:30-05:00"},
		"between the two":       {components.Daily(1, 30, in("America/New_York")), "2026-11-01T01:10-05:00 2026-11-02T01:30-05:00"},
		"repeated, in the east": {components.Daily(2, 30, in("Europe/Berlin")), "2026-10-24T12:00Z 2026-10-25T02:30+02:00 2026-10-26T02:30+01:00"},
		"a skipped midnight":    {components.Daily(0, 0, in("America/Santiago")), "2026-09-05T12:00Z 2026-09-06T01:00-03:00 2026-09-07T00:00-03:00"},
		"pushed past midnight":  {components.Daily(23, 30, in("America/Nuuk")), "2026-03-29T00:10-01:00 2026-03-29T00:30-01:00 2026-03-29T23:30-01:00"},
		"a late half hour":      {components.Daily(23, 59, in("Asia/Pyongyang")), "2018-05-04T12:00+08:30 2018-05-05T00:29+09:00 2018-05-05T23:59+09:00"},
		"half an hour's jump":   {components.Daily(2, 15, in("Australia/Lord_Howe")), "2026-10-03T00:00Z 2026-10-04T02:45+11:00 2026-10-05T02:15+11:00"},
		"a skipped day":         {components.Daily(4, 0, in("Pacific/Apia")), "2011-12-29T05:00-10:00 2011-12-31T04:00+14:00 2012-01-01T04:00+14:00"},
		"a skipped weekday":     {components.Weekly(time.Friday, 4, 0, in("Pacific/Apia")), "2011-12-29T05:00-10:00 2011-12-31T04:00+14:00 2012-01-06T04:00+14:00"},
		"the 31st":              {components.Monthly(31, 0, 0, time.UTC), "2026-01-31T00:00Z 2026-02-28T00:00Z 2026-03-31T00:00Z"},
		"the 30th, leap year":   {components.Monthly(30, 23, 59, time.UTC), "2028-02-01T00:00Z 2028-02-29T23:59Z 2028-03-30T23:59Z"},
		"a leap year's end":     {components.Daily(4, 0, in("Europe/Berlin")), "2040-12-30T12:00Z 2040-12-31T04:00+01:00 2041-01-01T04:00+01:00"},
		"once, then no more":    {components.OnceAt(rig.Epoch), "2030-03-30T11:59Z 2030-03-30T12:00Z 0001-01-01T00:00Z"},
	} {
		t.Run(name, func(t *testing.T) {
			moments := strings.Fields(c.moments)
			at, err := time.Parse(layout, moments[0])
			rig.Must(t, err)
			for _, want := range moments[1:] {
				at = c.schedule.Next(at)
				rig.Equal(t, "the next occurrence", at.Format(layout), want)
			}
		})
	}
}

func TestScheduleThatCannotExistPanics(t *testing.T) {
	for want, misuse := range map[string]func(){
		"hour 24; use 0 to 23":   func() { components.Daily(24, 0, time.UTC) },
		"hour -1":                func() { components.Monthly(1, -1, 0, time.UTC) },
		"minute 60; use 0 to 59": func() { components.Weekly(time.Monday, 0, 60, time.UTC) },
		"weekday 7":              func() { components.Weekly(7, 0, 0, time.UTC) },
		"day 0; use 1 to 31":     func() { components.Monthly(0, 0, 0, time.UTC) },
		"day 32":                 func() { components.Monthly(32, 0, 0, time.UTC) },
		"nil zone":               func() { components.Daily(0, 0, nil) },
		"zero time":              func() { components.OnceAt(time.Time{}) },
	} {
		rig.WantMisuse(t, misuse, want)
	}
}
