package timer

import (
	"time"

	"github.com/toki/toki/internal/calendar"
	"github.com/toki/toki/internal/ticks"
)

// Reading ties the Wall clock to the calendar: the device's clock showed Date when Wall showed Time.
type Reading struct {
	Date time.Time
	Time time.Duration
}

// DateOf returns the date at which Wall shows t.
func (r Reading) DateOf(t time.Duration) time.Time { return r.Date.Add(ticks.Sub(t, r.Time)) }

// Origin returns the date at which Wall showed 0. It moves only if the device's clock steps back.
func (r Reading) Origin() time.Time { return r.DateOf(0) }

// Calendar is where a timer is in its Schedule. It never changes, so copies of a Progress can share
// one.
//
// Next is what the Schedule gave for the date at which the timer's Period began. So the timer can be
// aimed again by asking about that date, though the game has given it another Schedule since.
type Calendar struct {
	Schedule calendar.Schedule // nil in loaded progress, until Follow
	Next     time.Time         // the date of the next firing
	Last     time.Time         // the date of the last firing, in the Schedule's zone at that time; zero if there was none

	// Countdown says that the next firing is no occurrence of the Schedule: it was asked for by
	// Immediate or SetRemaining, and counts down as in any other timer.
	Countdown bool
	// Faulty says that the Schedule gave a date that was not later than the one it was asked about.
	// That is taken as its end.
	Faulty bool
}

// Follow gives a halted timer its Schedule, which may be nil. A period that it has already is kept.
func (p *Progress) Follow(schedule calendar.Schedule) {
	switch {
	case schedule != nil && p.Calendar != nil:
		old := p.Calendar
		p.Calendar = &Calendar{Schedule: schedule, Next: old.Next, Last: old.Last, Countdown: old.Countdown}
	case schedule != nil:
		p.Calendar = &Calendar{Schedule: schedule, Countdown: true}
	case !p.Dormant: // a dormant one keeps its dates for the timer that wakes it
		p.Calendar = nil
	}
}

// Scheduled reports whether the timer has been given a Schedule.
func (p *Progress) Scheduled() bool { return p.Calendar != nil && p.Calendar.Schedule != nil }

// NeedsAim reports whether the timer is Scheduled and under way. A paused one keeps the time that it
// showed until it is resumed.
func (p *Progress) NeedsAim() bool {
	return p.Scheduled() && p.UnderWay() && (p.Status != Paused || !p.Armed)
}

// longestRepeat is how far in the future the last firing may lie, and still keep a restarted timer from firing
// for the same times again. One beyond that was made while the device's date was wrong.
const longestRepeat = 7 * 24 * time.Hour

// Aim gives a halted timer that NeedsAim the time to its next occurrence, or stops it if there is none.
func (p *Progress) Aim(now time.Duration, wall Reading) {
	old := p.Calendar
	c := &Calendar{Schedule: old.Schedule, Last: old.Last}
	date := wall.DateOf(now)
	if p.Fired == 0 && c.Last.Sub(date) > longestRepeat {
		c.Last = time.Time{}
	}
	since := date
	switch {
	case p.Armed && old.Countdown:
		c.Countdown = true
		c.Next = date.Add(p.Next)
		p.Calendar = c
		return
	case p.Armed:
		// If its period has yet to begin, the device's clock has stepped back.
		since = earlier(old.Next.Add(-p.Period), wall.Date)
	}
	since = later(since, c.Last)
	found := c.seek(since)
	if found && calendar.Repeats(c.Schedule, c.Last, c.Next) {
		found = c.seek(c.Next)
	}
	p.Calendar = c
	if !found {
		p.Status = Stopped
		return
	}
	p.arm(c.Next.Sub(since))
	p.Next = c.Next.Sub(date)
}

// seek sets Next to the first occurrence after a date, and reports whether there is one.
func (c *Calendar) seek(after time.Time) bool {
	c.Next = c.Schedule.Next(after).Round(0)
	found := c.Next.After(after)
	c.Faulty = !found && !c.Next.IsZero()
	return found
}

// leaveCalendar makes the next firing a plain countdown.
func (p *Progress) leaveCalendar() {
	if p.Calendar != nil {
		c := *p.Calendar
		c.Countdown = true
		p.Calendar = &c
	}
}

// followCalendar begins the period that follows a firing, and reports false if the Schedule has no
// more.
func (s *State) followCalendar(at time.Duration) bool {
	date := s.Calendar.Next.Add(-s.Next)
	if s.Counting {
		date = s.Calendar.Next.Add(ticks.Sub(at, s.Next))
	}
	c := Calendar{Schedule: s.Calendar.Schedule, Last: later(date, s.Calendar.Last)}
	found := c.seek(c.Last)
	if s.Calendar.Countdown {
		c.Last = c.Last.In(c.Next.Location())
	}
	s.Calendar = &c
	if found {
		s.arm(c.Next.Sub(c.Last))
		s.Next = ticks.Add(at, c.Next.Sub(date))
		s.Counting = true
	}
	return found
}

// occurrencesBy counts the next firing and the occurrences that follow it by a time, up to most in
// all. It also returns when the last of them is due.
func (s *State) occurrencesBy(t time.Duration, most int) (count int, last time.Duration) {
	c := *s.Calendar
	last = s.Next
	for count = 1; count < most && c.seek(later(c.Next, c.Last)); count++ {
		due := ticks.Add(s.Next, c.Next.Sub(s.Calendar.Next))
		if due > t || due == last {
			break
		}
		last = due
	}
	return count, last
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
