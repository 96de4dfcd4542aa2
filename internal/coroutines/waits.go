package coroutines

import (
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// waiter is one wait of a coroutine. It is stale once something else has resumed or stopped that.
type waiter struct {
	*driver
	ticket coro.Ticket
}

// beginWait returns the wait that the coroutine is about to be suspended in.
func (c *driver) beginWait() waiter { return waiter{c, c.State.Ticket} }

func (w waiter) stale() bool { return w.State.Ticket != w.ticket }

// confirmWait is confirm for a wait, which must not be stale either.
func (w waiter) confirmWait() bool {
	if w.stale() {
		return false
	}
	return w.confirm()
}

// Sleep implements coro.Driver.
func (c *driver) Sleep(d time.Duration) { c.setAlarm(max(d, 0), d <= 0) }

// AwaitRun implements coro.Driver.
func (c *driver) AwaitRun(p clock.Phase) {
	c.all.waiting[p] = appendPruned(c.all.waiting[p], c.beginWait(), waiter.stale)
}

// AwaitStep implements coro.Driver.
func (c *driver) AwaitStep() {
	if c.runGoesFurther() {
		c.all.ready = append(c.all.ready, c.beginWait())
	} else {
		c.AwaitRun(c.Phase)
	}
}

// AwaitEnd implements coro.Driver.
func (c *driver) AwaitEnd(other coro.Driver) {
	joined := other.(*driver)
	joined.joiners = appendPruned(joined.joiners, c.beginWait(), waiter.stale)
}

// Wake implements coro.Driver.
func (c *driver) Wake(ticket coro.Ticket) { waiter{c, ticket}.wake() }

// runGoesFurther reports whether c is in a deadline of its own clock and phase, short of the run's end.
func (c *driver) runGoesFurther() bool {
	_, end := c.Clock.Time.Run()
	return c.all.Clocks.Running == c.Clock && c.all.Run.Phase == c.Phase && c.Now() < end
}

// setAlarm has c resumed after some time, or else in the next run of its phase.
func (c *driver) setAlarm(left time.Duration, nextRun bool) {
	c.State.SetAlarm(c.Now(), left, nextRun)
	c.scheduleAlarm()
}

// ClearAlarm implements coro.Driver.
func (c *driver) ClearAlarm() {
	c.State.Alarm = coro.Alarm{}
	c.Cancel()
}

func (c *driver) scheduleAlarm() {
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
func (c *driver) Due(time.Duration) {
	if c.ring() {
		c.all.resumeBatch(c, c.all.nextRinging)
	}
}

// ring ends the timed wait, and reports whether the coroutine is to go on.
func (c *driver) ring() bool {
	c.ClearAlarm()
	if !c.confirm() {
		return false
	}
	if c.State.Held { // a paused copy was written back
		c.setAlarm(0, false)
	}
	return !c.State.Held
}

// nextRinging takes the next deadline, if it is a coroutine's and nothing has to be settled first.
func (all *Coroutines) nextRinging() *driver {
	if !all.Run.Active || all.Calls.Unsettled() {
		return nil
	}
	if _, ok := all.Clocks.PeekDue().(*driver); !ok {
		return nil
	}
	due, _ := all.Clocks.TakeDue()
	next, ok := due.(*driver)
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
	switch calls := &w.all.Calls; {
	case w.State.Held || w.Clock.Time.Held || calls.Chain >= ticks.PerFrame:
		w.setAlarm(0, false)
	default:
		calls.Chain++
		w.resume()
		calls.Chain--
	}
}

// Open fixes which coroutines are resumed in the run of p that begins.
func (all *Coroutines) Open(p clock.Phase) {
	if len(all.waiting[p])+len(all.ready) > 0 {
		clear(all.ready)
		all.ready, all.waiting[p] = all.waiting[p], all.ready[:0]
	}
}

// WaitFor reports whether a coroutine, on a clock that passes a test, waits for a run of p.
func (all *Coroutines) WaitFor(p clock.Phase, on func(*clock.State) bool) bool {
	return slices.ContainsFunc(all.waiting[p], func(w waiter) bool { return !w.stale() && !w.State.Held && on(w.Clock.Time) })
}

// Resume resumes the coroutines that waited for this run.
func (all *Coroutines) Resume() {
	for all.Run.Index < len(all.ready) && all.Run.Active {
		if c := all.nextWaiter(); c != nil {
			all.resumeBatch(c, all.nextWaiter)
		}
		all.Calls.Settle()
	}
}

func (all *Coroutines) nextWaiter() *driver {
	r, p := &all.Run, all.Run.Phase
	for r.Index < len(all.ready) && all.Run.Active && !all.Calls.Unsettled() {
		w := all.ready[r.Index]
		r.Index++

		if !w.confirmWait() {
			continue
		}
		if !w.State.Held && w.Clock.Time.TakesPart(p) {
			return w.driver
		}
		all.waiting[p] = append(all.waiting[p], w)
	}
	return nil
}

// resume runs c up to its next wait.
func (c *driver) resume() {
	c.all.resumeBatch(c, func() *driver { return nil })
}

// resumeBatch resumes c, and then those that next gives, with one hand-over between goroutines for
// all of them. It comes back as soon as one ends: the game's callbacks run on the game's goroutine.
func (all *Coroutines) resumeBatch(c *driver, next func() *driver) {
	host := &all.Calls.Coroutines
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

// AwaitTween implements coro.Driver. Like a child, the tween pauses and ends with the coroutine.
func (c *driver) AwaitTween(step motion.Step) {
	wait := c.beginWait()
	c.tween = c.all.tweens.Start(&components.TweenData{
		Step: tween.Step(step), Phase: components.Phase(c.Phase), Clock: components.ClockID(c.Clock.Time.ID), Owner: c.Owner,
		OnEnd: func(donburi.World, components.TweenEnd) {
			if !wait.stale() {
				c.tween = nil
				c.all.Calls.Soon(wait.wake)
			}
		},
	})
	if c.State.Held {
		c.holdTween()
	}
}

// holdTween pauses the tween that c waits for if c is held, and otherwise resumes it.
func (c *driver) holdTween() {
	switch {
	case c.tween == nil:
	case c.State.Held:
		c.tween.Data.Pause()
	default:
		c.tween.Data.Resume()
	}
}
