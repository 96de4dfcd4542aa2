package oracle

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"
	"github.com/toki/toki/components"
)

// Among them are zones that change at midnight, by 30 minutes or by two hours, four times a year,
// south of the equator, and for good.
var zones = strings.Fields(`
	UTC Africa/Cairo Africa/Casablanca Africa/Juba Africa/Sao_Tome Africa/Windhoek
	America/Asuncion America/Caracas America/Havana America/Los_Angeles America/Mexico_City America/New_York
	America/Nuuk America/Santiago America/Sao_Paulo America/Scoresbysund America/St_Johns
	Antarctica/Casey Antarctica/Troll Asia/Almaty Asia/Amman Asia/Beirut Asia/Gaza Asia/Jerusalem Asia/Kathmandu
	Asia/Kolkata Asia/Pyongyang Asia/Tehran Asia/Tokyo Atlantic/Azores Australia/Adelaide Australia/Lord_Howe
	Europe/Berlin Europe/Chisinau Europe/Dublin Europe/Istanbul Europe/London Europe/Volgograd
	Pacific/Apia Pacific/Auckland Pacific/Chatham Pacific/Easter Pacific/Kiritimati Pacific/Norfolk Pacific/Pago_Pago`)

var start = time.Date(2016, time.January, 10, 7, 7, 0, 0, time.UTC)

const years = 12

// pair is one schedule in the terms of both libraries.
type pair struct {
	name    string
	ours    components.Schedule
	theirs  gocron.JobDefinition
	perYear int
}

func pairs(zone *time.Location) (all []pair) {
	for _, clock := range [][2]int{{0, 0}, {0, 30}, {1, 0}, {1, 45}, {2, 0}, {2, 15}, {3, 0}, {4, 0}, {22, 30}, {23, 0}, {23, 59}} {
		hour, minute := clock[0], clock[1]
		if zone.String() == "Asia/Pyongyang" && hour == 23 && minute >= 30 {
			continue // its clocks went from 23:30 to midnight on 4 May 2018, and gocron is then a day late
		}
		at := gocron.NewAtTimes(gocron.NewAtTime(uint(hour), uint(minute), 0))
		add := func(days any, ours components.Schedule, theirs gocron.JobDefinition, perYear int) {
			all = append(all, pair{fmt.Sprintf("%v at %02d:%02d", days, hour, minute), ours, theirs, perYear})
		}
		add("daily", components.Daily(hour, minute, zone), gocron.DailyJob(1, at), 365)
		for _, day := range []time.Weekday{time.Friday, time.Saturday, time.Sunday} {
			add(day, components.Weekly(day, hour, minute, zone), gocron.WeeklyJob(1, gocron.NewWeekdays(day), at), 52)
		}
		// gocron skips a month that is too short, so our 31st is its last day.
		for ours, theirs := range map[int]int{1: 1, 8: 8, 28: 28, 31: -1} {
			add(ours, components.Monthly(ours, hour, minute, zone), gocron.MonthlyJob(1, gocron.NewDaysOfTheMonth(theirs), at), 12)
		}
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCalendarsAgreeWithGocron(t *testing.T) {
	compared, repeated := 0, 0
	for _, name := range zones {
		t.Run(name, func(t *testing.T) {
			zone, err := time.LoadLocation(name)
			must(t, err)
			scheduler, err := gocron.NewScheduler(gocron.WithLocation(zone), gocron.WithClock(clockwork.NewFakeClockAt(start)))
			must(t, err)
			scheduler.Start()
			defer func() { must(t, scheduler.Shutdown()) }()
			for _, p := range pairs(zone) {
				runs := gocronRuns(t, scheduler, p)
				compared += len(runs)
				repeated += compare(t, p, runs)
			}
		})
	}
	t.Logf("%d occurrences in %d zones; for %d, gocron took the second of a repeated time", compared, len(zones), repeated)
}

func gocronRuns(t *testing.T, scheduler gocron.Scheduler, p pair) []time.Time {
	policy := gocron.WithDaylightSavingsTimePolicy(gocron.DaylightSavingsTimeRunAfterTransition)
	job, err := scheduler.NewJob(p.theirs, gocron.NewTask(func() {}), policy)
	must(t, err)
	runs, err := job.NextRuns(years * p.perYear)
	must(t, err)
	if len(runs) != years*p.perYear {
		t.Fatalf("%s: gocron gave %d runs, want %d", p.name, len(runs), years*p.perYear)
	}
	return runs
}

// compare allows one difference, and returns how often it came up: of a time that the clocks show
// twice, toki always takes the first, and gocron the second in some zones.
func compare(t *testing.T, p pair, runs []time.Time) (repeated int) {
	at := start
	for _, want := range runs {
		previous := at
		at = p.ours.Next(previous)
		switch {
		case at.Equal(want):
		case at.Before(want) && at.Format(time.DateTime) == want.Format(time.DateTime):
			repeated++
		default:
			t.Errorf("%s: after %v comes %v, but gocron says %v", p.name, previous, at, want)
			return repeated
		}
		if again := p.ours.Next(at.Add(-1)); !again.Equal(at) {
			t.Errorf("%s: a moment before %v, the next is %v", p.name, at, again)
		}
	}
	return repeated
}
