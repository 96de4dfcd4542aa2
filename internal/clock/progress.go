package clock

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Progress is what a game has done to a clock's speed. It is a stored format: what it has once written,
// it must always read.
type Progress struct {
	Scale    float64           `json:"scale"`
	Paused   bool              `json:"paused,omitempty"` // its own pause
	Scalings []ScalingProgress `json:"scalings,omitempty"`
}

// ScalingProgress is a scaling that is in force. It has Nanoseconds + Fraction/2^64 nanoseconds left.
type ScalingProgress struct {
	Scale       float64 `json:"scale"`
	Slot        string  `json:"slot,omitempty"`
	Nanoseconds int64   `json:"nanoseconds"`
	Fraction    uint64  `json:"fraction,omitempty"`
}

func (s ScalingProgress) left() ticks.Exact {
	return ticks.ExactOf(time.Duration(s.Nanoseconds), s.Fraction)
}

// Progress returns c's progress, and the handle of each scaling in it. They are in order of time left, scale
// and slot. A clock that is over gives what it had at its end, so that a game can be saved after Shutdown.
func (c *State) Progress() (Progress, []*Scaling) {
	p := Progress{Scale: math.Abs(c.Scale), Paused: c.Paused} // Abs, since a scale can be -0
	if c.scalings == nil {
		return p, nil
	}
	list := inOrder(slices.Clone(c.scalings.list))
	slices.SortStableFunc(list, func(a, b scalingEntry) int {
		a.number, b.number = 0, 0
		return cmp.Or(a.compare(b.scalingKey), cmp.Compare(a.slot, b.slot))
	})
	var handles []*Scaling
	for _, e := range list {
		if left := e.end.Minus(c.scalings.plain); left != (ticks.Exact{}) {
			p.Scalings = append(p.Scalings, ScalingProgress{math.Abs(e.scale), e.slot, int64(left.Whole), left.Fraction()})
			handles = append(handles, e.made)
		}
	}
	return p, handles
}

// Check returns an error if no clock could have had p.
func (p Progress) Check() error {
	if err := CheckScale(p.Scale); err != nil {
		return err
	}
	taken := map[string]bool{}
	for i, s := range p.Scalings {
		switch err := CheckScale(s.Scale); {
		case err != nil:
			return fmt.Errorf("scaling %d: %w", i+1, err)
		case s.Nanoseconds < 0 || s.left() == ticks.Exact{}:
			return fmt.Errorf("scaling %d has %d nanoseconds left, and needs more than 0", i+1, s.Nanoseconds)
		case s.Slot != "" && taken[s.Slot]:
			return fmt.Errorf("two scalings are in the slot %q", s.Slot)
		}
		taken[s.Slot] = true
	}
	return nil
}

// CheckScale returns an error if scale is negative or not finite.
func CheckScale(scale float64) error {
	if !(scale >= 0) || math.IsInf(scale, 0) {
		return fmt.Errorf("a clock's scale cannot be %v; use a finite number from 0 up", scale)
	}
	return nil
}

// Load replaces c's scale, pause and scalings with p, which has passed Check. handles is nil, or parallel to
// p.Scalings; each that is not nil is made to stand for its scaling, and no checkpoint undoes that. All other
// handles of c are then done.
//
// A world remembers which of its clocks are paused, so call lifecycle.Clock.SetPaused first.
func (c *State) Load(p Progress, handles []*Scaling) {
	c.SetScale(p.Scale)
	c.Paused = p.Paused
	c.scalings = nil
	for i, s := range p.Scalings {
		handle := new(Scaling)
		if handles != nil && handles[i] != nil {
			handle = handles[i]
		}
		c.addScaling(handle, s.Scale, s.left(), s.Slot)
	}
}
