// Package clock is the state of a time line: where its frame begins and ends, its fixed steps, and
// the time that it shows.
package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// State is one clock. Nothing that it points to leads back to its world, so a Mark can hold on to it
// without keeping the world alive.
//
// Every frame visits every clock, so the fields that FollowAll needs come first.
type State struct {
	start  time.Duration // of the frame
	length time.Duration // of the frame
	end    ticks.Exact   // of the frame, with the part of a nanosecond that is carried over
	span   ticks.Exact   // what passed in the frame, for child clocks to scale
	rate   ticks.Ratio   // Scale, as a fraction

	Parent *State `checkpoint:"keep"` // nil on a built-in clock
	// IdleUntil is derived: on a child clock, a time that none of its deadlines comes before.
	IdleUntil time.Duration `checkpoint:"nosum"`

	Paused  bool // its own pause, as last asked for; it takes effect with the next frame
	Held    bool // it stands still in this frame, by a pause or a hit-stop, its own or from above
	Stopped bool
	HitStop bool // a scaling of its own held the last frame that was not paused

	hitStopAbove bool // HitStop is set on a clock above it
	atDeadline   bool
	root         uint8 // the ID of the built-in clock that it is, or is under

	scalings *scalings     // nil while there are none
	deadline time.Duration // what Now shows, if atDeadline

	ID    uint64
	Scale float64
	wall  *wall `checkpoint:"-"` // nil on every clock but Wall

	stepper *Stepper
	step    step `checkpoint:"nosum"` // derived
}

// New returns a clock at 0.
func New(id uint64, stepper *Stepper) *State {
	return new(State).Init(id, stepper)
}

// Init is New in memory that the caller has.
func (c *State) Init(id uint64, stepper *Stepper) *State {
	*c = State{ID: id, root: uint8(id % BuiltIn), stepper: stepper, IdleUntil: ticks.Never}
	c.SetScale(1)
	if id == Wall {
		c.wall = new(wall)
	}
	return c
}

// IsChild reports whether c is not a built-in clock.
func (c *State) IsChild() bool { return c.ID >= BuiltIn }

// SetScale sets the clock's own scale, which must be finite and not negative.
func (c *State) SetScale(scale float64) {
	c.Scale = scale
	c.rate = ticks.RatioOf(scale)
}

// Stop holds the clock for good.
func (c *State) Stop() {
	c.inStep() // works out the step under way, which it goes on showing to its end
	c.Stopped = true
	c.Held = true
}

// Over reports whether c has stopped, or its world has been shut down.
func (c *State) Over() bool { return c.Stopped || c.stepper.Closed }

// Advance begins a frame in which span passes, before the clock's own scale. With held, nothing does.
func (c *State) Advance(span ticks.Exact, held bool) {
	c.Held = held
	if held {
		c.move(ticks.Exact{})
		return
	}
	span = span.Times(c.rate)
	c.HitStop = false
	if c.scalings != nil {
		span, c.HitStop = c.scalings.pass(span)
		c.Held = c.HitStop
		c.dropEmptyScalings()
	}
	c.move(span)
}

// move begins a frame that is span long on c itself.
func (c *State) move(span ticks.Exact) {
	c.span = span
	c.start += c.length
	c.end = c.end.Plus(span)
	c.length = c.end.Whole - c.start
}

// SetParent makes a new clock the child of another.
func (c *State) SetParent(parent *State) {
	c.Parent = parent
	c.root = parent.root
	c.Held = parent.Held
	c.hitStopAbove = parent.InHitStop()
}

// InHitStop reports whether HitStop is set on c or on a clock above it.
func (c *State) InHitStop() bool { return c.HitStop || c.hitStopAbove }

// FollowAll begins a frame of the child clocks from an index on, which must come after their parents.
// It stops after the first that may have a deadline in that frame, and returns its index, or else the length.
func FollowAll(children []*State, from int) int {
	for i := from; i < len(children); i++ {
		c := children[i]
		parent := c.Parent
		c.hitStopAbove = parent.InHitStop()
		if held := c.Paused || parent.Held; held || c.scalings != nil || !c.rate.One() {
			c.Advance(parent.span, held)
		} else { // the same, without a call
			c.Held = false
			c.HitStop = false
			c.move(parent.span)
		}
		if c.IdleUntil <= c.end.Whole {
			return i
		}
	}
	return len(children)
}

// ShowDeadline makes Now return at, until HideDeadline.
func (c *State) ShowDeadline(at time.Duration) {
	c.deadline = at
	c.atDeadline = true
}

// HideDeadline undoes ShowDeadline.
func (c *State) HideDeadline() {
	c.deadline = 0
	c.atDeadline = false
}

// Now returns the deadline that is running on c, or else the end of its fixed step, or else the end
// of its frame.
func (c *State) Now() time.Duration {
	if c.atDeadline || c.stepper.stepping {
		return c.nowInRun()
	}
	return c.end.Whole
}

// nowInRun is apart from Now so that Now can be inlined, which matters to every read of a cooldown.
func (c *State) nowInRun() time.Duration {
	if c.atDeadline {
		return c.deadline
	}
	if c.inStep() {
		return c.step.to
	}
	return c.end.Whole
}

// SavedNow returns the time to measure a save from: Now, but rounded up where a frame or step ends between two
// nanoseconds. The time left is then rounded down, so that what is loaded, counting from Now, is never a frame late.
// It is 0 on nil.
func (c *State) SavedNow() time.Duration {
	if c == nil {
		return 0
	}
	now, fractional := c.Now(), c.end.Fractional()
	if c.inStep() {
		fractional = c.stepper.Grid.Fractional(now)
	}
	if fractional && !c.atDeadline {
		return ticks.Add(now, 1)
	}
	return now
}

// Unshown returns how far SavedNow is ahead of Now: 0 or 1 ns. It is 0 on nil.
func (c *State) Unshown() time.Duration {
	if c == nil {
		return 0
	}
	return c.SavedNow() - c.Now()
}

// Delta returns the length of the fixed step under way, or else of the frame.
func (c *State) Delta() time.Duration {
	if c.inStep() {
		return c.step.to - c.step.from
	}
	return c.length
}

// FrameStart returns the time at which the frame began.
func (c *State) FrameStart() time.Duration { return c.start }

// Latest returns the latest time that c has reached, whatever Now shows.
func (c *State) Latest() time.Duration { return c.end.Whole }

// Run returns the times that the run under way covers: its fixed step, or else the frame. A
// deadline is due in the run if it is not after to, which is short of ticks.Never.
func (c *State) Run() (from, to time.Duration) {
	if c.inStep() {
		return c.step.from, min(c.step.to, ticks.Never-1)
	}
	return c.start, c.Horizon(Update)
}

// Horizon returns the latest time at which a deadline of phase p can run in this frame.
func (c *State) Horizon(p Phase) time.Duration {
	end := c.start + c.length
	if p == FixedUpdate {
		end = c.stepper.Grid.End(c.stepper.Grid.Ended(end))
	}
	return min(end, ticks.Never-1)
}

// TakesPart reports whether c takes part in the run of p that is under way.
func (c *State) TakesPart(p Phase) bool {
	return !c.Held && (p != FixedUpdate || c.inStep())
}

// Moment is what a component's state is told about its clock.
type Moment struct {
	Now     time.Duration
	Horizon time.Duration // the latest time that the component's phase reaches in this frame, if that is after Now
	Frame   uint32
	Held    bool // the clock is paused
}
