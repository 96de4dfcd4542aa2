package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Stepper says which of the frame's fixed steps is under way. All clocks of a world share one, so
// entering a step costs the same however many clocks there are. A slow clock has fewer steps in a
// frame than a fast one, and shows the frame's end during those that it lacks.
type Stepper struct {
	Grid   ticks.Grid
	Closed bool // the world has been shut down, and these clocks will not run again

	stepping bool
	index    int64  // of the step in the frame, from 0
	entered  uint64 // counts the calls of Enter, so that a clock can tell that its step is out of date
}

// Enter makes each clock show the frame's step with that index.
func (s *Stepper) Enter(index int64) {
	s.stepping = true
	s.index = index
	s.entered++
}

// Leave makes each clock show the frame.
func (s *Stepper) Leave() {
	s.stepping = false
	s.index = 0
}

// step is a clock's part in the fixed step under way. It is worked out when it is first asked for.
type step struct {
	entered  uint64 // Stepper.entered at that time
	from, to time.Duration
}

func (c *State) inStep() bool { return c.stepper.stepping && c.hasStep() }

func (c *State) hasStep() bool {
	s := c.stepper
	if c.step.entered != s.entered {
		c.step = step{entered: s.entered}
		if s.index < c.Steps() {
			k := s.Grid.Ended(c.start) + s.index
			c.step.from = s.Grid.End(k)
			c.step.to = s.Grid.End(k + 1)
		}
	}
	return c.step.to > c.step.from
}

// Steps returns how many fixed steps end in this frame.
func (c *State) Steps() int64 {
	if c.ID == Wall || c.Stopped {
		return 0
	}
	return c.stepper.Grid.Ended(c.end.Whole) - c.stepper.Grid.Ended(c.start)
}

// StepAt returns the index in this frame of the step in which a deadline is due. It is negative
// for one that is overdue.
func (c *State) StepAt(deadline time.Duration) int64 {
	return c.stepper.Grid.Ended(max(deadline, 0)-1) - c.stepper.Grid.Ended(c.start)
}

// Alpha returns how far the frame's end is into the next fixed step.
func (c *State) Alpha() float64 {
	grid := c.stepper.Grid
	k := grid.Ended(c.start) + c.Steps()
	from, to := grid.End(k), grid.End(k+1)
	if c.ID == Wall || c.end.Whole >= to {
		return 0
	}
	return ticks.Fraction(to-c.end.Whole, to-from)
}
