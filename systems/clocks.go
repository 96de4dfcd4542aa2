package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Clock returns a clock of w. It panics on an ID that w did not hand out. For a clock that was
// stopped, it returns one that is paused for good.
func Clock(w donburi.World, id components.ClockID) *components.Clock {
	rt := runtimeOf(w)
	return rt.handleOf(rt.mustFindClock(id))
}

// NewClock returns a clock that starts at 0 and inherits its parent's scale and pause: bullet time
// for one enemy, a pause for one group. It lives until it is stopped, or its parent or owner ends.
// It panics if parent is Wall.
func NewClock(w donburi.World, parent components.ClockID) *components.Clock {
	if parent == components.Wall {
		misuse.Panicf("the Wall clock has no child clocks; use Scaled, Unscaled or a clock from NewClock as the parent")
	}
	rt := runtimeOf(w)
	return rt.handleOf(rt.Clocks.NewChild(rt.mustFindClock(parent)))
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

func (rt *runtime) builtIn(id int) *clock.State { return rt.Clocks.All()[id].Time }

func (rt *runtime) handleOf(c *lifecycle.Clock) *components.Clock {
	if c.Time.ID == clock.Wall && c.CatchUp == nil {
		c.CatchUp = func() { rt.catchUpWall(components.Wall) }
		c.Time.SetCatchUp(&c.CatchUp)
	}
	handle, ok := c.Handle.(*components.Clock)
	if !ok {
		handle = new(components.Clock)
		lifecycle.SetTarget(handle, c)
		c.Handle = handle
	}
	return handle
}

// resetClocks puts the built-in clocks back at 0. The game may have kept their handles.
func (rt *runtime) resetClocks() {
	rt.Clocks.Reset()
	for _, c := range rt.Clocks.All() {
		lifecycle.SetTarget(rt.handleOf(c), c)
	}
}

// place checks where a component is to run, and returns its clock.
func (rt *runtime) place(id components.ClockID, p components.Phase, owner donburi.Entity) (*lifecycle.Clock, error) {
	if id == components.Scaled && p == components.Update && owner == donburi.Null {
		return rt.Clocks.All()[clock.Scaled], nil // the defaults need no check
	}
	c, err := rt.Clocks.Find(uint64(id))
	if err == nil {
		err = clock.CheckPhase(clock.Phase(p), uint64(id))
	}
	if err == nil {
		err = rt.CheckEntity(owner)
	}
	return c, err
}
