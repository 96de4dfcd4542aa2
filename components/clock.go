package components

import (
	"fmt"
	"strconv"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
)

// Phase names one of the three systems. Install and Advance run them as fixed, update, late.
type Phase uint8

const (
	Update      Phase = iota // once a frame
	FixedUpdate              // once for each fixed step that ends in the frame
	LateUpdate               // once a frame, after the game's own systems
)

// String returns the name of the constant, such as "FixedUpdate".
func (p Phase) String() string {
	if p >= Phase(clock.Phases) {
		return fmt.Sprintf("Phase(%d)", uint8(p))
	}
	return clock.PhaseNames[p]
}

// ClockID names a clock. systems.NewClock hands out further values, which mean nothing in another
// world. A world never uses one twice.
type ClockID uint64

const (
	Scaled   ClockID = iota // game time: can be paused and scaled
	Unscaled                // frame time whatever the game does: menus, UI
	Wall                    // the real world, including sleep and time between runs
)

// String returns the name of the constant, such as "Wall", or the number of a child clock.
func (id ClockID) String() string {
	if id >= clock.BuiltIn {
		return strconv.FormatUint(uint64(id), 10)
	}
	return clock.BuiltInNames[id]
}

type clockHandle = lifecycle.Handle[lifecycle.Clock]

// Clock is a time line that starts at 0. Get one from systems.Clock or systems.NewClock.
//
// A change of scale or pause takes effect from the next frame; the getters show it at once. To
// them, a nil Clock is one that is paused at 0.
type Clock struct{ clockHandle }

// target returns the clock that c stands for. It panics if there is none.
func (c *Clock) target() *lifecycle.Clock {
	if c.missing() {
		misuse.Panicf("a Clock is nil or empty; get one from systems.Clock or systems.NewClock")
	}
	return lifecycle.ClockOf(&c.clockHandle)
}

func (c *Clock) missing() bool { return c == nil || lifecycle.ClockOf(&c.clockHandle) == nil }

// noClock is what the getters of a missing clock read. Nothing changes it.
var noClock = clock.New(clock.Scaled, &clock.Stepper{Grid: 1})

// state is for getters.
func (c *Clock) state() *clock.State {
	if c.missing() {
		return noClock
	}
	return lifecycle.ClockOf(&c.clockHandle).Time
}

// forCounter returns the state to put a cooldown or stopwatch on.
func (c *Clock) forCounter(m *clock.Mark) *clock.State { return c.target().ForCounter(m) }

// ID returns the value that names c in a component's Clock field.
func (c *Clock) ID() ClockID { return ClockID(c.state().ID) }

// Now returns the deadline while one runs on c, the step's end inside a fixed step of c, and
// otherwise the frame's end.
func (c *Clock) Now() time.Duration { return c.state().Now() }

// Time returns the real time at Now, as Config.Now tells it. Inside a firing that is when the firing
// was due, however long ago. It panics on a clock other than Wall.
func (c *Clock) Time() time.Time {
	if c.missing() {
		return time.Time{}
	}
	if c.ID() != Wall {
		misuse.Panicf("the %v clock has no real time; call Time on Wall, or use Now", c.ID())
	}
	return c.state().Real(c.Now())
}

// Delta returns the length of this frame on c, or inside a fixed step, of that step.
func (c *Clock) Delta() time.Duration { return c.state().Delta() }

// Alpha returns how far the frame's end is into the next fixed step, in [0, 1). Draw with it
// between the last two fixed positions. On Wall, which has no steps, it is 0.
func (c *Clock) Alpha() float64 { return c.state().Alpha() }

// Scale returns c's own scale, without its parents', those of ScaleFor or that of ecs.Time.
func (c *Clock) Scale() float64 { return c.state().Scale }

// SetScale sets how fast c runs against its parent. It panics on Unscaled and Wall, and if scale is
// negative or not finite.
func (c *Clock) SetScale(scale float64) {
	checkScale(scale)
	c.adjustable("scaled").Time.SetScale(scale)
}

func checkScale(scale float64) {
	if err := clock.CheckScale(scale); err != nil {
		misuse.Panicf("%v", err)
	}
}

// Pause holds c and its children. No deadline, coroutine or fixed step runs on them; update and
// late listeners do, with a Delta of 0. It panics on Unscaled and Wall.
func (c *Clock) Pause() { c.adjustable("paused").SetPaused(true) }

// Resume undoes Pause. c stays paused while a parent is. It panics on Unscaled and Wall.
func (c *Clock) Resume() { c.adjustable("paused or resumed").SetPaused(false) }

// Paused reports whether c, a parent or the ECS is paused. A stopped clock is paused for good.
func (c *Clock) Paused() bool { return c.missing() || c.target().Paused() }

// Stop ends c, its children and all that is on them, without OnDestroy. It panics on a clock that
// is not from systems.NewClock.
func (c *Clock) Stop() { c.child("stopped").Stop() }

// OwnedBy stops c when e is removed, or now if e is gone. It panics on a clock that is not from
// systems.NewClock, and may on an entity from another world.
func (c *Clock) OwnedBy(e donburi.Entity) *Clock {
	if s := c.child("owned"); !s.Time.Stopped {
		s.Own(e)
	}
	return c
}

// Named gives c a name for the inspector to show.
func (c *Clock) Named(name string) *Clock {
	c.target().Name = name
	return c
}

// adjustable returns a clock that is about to be scaled or paused.
func (c *Clock) adjustable(how string) *lifecycle.Clock {
	if id := c.ID(); id == Unscaled || id == Wall {
		misuse.Panicf("the %s clock cannot be %s; use Scaled, or a clock from NewClock", id, how)
	}
	target := c.target()
	target.BeforeChange()
	return target
}

func (c *Clock) child(how string) *lifecycle.Clock {
	if !c.target().Time.IsChild() {
		misuse.Panicf("the %s clock cannot be %s; use a clock from NewClock", c.ID(), how)
	}
	return c.target()
}
