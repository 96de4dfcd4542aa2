package systems

import (
	"cmp"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Clock returns a clock of w. It panics on an ID that w did not hand out. For a clock that was
// stopped, it returns one that is paused for good.
func Clock(w donburi.World, id components.ClockID) *components.Clock {
	rt := runtimeOf(w)
	return lifecycle.HandleOf[components.Clock](rt.mustFindClock(id))
}

// NewClock returns a clock that starts at 0 and inherits its parent's scale and pause: bullet time
// for one enemy, a pause for one group. It lives until it is stopped, or its parent or owner ends.
// It panics if parent is Wall.
func NewClock(w donburi.World, parent components.ClockID) *components.Clock {
	if parent == components.Wall {
		misuse.Panicf("the Wall clock has no child clocks; use Scaled, Unscaled or a clock from NewClock as the parent")
	}
	rt := runtimeOf(w)
	return lifecycle.HandleOf[components.Clock](rt.Clocks.NewChild(rt.mustFindClock(parent)))
}

// WhileRunning returns a system that skips s in the frames in which a clock is paused, stopped,
// or held by a hit-stop (see [components.Clock.ScaleFor]).
func WhileRunning(id components.ClockID, s ecs.System) ecs.System {
	return func(e *ecs.ECS) {
		rt := runtimeOf(e.World)
		rt.Clocks.ECS = e
		c := rt.mustFindClock(id)
		// Among the three systems, the frame's pause is settled. Ahead of them, it is about to be.
		// Whether a hit-stop covers a frame depends on its length, so there the last frame has to do.
		held := c.Time.Held
		if !rt.frame.open() {
			held = c.Paused() || c.InHitStop()
		}
		if !held {
			s(e)
		}
	}
}

func (rt *runtime) mustFindClock(id components.ClockID) *lifecycle.Clock {
	c, err := rt.Clocks.Find(uint64(id))
	misuse.Check(err)
	return c
}

// resetClocks puts the built-in clocks back at 0. The game may have kept their handles.
func (rt *runtime) resetClocks() {
	rt.Clocks.Reset()
	for _, c := range rt.Clocks.All() {
		lifecycle.SetTarget(lifecycle.HandleOf[components.Clock](c), c)
	}
}

// ClockInfo is a clock in a Snapshot.
type ClockInfo struct {
	ID     components.ClockID
	Name   string             // from Clock.Named
	Parent components.ClockID // of a built-in clock, its own ID
	Depth  int                // 0 for a built-in clock
	Owner  donburi.Entity
	Now    time.Duration
	Scale  float64 // its own
	Paused bool    // by itself or from above

	// Its own calls of ScaleFor that are in force. With none, all three are 0.
	Scalings  int
	ScaledBy  float64       // the product of their scales
	ScaledFor time.Duration // until the last of them ends
}

func (rt *runtime) inspectClocks(limit int) (infos []ClockInfo, total int) {
	children := map[*lifecycle.Clock][]*lifecycle.Clock{}
	for _, c := range rt.Clocks.All() {
		if !c.Time.Stopped {
			total++
			children[c.Clock] = append(children[c.Clock], c)
		}
	}
	var walk func(parent *lifecycle.Clock, depth int, parentPaused bool)
	walk = func(parent *lifecycle.Clock, depth int, parentPaused bool) {
		for _, c := range children[parent] {
			if len(infos) >= limit {
				return
			}
			paused := parentPaused || c.PausedItself()
			info := ClockInfo{
				ID: components.ClockID(c.Time.ID), Name: c.Name, Parent: components.ClockID(cmp.Or(parent, c).Time.ID), Depth: depth,
				Owner: c.Owner, Now: c.Time.Now(), Scale: c.Time.Scale, Paused: paused,
			}
			info.Scalings, info.ScaledBy, info.ScaledFor = c.Time.Scalings()
			infos = append(infos, info)
			walk(c, depth+1, paused)
		}
	}
	walk(nil, 0, false)
	return infos, total
}
