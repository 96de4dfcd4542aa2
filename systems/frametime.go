package systems

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// frameLength is a frame's length if the caller gave one. Otherwise Config decides it.
type frameLength struct {
	span  ticks.Exact
	given bool
}

// frameTime says how long frames are.
type frameTime struct {
	tick     ticks.Exact // with Config.TPS
	measured bool        // last is the start of an earlier frame
	last     time.Time
	wall     time.Time // the last reading, without its monotonic part, which stands still in sleep
}

// advanceClocks moves every clock to the end of the frame that begins now.
func (rt *runtime) advanceClocks(length frameLength) {
	now := rt.now()
	span := rt.frameSpan(length, now)
	game := rt.underECS(span)
	if rt.pace.Slowdown > 1 {
		game = game.Times(ticks.RatioOf(1 / float64(rt.pace.Slowdown)))
	}
	rt.Clocks.Stepper.Grid = ticks.Grid(cmp.Or(rt.cfg.FixedRate, 60))
	rt.Clocks.Advance([...]ticks.Exact{clock.Scaled: game, clock.Unscaled: span, clock.Wall: {Whole: rt.wallStep(now)}})
}

// frameSpan returns the length of the frame that begins now.
func (rt *runtime) frameSpan(length frameLength, now time.Time) (span ticks.Exact) {
	t := &rt.time
	rt.pace.Measured = !length.given && rt.cfg.TPS <= 0
	switch {
	case length.given:
		span = length.span
	case rt.cfg.TPS > 0:
		span = t.tick
	case t.measured:
		span.Whole = min(max(now.Sub(t.last), 0), cmp.Or(rt.cfg.MaxDelta, 250*time.Millisecond))
	default:
		t.measured = true
	}
	t.last = now
	return span
}

func (rt *runtime) now() time.Time {
	if rt.cfg.Now != nil {
		return rt.cfg.Now()
	}
	return time.Now()
}

// wallStep takes a reading of the real world, and returns the time since the last.
func (rt *runtime) wallStep(now time.Time) time.Duration {
	now = now.Round(0)
	step := now.Sub(rt.time.wall)
	rt.setWall(now)
	if step < 0 {
		rt.saves.dirty = true // the stored save is dated in what is now the future
	}
	return max(step, 0)
}

// setWall says that the latest time on the Wall clock stands for this real time.
func (rt *runtime) setWall(now time.Time) {
	rt.time.wall = now.Round(0)
	rt.builtIn(clock.Wall).SetReal(rt.time.wall)
}

func (rt *runtime) readWall() { rt.builtIn(clock.Wall).Pass(rt.wallStep(rt.now())) }

// underECS scales a frame by ecs.Time. Only its scale is read: its delta is measured, capped, and
// when scaled cut to milliseconds.
func (rt *runtime) underECS(span ticks.Exact) ticks.Exact {
	e := rt.Clocks.ECS
	if e == nil || e.Time == nil || e.Time.TimeScale() == 1 {
		return span
	}
	scale := e.Time.TimeScale()
	if !(scale >= 0) || math.IsInf(scale, 0) {
		rt.Calls.ReportOnce("scale", fmt.Errorf("toki: the ECS's time scale is %v, so game time stands still; use a finite number from 0 up", scale))
		scale = 0
	}
	return span.Times(ticks.RatioOf(scale))
}
