package systems

import (
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/coro"
)

// Due implements core.Driver: a timed wait is over.
func (c *coroutine) Due(time.Duration) {
	if !c.ring() {
		return
	}
	clock := c.Clock
	c.rt.resumeBatch(c, func() *coroutine {
		if next, ok := core.NextOfKind[*coroutine](clock); ok && next.ring() {
			return next
		}
		return nil
	})
}

// ring ends the timed wait, and reports whether the coroutine is to go on.
func (c *coroutine) ring() bool {
	c.ClearAlarm()
	if !c.Current() {
		return false
	}
	if c.Held() { // a paused copy was written back
		c.SetAlarmNow()
	}
	return !c.Held()
}

// resumeWaiters resumes the coroutines that waited for this run.
func (rt *runtime) resumeWaiters() {
	for rt.run.index < len(rt.Ready) && rt.Running {
		if c := rt.nextWaiter(); c != nil {
			rt.resumeBatch(c, rt.nextWaiter)
		}
		rt.Settle()
	}
}

func (rt *runtime) nextWaiter() *coroutine {
	for r := &rt.run; r.index < len(rt.Ready) && rt.Running && !rt.Unsettled(); {
		w := rt.Ready[r.index]
		r.index++
		switch c := w.Co.Driver().(*coroutine); {
		case w.Stale() || !c.Current():
		case c.Held() || !c.Clock.Runs(rt.Phase):
			rt.Waiting[rt.Phase] = append(rt.Waiting[rt.Phase], w)
		default:
			return c
		}
	}
	return nil
}

// resumeBatch resumes c, and then those that next gives, with one hand-over between goroutines for
// all of them. It comes back as soon as one ends: the game's callbacks run on the game's goroutine.
func (rt *runtime) resumeBatch(c *coroutine, next func() *coroutine) {
	coro.Aside(func() {
		for c != nil {
			if c.Switch(); c.Fiber.Done {
				return
			}
			c = next()
		}
	})
	if rt.Co = nil; c != nil {
		c.Landed()
	}
}
