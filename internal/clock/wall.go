package clock

import (
	"time"
	"weak"

	"github.com/toki/toki/internal/ticks"
)

// wall is what only the Wall clock has. The methods in this file, but for CatchUp, are only for that clock.
type wall struct {
	real    time.Time            // at the latest time that the clock has reached
	catchUp weak.Pointer[func()] // weak, because the function leads to the world
}

// Pass moves the clock on between frames. The next frame's length includes d.
func (c *State) Pass(d time.Duration) {
	c.end = c.end.Plus(ticks.Exact{Whole: d})
}

// SetReal gives the real time at the latest time that the clock has reached.
func (c *State) SetReal(t time.Time) { c.wall.real = t }

// Real returns the real time at which the clock shows at.
func (c *State) Real(at time.Duration) time.Time { return c.wall.real.Add(ticks.Sub(at, c.end.Whole)) }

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
