package timer

import (
	"math"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// PeriodsLeft returns how many periods the timer has yet to complete: at least 1, and for an endless
// timer math.MaxInt.
func (s *State) PeriodsLeft(settings Settings) int {
	total := settings.Total()
	if total == Forever {
		return math.MaxInt
	}
	return max(max(total, 0)-s.Fired, 1)
}

// Fire completes up to count periods at a time, and begins the next unless that was the last. It
// returns how many it completed.
func (s *State) Fire(at time.Duration, count int, settings Settings, frame uint32) int {
	left := s.PeriodsLeft(settings)
	count = min(count, left)
	s.Fired = ticks.Count(s.Fired, int64(count))
	s.Firings.Add(frame)
	s.Merging = false
	last := count == left && settings.Total() != Forever
	switch {
	case s.Calendar != nil:
		more := s.followCalendar(at)
		last = last || !more
	case !last:
		s.Interval = settings.Interval
		s.arm(s.interval(settings))
		s.Next = ticks.Add(at, s.Period)
		s.Counting = true
	}
	if last {
		s.Halt(at)
		s.Status = Completed
	}
	return count
}

func (s *State) interval(settings Settings) time.Duration {
	if settings.Interval != 0 {
		return max(settings.Interval, 0)
	}
	return max(s.Delay, 0)
}

// AtLimit reports whether the next firing is past those that the timer makes one by one in this frame.
func (s *State) AtLimit(frame uint32) bool { return s.Firings.In(frame) >= ticks.PerFrame-1 }

// MergeUntil puts the firing that is due at a time off to the last period that ends by horizon, and
// returns the time of that. It reports false if this is that period.
func (s *State) MergeUntil(at, horizon time.Duration, settings Settings) (last time.Duration, merging bool) {
	if s.Calendar != nil {
		count, last := s.occurrencesBy(horizon, s.PeriodsLeft(settings))
		s.Merging = count > 1
		return max(last, at), s.Merging
	}
	interval := s.interval(settings)
	if interval == 0 {
		return at, false
	}
	more := min(int64(ticks.Sub(horizon, at)/interval), int64(s.PeriodsLeft(settings)-1))
	if more <= 0 {
		return at, false
	}
	s.Merging = true
	s.Next = at
	s.Period = interval
	return at + time.Duration(more)*interval, true
}

// MergedBy returns how many periods a merging timer has completed by a time, and when the last of
// them ended. The time must not be before Next.
func (s *State) MergedBy(t time.Duration) (count int, last time.Duration) {
	if s.Calendar != nil {
		return s.occurrencesBy(t, math.MaxInt)
	}
	passed := ticks.Sub(t, s.Next)
	return ticks.Count(1, int64(passed/s.Period)), t - passed%s.Period
}
