package components

import (
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// Phase names one of the three systems. Install and Advance run them as fixed, update, late.
type Phase uint8

const (
	Update      Phase = iota // once a frame
	FixedUpdate              // once for each fixed step that ends in the frame
	LateUpdate               // once a frame, after the game's own systems
)

// ClockID names a clock. systems.NewClock hands out further values, and never reuses one.
type ClockID uint64

const (
	Scaled   ClockID = iota // game time: can be paused and scaled
	Unscaled                // frame time whatever the game does: menus, UI
	Wall                    // the real world, including sleep and time between runs
)

type clockHolder = hold.Holder[core.Clock]

// Clock is a time line that starts at 0. Get one from systems.Clock or systems.NewClock.
//
// A change of scale or pause takes effect from the next frame; the getters show it at once.
type Clock struct{ clockHolder }

func (c *Clock) state() *core.Clock { return hold.Peek(&c.clockHolder) }

// ID returns the value that names c in a component's Clock field.
func (c *Clock) ID() ClockID { return ClockID(c.state().ID) }

// Now returns the deadline while one runs on c, the step's end inside a fixed step of c, and
// otherwise the frame's end.
func (c *Clock) Now() time.Duration { return c.state().Now }

// Delta returns the length of this frame on c, or inside a fixed step, of that step.
func (c *Clock) Delta() time.Duration { return c.state().Delta }

// Alpha returns how far the frame's end is into the next fixed step, in [0, 1). Draw with it
// between the last two fixed positions. On Wall, which has no steps, it is 0.
func (c *Clock) Alpha() float64 { return c.state().Alpha() }

// Scale returns c's own scale, without its parents' or that of ecs.Time.
func (c *Clock) Scale() float64 { return c.state().Scale }

// SetScale sets how fast c runs against its parent. It panics on Unscaled and Wall, and if scale is
// negative or not finite.
func (c *Clock) SetScale(scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 0) {
		core.Must(fmt.Errorf("a clock's scale cannot be %v; use a finite number from 0 up", scale))
	}
	c.adjustable("scaled").SetScale(scale)
}

// Pause holds c and its children. No deadline, coroutine or fixed step runs on them; update and
// late listeners do, with a Delta of 0. It panics on Unscaled and Wall.
func (c *Clock) Pause() { c.adjustable("paused").Pause = true }

// Resume undoes Pause. c stays paused while a parent is. It panics on Unscaled and Wall.
func (c *Clock) Resume() { c.adjustable("paused or resumed").Pause = false }

// Paused reports whether c, a parent or the ECS is paused. A stopped clock is paused for good.
func (c *Clock) Paused() bool { return c.state().Paused() }

// Stop ends c, its children and all that is on them, without OnDestroy. It panics on a clock that
// is not from systems.NewClock.
func (c *Clock) Stop() { c.child("stopped").Stop() }

// OwnedBy stops c when e is removed, or now if e is gone. It panics on a clock that is not from
// systems.NewClock, and may on an entity from another world.
func (c *Clock) OwnedBy(e donburi.Entity) *Clock {
	if s := c.child("owned"); !s.Stopped {
		s.Own(e)
	}
	return c
}

var builtInNames = [...]string{Scaled: "Scaled", Unscaled: "Unscaled", Wall: "Wall"}

func (c *Clock) adjustable(how string) *core.Clock {
	if id := c.ID(); id == Unscaled || id == Wall {
		core.Must(fmt.Errorf("the %s clock cannot be %s; use Scaled, or a clock from NewClock", builtInNames[id], how))
	}
	return c.state()
}

func (c *Clock) child(how string) *core.Clock {
	if !c.state().Child() {
		core.Must(fmt.Errorf("the %s clock cannot be %s; use a clock from NewClock", builtInNames[c.ID()], how))
	}
	return c.state()
}
