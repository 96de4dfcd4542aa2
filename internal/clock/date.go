package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Date is a reading of the device's clock, as Wall and its saves keep it.
type Date struct {
	Time time.Time
	Back Setback // zero unless the device's clock has stepped back, and has yet to pass where it was
}

// Setback is a step back of the device's clock. It is kept so that putting the clock right is not time passing.
type Setback struct {
	From time.Time     // the latest reading before it
	By   time.Duration // how far the clock is behind, if that reading was right
}

// LongestLag is how far Wall may be behind the device's clock. So a smaller step back is no Setback.
const LongestLag = time.Second

// MoveTo takes in another reading, and returns the time that has passed.
func (d *Date) MoveTo(now time.Time) time.Duration {
	last, back := d.Time, &d.Back
	step := now.Sub(last)
	d.Time = now
	switch {
	case step < -LongestLag:
		if back.By == 0 {
			back.From = last
		}
		back.By = ticks.Add(back.By, last.Sub(now))
	case back.By == 0:
	case step >= back.By: // it was put right, and the time that it ran while behind has been counted
		step -= back.By
		*back = Setback{}
	case now.After(back.From):
		step = now.Sub(back.From)
		*back = Setback{}
	}
	return max(step, 0)
}

// Until is MoveTo without the change.
func (d Date) Until(now time.Time) time.Duration { return d.MoveTo(now) }

// Later returns the setback that is from the later reading.
func (s Setback) Later(other Setback) Setback {
	if other.From.After(s.From) {
		return other
	}
	return s
}
