package lifecycle

import (
	"time"

	"github.com/toki/toki/internal/clock"
)

// RealTime is the device's clock, which the Wall clock follows. No restore changes it.
type RealTime struct {
	Source  func() time.Time // nil for time.Now
	Last    time.Time        // the reading that last moved Wall, without its monotonic part, which stands still in sleep
	Stepped bool             // a reading has come before the one before it, or has ended a setback; whoever cares clears this
}

// Now reads the device's clock.
func (r *RealTime) Now() time.Time {
	if r.Source != nil {
		return r.Source()
	}
	return time.Now()
}

// WallStep takes in a reading of the device's clock, and returns the time since the last.
func (w *World) WallStep(now time.Time) time.Duration {
	before := w.WallDate()
	date := before
	step := date.MoveTo(now.Round(0))
	w.SetWall(date)
	w.Real.Stepped = w.Real.Stepped || date.Time.Before(before.Time) || date.Back.By != before.Back.By
	return step
}

// WallDate returns the date that the latest time on the Wall clock stands for.
func (w *World) WallDate() clock.Date {
	wall := w.Clocks.BuiltIn(clock.Wall)
	return wall.Date(wall.Latest())
}

// SetWall says that the latest time on the Wall clock stands for this date, which has no monotonic part.
func (w *World) SetWall(date clock.Date) {
	w.Real.Last = date.Time
	w.Clocks.BuiltIn(clock.Wall).SetDate(date)
}

// ReadWall moves Wall up to the device's clock.
func (w *World) ReadWall() { w.Clocks.BuiltIn(clock.Wall).Pass(w.WallStep(w.Real.Now())) }

// Wall moves as each frame begins. So after a laptop has slept or a tab was hidden, it is behind the
// device's clock until the next frame, and what is started then would be charged for the whole gap.
// Within clock.LongestLag it is left alone, so that it shows one time throughout an ordinary frame.

// CatchUp is called before something is started or steered on the clock with that ID. Inside a
// deadline of Wall it does nothing: what is started there counts from that deadline.
func (w *World) CatchUp(id uint64) {
	if c := w.Clocks.Running; id != clock.Wall || w.Life.Down || c != nil && c.Time.ID == clock.Wall {
		return
	}
	if w.Real.Now().Round(0).Sub(w.Real.Last) > clock.LongestLag {
		w.ReadWall()
	}
}
