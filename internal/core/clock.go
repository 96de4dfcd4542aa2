package core

import (
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/internal/queue"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi/ecs"
)

// Phase is components.Phase.
type Phase uint8

const (
	Update Phase = iota
	FixedUpdate
	LateUpdate
	Phases
)

// The IDs of the built-in clocks.
const (
	Scaled uint64 = iota
	Unscaled
	Wall
	BuiltInClocks
)

// CheckPhase returns an error unless p is a phase that a clock has.
func CheckPhase(p Phase, clock uint64) error {
	switch {
	case p >= Phases:
		return fmt.Errorf("there is no phase %d; use Update, FixedUpdate or LateUpdate", p)
	case p == FixedUpdate && clock == Wall:
		return errors.New("the Wall clock has no FixedUpdate; use another phase or clock")
	}
	return nil
}

// Clock is a time line with a queue of deadlines for each phase. Its Thing's clock is its parent.
type Clock struct {
	ID  uint64
	UID uint64 // unlike the ID of a built-in clock, no other clock has it

	Now, Delta time.Duration
	Limit      time.Duration // the end of the run: of the fixed step, or else of the frame
	from       time.Duration // its beginning

	Scale   float64
	rate    ticks.Ratio
	Pause   bool // its own, as last asked for
	Held    bool // paused in this frame, by itself or from above
	Stopped bool

	start     time.Duration // of the frame
	length    time.Duration
	end       ticks.Exact
	span      ticks.Exact // what passed in this frame, for child clocks to scale
	grid      ticks.Grid
	stepsDone int64 // before this frame
	Steps     int64 // in this frame
	Stepping  bool

	lanes   [Phases]queue.Queue[alarm]
	members map[*Thing]struct{} // of a child clock
	Thing
}

// Start makes c a clock of w, at 0.
func (c *Clock) Start(w *World, id, uid uint64, grid ticks.Grid) {
	c.Init(w, KindClock, c)
	c.ID, c.UID, c.grid, c.Spawned = id, uid, grid, true
	if c.SetScale(1); c.Child() {
		c.members = map[*Thing]struct{}{}
	}
}

// Child reports whether c is not a built-in clock.
func (c *Clock) Child() bool { return c.ID >= BuiltInClocks }

// SetScale sets the clock's own scale, which must be finite and not negative.
func (c *Clock) SetScale(scale float64) { c.Scale, c.rate = scale, ticks.RatioOf(scale) }

// Paused reports whether c or anything above it was asked to pause.
func (c *Clock) Paused() bool {
	for ; c != nil; c = c.Clock {
		if c.Pause || c.Stopped || c.ID == Scaled && ecsPaused(c.World.ECS) {
			return true
		}
	}
	return false
}

func ecsPaused(e *ecs.ECS) bool { return e != nil && e.Time != nil && e.IsPaused() }

// Advance begins a frame of a built-in clock, in which span passes before c's own scale.
func (c *Clock) Advance(span ticks.Exact, grid ticks.Grid) {
	c.advance(span, c.Paused(), grid)
}

// Follow begins a frame of a child clock, after its parent's.
func (c *Clock) Follow() {
	parent := c.Clock
	c.advance(parent.span, c.Pause || parent.Held, parent.grid)
}

func (c *Clock) advance(span ticks.Exact, held bool, grid ticks.Grid) {
	c.span, c.Held, c.grid = ticks.Exact{}, held, grid
	if !held {
		c.span = span.Times(c.rate)
	}
	c.start = ticks.Add(c.start, c.length)
	c.end = c.end.Plus(c.span)
	c.length = c.end.Whole - c.start
	if c.ID != Wall {
		c.stepsDone = grid.Ended(c.start)
		c.Steps = grid.Ended(c.end.Whole) - c.stepsDone
	}
	c.LeaveStep()
	for p := range c.lanes {
		if lane := &c.lanes[p]; lane.Holds(queue.NextFrame) {
			lane.Admit(queue.NextFrame, c.start, c.start)
		}
	}
}

// Pass moves the wall clock on between frames.
func (c *Clock) Pass(d time.Duration) {
	c.end = c.end.Plus(ticks.Exact{Whole: d})
	if c.World.Deadline != c {
		c.Now = c.end.Whole
	}
}

// FrameEnd returns the latest time that c has reached.
func (c *Clock) FrameEnd() time.Duration { return c.end.Whole }

// EnterStep shows the frame's i-th fixed step, counting from 0, if c has one.
func (c *Clock) EnterStep(i int64) {
	if i >= c.Steps {
		c.LeaveStep()
		return
	}
	c.Stepping = true
	c.from, c.Now = c.grid.End(c.stepsDone+i), c.grid.End(c.stepsDone+i+1)
	c.Limit, c.Delta = min(c.Now, ticks.Never-1), c.Now-c.from
}

// LeaveStep shows the frame.
func (c *Clock) LeaveStep() {
	c.Stepping = false
	c.from, c.Now = c.start, c.end.Whole
	c.Limit, c.Delta = min(c.Now, ticks.Never-1), c.length
}

// Runs reports whether c takes part in the run of p that is under way.
func (c *Clock) Runs(p Phase) bool { return !c.Held && (p != FixedUpdate || c.Stepping) }

// Horizon returns the latest time that a deadline of phase p can run at in this frame.
func (c *Clock) Horizon(p Phase) time.Duration {
	if p == FixedUpdate {
		return min(c.grid.End(c.stepsDone+c.Steps), ticks.Never-1)
	}
	return c.Limit
}

// BusyStep returns the first of the frame's steps from i on that has a deadline, or else c.Steps.
func (c *Clock) BusyStep(i int64) int64 {
	lane := &c.lanes[FixedUpdate]
	switch {
	case i >= c.Steps || lane.Len() == 0:
		return c.Steps
	case lane.Holds(queue.NextRun):
		return i
	}
	if n := lane.Peek(c.Horizon(FixedUpdate)); n != nil {
		return max(i, c.grid.Ended(max(n.At(), 0)-1)-c.stepsDone)
	}
	return c.Steps
}

// Alpha returns how far the frame's end is into the next fixed step.
func (c *Clock) Alpha() float64 {
	if c.ID == Wall {
		return 0
	}
	k := c.stepsDone + c.Steps
	from, to := c.grid.End(k), c.grid.End(k+1)
	if c.end.Whole >= to {
		return 0
	}
	return ticks.Fraction(to-c.end.Whole, to-from)
}

// Deadlines returns how many deadlines wait for phase p.
func (c *Clock) Deadlines(p Phase) int { return c.lanes[p].Len() }

// Due implements Driver. A clock has no deadline of its own.
func (c *Clock) Due(time.Duration) {}

// End implements Driver.
func (c *Clock) End(bool) func() {
	c.Stopped, c.Held, c.Steps = true, true, 0
	return nil
}

// Spent implements Driver. A clock has no entity.
func (c *Clock) Spent() bool { return false }
