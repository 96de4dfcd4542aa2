package clock

import (
	"time"
	"weak"

	"github.com/toki/toki/internal/ticks"
)

// wall is what only the Wall clock has. The methods in this file, but for CatchUp, are only for that clock.
type wall struct {
	date    Date                 // at the latest time that the clock has reached
	catchUp weak.Pointer[func()] // weak, because the function leads to the world
}

// Pass moves the clock on between frames. The next frame's length includes d.
func (c *State) Pass(d time.Duration) {
	c.end = c.end.Plus(ticks.Exact{Whole: d})
}

// SetDate gives the date at the latest time that the clock has reached.
func (c *State) SetDate(d Date) { c.wall.date = d }

// Date returns the date at which the clock shows at.
func (c *State) Date(at time.Duration) Date { return Date{c.Real(at), c.wall.date.Back} }

// Away returns the time from the date of a save until now. If the device's clock is behind that date, c takes
// that as a setback of its own.
func (c *State) Away(saved Date, now time.Time) time.Duration {
	away := saved.MoveTo(now)
	c.wall.date.Back = c.wall.date.Back.Later(saved.Back)
	return away
}

// Real returns the real time at which the clock shows at.
func (c *State) Real(at time.Duration) time.Time {
	return c.wall.date.Time.Add(ticks.Sub(at, c.end.Whole))
}

// SetCatchUp says what CatchUp calls, for as long as something else keeps fn alive.
func (c *State) SetCatchUp(fn *func()) { c.wall.catchUp = weak.Make(fn) }

// CatchUp comes before a cooldown or stopwatch is changed on c, which may be nil. If c is Wall, and no
// frame has run since the device woke from sleep, it lets that time pass first.
func (c *State) CatchUp() {
	if c == nil || c.wall == nil || c.Over() {
		return
	}
	if fn := c.wall.catchUp.Value(); fn != nil {
		(*fn)()
	}
}
