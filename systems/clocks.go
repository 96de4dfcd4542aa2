package systems

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Clock returns a clock of w. It panics on an ID that w did not hand out. For a clock that was
// stopped, it returns one that is paused for good.
func Clock(w donburi.World, id components.ClockID) *components.Clock {
	c, err := runtimeOf(w).clock(id)
	core.Must(err)
	return c.handle
}

// NewClock returns a clock that starts at 0 and inherits its parent's scale and pause: bullet time
// for one enemy, a pause for one group. It lives until it is stopped, or its parent or owner ends.
// It panics if parent is Wall.
func NewClock(w donburi.World, parent components.ClockID) *components.Clock {
	if parent == components.Wall {
		core.Must(errors.New("the Wall clock has no child clocks; use Scaled, Unscaled or a clock from NewClock as the parent"))
	}
	rt := runtimeOf(w)
	above, err := rt.clock(parent)
	core.Must(err)
	id := rt.clocks.nextID()
	c := rt.newClock(id, id)
	if c.Held = above.Held; c.Bind(donburi.Null, &above.Clock, core.Update) {
		rt.clocks.all = append(rt.clocks.all, c)
		rt.clocks.children[id] = c
	} else {
		c.End(false)
	}
	return c.handle
}

// WhileRunning returns a system that skips s in the frames in which a clock is paused or stopped.
func WhileRunning(id components.ClockID, s ecs.System) ecs.System {
	return func(e *ecs.ECS) {
		rt := runtimeOf(e.World)
		rt.ECS = e
		c, err := rt.clock(id)
		core.Must(err)
		// Among the three systems, the frame's pause is settled. Ahead of them, it is about to be.
		if open := rt.frame.open(); open && !c.Held || !open && !c.Paused() {
			s(e)
		}
	}
}

type clock struct {
	core.Clock
	handle *components.Clock
}

// clockSet is a world's clocks. The upper half of an ID numbers the world, so that an ID from
// another world is told from one whose clock has stopped, without a record of the stopped ones.
type clockSet struct {
	all      []*clock // in order of creation, so parents come first
	builtIn  [core.BuiltInClocks]*clock
	children map[uint64]*clock
	last     uint64
}

var worlds atomic.Uint64

func (s *clockSet) nextID() uint64 {
	if s.last == 0 {
		s.last = worlds.Add(1) << 32
	}
	s.last++
	return s.last
}

func (rt *runtime) newClock(id, uid uint64) *clock {
	c := &clock{handle: new(components.Clock)}
	if id < core.BuiltInClocks && rt.clocks.builtIn[id] != nil { // the game may have kept it from before a Shutdown
		c.handle = rt.clocks.builtIn[id].handle
	}
	c.Start(rt.World, id, uid, rt.time.grid)
	hold.Attach(hold.Of(c.handle), &c.Clock, donburi.Null)
	return c
}

func (rt *runtime) resetClocks() {
	s := &rt.clocks
	for _, c := range s.all {
		c.Thing.End(false)
	}
	s.all, s.children = nil, map[uint64]*clock{}
	for id := range core.BuiltInClocks {
		s.builtIn[id] = rt.newClock(id, s.nextID())
		s.all = append(s.all, s.builtIn[id])
	}
}

func (rt *runtime) clock(named components.ClockID) (*clock, error) {
	s, id := &rt.clocks, uint64(named)
	if id < core.BuiltInClocks {
		return s.builtIn[id], nil
	}
	if c := s.children[id]; c != nil {
		return c, nil
	}
	if ours := id>>32 == s.last>>32 && id <= s.last; !ours && !rt.Wiped {
		return nil, fmt.Errorf("there is no clock %d in this world; use Scaled, Unscaled, Wall, or the ID of a clock that NewClock made in it", id)
	}
	stopped := rt.newClock(id, id)
	stopped.End(false)
	return stopped, nil
}

// place checks where a component is to run, and returns its clock.
func (rt *runtime) place(id components.ClockID, p components.Phase, owner donburi.Entity) (*core.Clock, error) {
	c, err := rt.clock(id)
	if err == nil {
		err = core.CheckPhase(core.Phase(p), c.ID)
	}
	if err == nil {
		err = rt.CheckEntity(owner)
	}
	if err != nil {
		return nil, err
	}
	return &c.Clock, nil
}

func (rt *runtime) advanceClocks(span ticks.Exact, wall time.Duration) {
	s, grid := &rt.clocks, rt.time.grid
	game := rt.underECS(span)
	if rt.Slowdown > 1 {
		game = game.Times(ticks.RatioOf(1 / float64(rt.Slowdown)))
	}
	s.builtIn[core.Scaled].Advance(game, grid)
	s.builtIn[core.Unscaled].Advance(span, grid)
	s.builtIn[core.Wall].Advance(ticks.Exact{Whole: wall}, grid)
	if len(s.children) == 0 {
		return
	}
	s.all = slices.DeleteFunc(s.all, func(c *clock) bool {
		if c.Stopped {
			delete(s.children, c.ID)
		}
		return c.Stopped
	})
	for _, c := range s.all[core.BuiltInClocks:] {
		c.Follow()
	}
}
