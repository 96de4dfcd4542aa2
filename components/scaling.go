package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
)

// Scaling is the handle of one [Clock.ScaleFor]. Keep the pointer: a copy of the value is done. Its
// methods are safe on nil.
type Scaling struct {
	scaling clock.Scaling `toki:"handle"`
}

// ScaleFor multiplies the speed of c and its children for d: 0 is a hit-stop, 0.25 bullet time, 2
// haste. It starts with the next frame and ends at its exact time, within a frame if need be. With a
// d of zero or less it does nothing.
//
// Scalings that overlap multiply, unless they share a slot (see [Scaling.InSlot]), and each ends by itself.
// They leave Scale and Paused alone, so a pause menu can open and close at any time. d is counted in the
// time that c would have without its scalings, so it waits during a pause.
//
// A frame that a scale of 0 covers is held as in a pause: no deadline, coroutine, fixed step or
// systems.WhileRunning system runs.
//
// It panics on Unscaled and Wall, and if scale is negative or not finite.
func (c *Clock) ScaleFor(scale float64, d time.Duration) *Scaling {
	checkScale(scale)
	s := new(Scaling)
	c.adjustable("scaled").Time.ScaleFor(&s.scaling, scale, d)
	return s
}

// InSlot ends the other scaling of that name on the same clock, so that an effect which is applied again
// refreshes and does not stack. The newest wins, even if it is weaker or shorter. So one of no length empties
// the slot, which ends an effect without its handle. A scaling has one slot at a time, and the empty name is none.
func (s *Scaling) InSlot(name string) *Scaling {
	if s != nil {
		s.scaling.InSlot(name)
	}
	return s
}

// Stop ends the scaling early, from the next frame.
func (s *Scaling) Stop() {
	if s != nil {
		s.scaling.Stop()
	}
}

// Done reports whether the scaling has no part in the frames to come: it ran out or was stopped, or
// its clock or world has ended.
func (s *Scaling) Done() bool { return s.Remaining() == 0 }

// Remaining returns how much of the scaling's length is left after this frame.
func (s *Scaling) Remaining() time.Duration {
	if s == nil {
		return 0
	}
	return s.scaling.Remaining()
}
