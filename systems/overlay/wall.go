package overlay

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	leastJump     = 500 * time.Millisecond // a shorter one surprises nobody
	jumpNoteTicks = 300
)

// wallJump is how far the Wall clock went in the first frame after the game stood still.
type wallJump struct {
	by   time.Duration
	tick int
}

func wallTime(w donburi.World) time.Duration {
	if w == nil {
		return 0
	}
	return systems.Clock(w, components.Wall).Now()
}

func (in *inspector) noteJump(by time.Duration) {
	if by >= leastJump {
		in.wallJump = wallJump{by: by, tick: in.recent.tick}
	}
}

// lateJump returns the last jump while it is news, and otherwise 0.
func (in *inspector) lateJump() time.Duration {
	if in.recent.tick-in.wallJump.tick > jumpNoteTicks {
		return 0
	}
	return in.wallJump.by
}

// wallNote explains a jump that has happened or is coming, or is empty.
func (in *inspector) wallNote() string {
	switch {
	case in.lateJump() > 0:
		return "Wall and its timers jumped " + duration(in.lateJump()) + ": real time does not freeze."
	case in.pace.frozen:
		return "Wall is real time, so it will jump ahead in the next frame."
	}
	return ""
}
