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

// stopwatch measures frames.
type stopwatch struct {
	started bool // last is the start of an earlier frame
	last    time.Time
}

// advanceClocks moves every clock to the end of the frame that begins now.
func (rt *runtime) advanceClocks(length frameLength) {
	now := rt.Real.Now()
	span := rt.frameSpan(length, now)
	rt.Clocks.Stepper.Grid = ticks.Grid(cmp.Or(rt.cfg.FixedRate, 60))
	rt.Clocks.Advance([...]ticks.Exact{clock.Scaled: rt.underECS(span), clock.Unscaled: span, clock.Wall: {Whole: rt.WallStep(now)}})
}

// frameSpan returns the length of the frame that begins now.
func (rt *runtime) frameSpan(length frameLength, now time.Time) (span ticks.Exact) {
	t := &rt.stopwatch
	switch {
	case length.given:
		span = length.span
	case rt.cfg.TPS > 0:
		span = ticks.PerSecond(rt.cfg.TPS)
	case rt.inRunFor:
		span = ticks.PerSecond(runForTPS)
	case t.started:
		span.Whole = min(max(now.Sub(t.last), 0)/time.Duration(1+rt.Pace.Skipped), cmp.Or(rt.cfg.MaxDelta, 250*time.Millisecond))
	default:
		t.started = true
	}
	t.last = now
	rt.Pace.Skipped = 0
	return span
}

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
