package systems

import (
	"slices"
	"time"

	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coro"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
)

// waiter is one wait of a coroutine. It is stale once something else has resumed or stopped that.
type waiter struct {
	*coroutineDriver
	ticket coro.Ticket
}

// beginWait returns the wait that the coroutine is about to be suspended in.
func (c *coroutineDriver) beginWait() waiter { return waiter{c, c.State.Ticket} }

func (w waiter) stale() bool { return w.State.Ticket != w.ticket }

// confirmWait is confirm for a wait, which must not be stale either.
func (w waiter) confirmWait() bool {
	if w.stale() {
		return false
	}
	return w.confirm()
}

// obeyWait carries out the calls by which a coroutine begins and ends a wait.
func (c *coroutineDriver) obeyWait(call steer.Call) {
	all, wait := &c.rt.coroutines, c.beginWait()
	switch call.Op {
	case coro.Sleep:
		c.setAlarm(max(call.Time, 0), call.Time <= 0)
	case coro.ClearAlarm:
		c.clearAlarm()
	case coro.AwaitRun:
		all.awaitRun(call.Value.(clock.Phase), wait)
	case coro.AwaitStep:
		if c.runGoesFurther() {
			all.ready = append(all.ready, wait)
		} else {
			all.awaitRun(c.Phase, wait)
		}
	case coro.AwaitEnd:
		other := call.Value.(*coroutineItem).Driver().(*coroutineDriver)
		other.joiners = appendPruned(other.joiners, wait, waiter.stale)
	case coro.PlayTween:
		c.playTween(call.Value.(tween.Step))
	case coro.Wake:
		waiter{coroutineDriver: c, ticket: call.Value.(coro.Ticket)}.wake()
	}
}

// runGoesFurther reports whether c is in a deadline of its own clock and phase, short of the run's end.
func (c *coroutineDriver) runGoesFurther() bool {
	_, end := c.Clock.Time.Run()
	return c.rt.Clocks.Running == c.Clock && c.rt.Run.Phase == c.Phase && c.Now() < end
}

// setAlarm has c resumed after some time, or else in the next run of its phase.
func (c *coroutineDriver) setAlarm(left time.Duration, nextRun bool) {
	c.State.SetAlarm(c.Now(), left, nextRun)
	c.scheduleAlarm()
}

func (c *coroutineDriver) clearAlarm() {
	c.State.Alarm = coro.Alarm{}
	c.Cancel()
}

func (c *coroutineDriver) scheduleAlarm() {
	switch alarm := c.State.Alarm; {
	case !alarm.Set || c.State.Held:
		c.Cancel()
	case alarm.NextRun:
		c.ScheduleNextRun()
	default:
		c.Schedule(alarm.At)
	}
}

// Due implements lifecycle.Driver: a timed wait is over.
func (c *coroutineDriver) Due(time.Duration) {
	if c.ring() {
		c.rt.resumeBatch(c, c.rt.nextRinging)
	}
}

// ring ends the timed wait, and reports whether the coroutine is to go on.
func (c *coroutineDriver) ring() bool {
	c.clearAlarm()
	if !c.confirm() {
		return false
	}
	if c.State.Held { // a paused copy was written back
		c.setAlarm(0, false)
	}
	return !c.State.Held
}

// nextRinging takes the next deadline, if it is a coroutine's and nothing has to be settled first.
func (rt *runtime) nextRinging() *coroutineDriver {
	if !rt.Run.Active || rt.Calls.Unsettled() {
		return nil
	}
	if _, ok := rt.Clocks.PeekDue().(*coroutineDriver); !ok {
		return nil
	}
	driver, _ := rt.Clocks.TakeDue()
	next, ok := driver.(*coroutineDriver)
	if !ok {
		return nil
	}
	if !next.ring() {
		return nil
	}
	return next
}

// wake resumes the coroutine because what it waited for has happened: now, unless it is paused.
func (w waiter) wake() {
	if !w.confirmWait() {
		return
	}
	switch calls := &w.rt.Calls; {
	case w.State.Held || w.Clock.Time.Held || calls.Chain >= ticks.PerFrame:
		w.setAlarm(0, false)
	default:
		calls.Chain++
		w.resume()
		calls.Chain--
	}
}

func (cs *coroutines) awaitRun(p clock.Phase, w waiter) {
	cs.waiting[p] = appendPruned(cs.waiting[p], w, waiter.stale)
}

// open fixes which coroutines are resumed in the run of p that begins.
func (cs *coroutines) open(p clock.Phase) {
	if len(cs.waiting[p])+len(cs.ready) > 0 {
		clear(cs.ready)
		cs.ready, cs.waiting[p] = cs.waiting[p], cs.ready[:0]
	}
}

// waitFor reports whether a coroutine, on a clock that passes a test, waits for a run of p.
func (cs *coroutines) waitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(cs.waiting[p], func(w waiter) bool { return !w.stale() && !w.State.Held && on(w.Clock.Time) })
}

// resumeWaiters resumes the coroutines that waited for this run.
func (rt *runtime) resumeWaiters() {
	for rt.run.index < len(rt.coroutines.ready) && rt.Run.Active {
		if c := rt.nextWaiter(); c != nil {
			rt.resumeBatch(c, rt.nextWaiter)
		}
		rt.Calls.Settle()
	}
}

func (rt *runtime) nextWaiter() *coroutineDriver {
	r, all, p := &rt.run, &rt.coroutines, rt.Run.Phase
	for r.index < len(all.ready) && rt.Run.Active && !rt.Calls.Unsettled() {
		w := all.ready[r.index]
		r.index++

		if !w.confirmWait() {
			continue
		}
		if !w.State.Held && w.Clock.Time.TakesPart(p) {
			return w.coroutineDriver
		}
		all.waiting[p] = append(all.waiting[p], w)
	}
	return nil
}

// resume runs c up to its next wait.
func (c *coroutineDriver) resume() {
	c.rt.resumeBatch(c, func() *coroutineDriver { return nil })
}

// resumeBatch resumes c, and then those that next gives, with one hand-over between goroutines for
// all of them. It comes back as soon as one ends: the game's callbacks run on the game's goroutine.
func (rt *runtime) resumeBatch(c *coroutineDriver, next func() *coroutineDriver) {
	host := &rt.Calls.Coroutines
	caller := host.Current
	host.Aside(func() {
		for c != nil {
			c.State.Switch(host)
			if c.State.Fiber.Done {
				return
			}
			c = next()
		}
	})
	host.Current = caller
	if c != nil {
		c.State.Running = false
		c.finish()
	}
}
