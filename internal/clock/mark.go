package clock

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Mark is a moment on a clock: when a cooldown runs out, or when a stopwatch read 0. It is a plain,
// comparable value.
//
// A mark can be lifted off its clock, to be saved or moved. It then stands still, at the distance from
// the present that it had, until it is put on another.
type Mark struct {
	clock  *State        `checkpoint:"keep"` // nil while it is lifted
	at     time.Duration // on the clock; while it is lifted, from the present
	lifted stamp         // zero unless it is lifted
}

// stamp says what a mark was lifted off. Its real time is smaller than a time.Time, and == compares it properly.
type stamp struct {
	back        *Setback `checkpoint:"keep"` // of its date, or nil; it never changes
	seconds     int64
	nanoseconds int32
	dated       bool // it has a real time, as one from Wall does that is counting
	set         bool
	root        uint8 // the built-in clock that it was on, or under
}

func (s *stamp) setTime(t time.Time) {
	s.seconds, s.nanoseconds, s.dated = t.Unix(), int32(t.Nanosecond()), true
}

func (s *stamp) setDate(d Date) {
	s.setTime(d.Time)
	if d.Back.By != 0 {
		s.back = &Setback{d.Back.From, d.Back.By}
	}
}

func (s stamp) date() Date {
	d := Date{Time: time.Unix(s.seconds, int64(s.nanoseconds)).UTC()}
	if s.back != nil {
		d.Back = *s.back
	}
	return d
}

// Mark returns the moment that is d from now.
func (c *State) Mark(d time.Duration) Mark { return Mark{clock: c, at: ticks.Add(c.Now(), d)} }

// Ahead returns the time from now until m, which is negative once m has passed.
func (m *Mark) Ahead() time.Duration {
	if m.clock == nil {
		return m.at
	}
	return ticks.Sub(m.at, m.clock.Now())
}

// Lifted returns m off its clock.
func (m Mark) Lifted() Mark {
	c := m.clock
	if c == nil {
		return m
	}
	lifted := Mark{at: m.Ahead(), lifted: stamp{set: true, root: c.root}}
	if c.ID == Wall {
		lifted.lifted.setDate(c.Date(c.Now()))
	}
	return lifted
}

// On returns m on c, as far from now as it was. From one Wall clock to another, the real time between
// them counts as passed, unless the device's clock was set back.
func (m Mark) On(c *State) Mark {
	if m.clock == c {
		return m
	}
	m = m.Lifted()
	if c.ID == Wall && m.lifted.dated {
		away := ticks.Sub(c.Away(m.lifted.date(), c.Real(c.Latest())), c.Latest()-c.Now())
		m.at = ticks.Sub(m.at, max(away, 0))
	}
	return c.Mark(m.at)
}

// Clock returns the clock that m is on, or nil.
func (m *Mark) Clock() *State { return m.clock }

// Loaded reports whether m is lifted, and waits for a clock.
func (m *Mark) Loaded() bool { return m.lifted.set }

// Stray reports whether m needs a clock of the world that has this stepper: it is lifted, or on a clock of another.
func (m *Mark) Stray(world *Stepper) bool {
	return m.lifted.set || m.clock != nil && m.clock.stepper != world
}

// InOpenWorld reports whether m is on a clock of a world that has not been shut down.
func (m *Mark) InOpenWorld() bool { return m.clock != nil && !m.clock.stepper.Closed }

// Root returns the ID of the built-in clock that m is or was on, or under.
func (m *Mark) Root() int {
	if m.clock != nil {
		return int(m.clock.root)
	}
	return int(m.lifted.root)
}

// ClockID returns the ID of m's clock, or else Root.
func (m *Mark) ClockID() uint64 {
	if m.clock != nil {
		return m.clock.ID
	}
	return uint64(m.lifted.root)
}
