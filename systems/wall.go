package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/timer"
)

// Wall moves as each frame begins. So after a laptop has slept or a tab was hidden, it is behind the
// device's clock until the next frame, and what is started then would be charged for the whole gap.

// longestWallLag is how far behind Wall may be when something starts on it. Below that it is left
// alone, so that it shows one time throughout an ordinary frame.
const longestWallLag = time.Second

// catchUpWall is called before something is started or steered on the clock with that ID. Inside a
// deadline of Wall it does nothing: what is started there counts from that deadline.
func (rt *runtime) catchUpWall(id components.ClockID) {
	if id == components.Wall {
		rt.readWallIfBehind()
	}
}

func (rt *runtime) readWallIfBehind() {
	if c := rt.Clocks.Running; rt.Life.Down || c != nil && c.Time.ID == clock.Wall {
		return
	}
	if rt.now().Round(0).Sub(rt.time.wall) > longestWallLag {
		rt.readWall()
	}
}

// lastReading returns the reading of the device's clock that last moved Wall.
func (rt *runtime) lastReading() timer.Reading {
	return timer.Reading{Date: rt.time.wall, Time: rt.builtIn(clock.Wall).Latest()}
}

// freshReading reads the device's clock without moving Wall.
func (rt *runtime) freshReading() timer.Reading {
	now := rt.moment(rt.now().Round(0))
	return timer.Reading{Date: now.Time, Time: now.Clocks[clock.Wall]}
}
