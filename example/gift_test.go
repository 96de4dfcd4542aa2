package main

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/toki/toki/example/arena"
)

func TestTheGiftComesOnceADayThroughDaylightSaving(t *testing.T) {
	path := filepath.Join(t.TempDir(), "timers.json")
	// London's clocks go forward on 31 March 2030, so from then on its 04:00 is 03:00 UTC.
	for _, visit := range []struct {
		at    string
		gifts int
		left  time.Duration
	}{
		{"2030-03-30 12:00", 1, 15 * time.Hour},
		{"2030-03-31 02:59", 0, time.Minute},
		{"2030-03-31 03:01", 1, 24*time.Hour - time.Minute},
		{"2030-04-09 13:00", 1, 14 * time.Hour},
		{"2030-04-09 13:05", 0, 14*time.Hour - 5*time.Minute},
	} {
		now, err := time.Parse("2006-01-02 15:04", visit.at)
		if err != nil {
			t.Fatal(err)
		}
		s := launch(t, path, &now)
		gifts := 0
		record(s.arena, func(e entry) {
			if e.Name == arena.GiftOpened {
				gifts++
			}
		})
		for range 120 {
			s.update(arena.Input{Move: s.arena.Gift.Body.Pos.Sub(s.arena.Hero.Body.Pos)})
		}
		equal(t, visit.at+": gifts", gifts, visit.gifts)
		equal(t, visit.at+": the time to the next", s.arena.Gift.Remaining(), visit.left)
		quit(t, s)
	}
}
