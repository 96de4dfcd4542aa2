package timer_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/internal/calendar"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/timers/timer"
)

const (
	sec = time.Second
	day = 24 * time.Hour
)

func TestStateCountsPausesAndCompletes(t *testing.T) {
	settings := timer.Settings{Delay: sec, Interval: 3 * sec, Times: 2}
	s := timer.State{Progress: timer.Fresh(settings)}
	s.ArmFirst(settings)
	s.Count(10*sec, false)
	rig.Equal(t, "the first deadline", s.Next, 11*sec)

	s.Fire(s.Next, 1, settings, 1)
	s.Halt(12 * sec)
	s.Pause()
	s.Resume()
	s.Count(20*sec, false)
	rig.Equal(t, "the deadline after a pause", s.Next, 22*sec)

	rig.Equal(t, "the periods that a firing for five completes", s.Fire(s.Next, 5, settings, 1), 1)
	rig.Equal(t, "the status", s.Status, timer.Completed)
}

func TestMergedOccurrencesCanBeFiredInParts(t *testing.T) {
	settings := timer.Settings{Scheduled: true}
	s := timer.State{Progress: timer.Fresh(settings)}
	s.Follow(calendar.Daily(12, 0, time.UTC))
	s.Aim(0, timer.Reading{Date: rig.Epoch})
	s.Count(0, true)

	last, merging := s.MergeUntil(day, 5*day+sec, settings)
	rig.Equal(t, "the merged firing", fmt.Sprint(last, merging), "120h0m0s true")
	count, at := s.MergedBy(3*day - 1)
	rig.Equal(t, "the part before the third", fmt.Sprint(count, at), "2 48h0m0s")
	s.Fire(at, count, settings, 1)
	rig.Equal(t, "the next deadline", s.Next, 3*day)
	rig.Equal(t, "the date of the last firing", s.Calendar.Last, rig.Epoch.Add(2*day))
}

func TestLeastSpanOfALump(t *testing.T) {
	var crowd timer.Crowd
	crowd.Join(1)
	rig.Equal(t, "in a short frame", crowd.LeastSpan(0, sec), time.Millisecond)
	for range 9 {
		crowd.Join(1)
	}
	rig.Equal(t, "for ten timers in a day", crowd.LeastSpan(0, day), 864*time.Millisecond)
	rig.Equal(t, "later in that day", crowd.LeastSpan(0, time.Hour), 864*time.Millisecond)
	rig.Equal(t, "on another clock", crowd.LeastSpan(1, time.Hour), 36*time.Millisecond)
	crowd.Join(2)
	rig.Equal(t, "in the next frame", crowd.LeastSpan(1, 1000*sec), time.Millisecond)
}
