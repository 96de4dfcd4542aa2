package components

import (
	"time"

	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// Co is a coroutine as its own function sees it. Only that function may wait with it; a wait from
// anywhere else panics.
//
// A stopped coroutine does not return from its wait: it unwinds as by runtime.Goexit, which recover
// does not catch. A wait in a deferred call then ends that call, and the others still run.
type Co struct {
	coroutineHandle //nolint:unused // read by lifecycle.Target, through a method that is private there
}

type (
	coroutineItem   = lifecycle.Item[CoroutineData, coro.State]
	coroutineHandle = lifecycle.Handle[coroutineItem] //nolint:unused // as in Co
)

// coroutineDriver is what runs a coroutine.
type coroutineDriver interface {
	coro.Driver
	StartChild(run func(*Co)) *CoroutineData
}

func driverOf(c *coroutineItem) coroutineDriver { return c.Driver().(coroutineDriver) }

// beginWait returns the coroutine, once it is known to be allowed to wait.
func (co *Co) beginWait() *coroutineItem {
	c := lifecycle.Target(co)
	c.State.BeginWait(&c.World.Calls.Coroutines)
	return c
}

// awaitRun suspends c until the next run of p.
func awaitRun(c *coroutineItem, p clock.Phase, waitsFor string) {
	driverOf(c).AwaitRun(p)
	c.State.Suspend(waitsFor)
}

// World returns the world that the coroutine runs in.
func (co *Co) World() donburi.World { return lifecycle.Target(co).World.Game }

// Owner returns the coroutine's owner, or donburi.Null. After systems.Go(…).OwnedBy(e), that is e
// only from the first wait on.
func (co *Co) Owner() donburi.Entity { return lifecycle.Target(co).Owner }

// Wait waits for d of the coroutine's clock, and goes on at exactly that time, so that waits in a
// row never drift. Zero or less waits for the next run of its phase.
func (co *Co) Wait(d time.Duration) {
	c := co.beginWait()
	driverOf(c).Sleep(d)
	c.State.Suspend("time")
}

// NextFrame waits for the next run of the coroutine's own phase, and returns the clock's Delta.
func (co *Co) NextFrame() time.Duration { return co.WaitPhase(Phase(lifecycle.Target(co).Phase)) }

var runNames = [...]string{Update: "update", FixedUpdate: "fixed update", LateUpdate: "late update"}

// WaitPhase waits for the next run of p, and returns the clock's Delta.
func (co *Co) WaitPhase(p Phase) time.Duration {
	c := co.beginWait()
	misuse.Check(clock.CheckPhase(clock.Phase(p), c.Clock.Time.ID))
	awaitRun(c, clock.Phase(p), runNames[p])
	return c.Clock.Time.Delta()
}

// WaitUntil calls ready now, and then once in each run of the coroutine's phase, until it is true.
func (co *Co) WaitUntil(ready func() bool) {
	c := co.beginWait()
	for !ready() {
		awaitRun(c, c.Phase, "a condition")
	}
}

// Over calls step in each run of the coroutine's phase with how much of d has passed, and with
// exactly 1 at exactly d. step may not wait.
func (co *Co) Over(d time.Duration, step func(progress float64)) {
	c := co.beginWait()
	driverOf(c).Sleep(d)
	for {
		if d > 0 {
			driverOf(c).AwaitStep()
		}
		c.State.Suspend("Over to end")
		if !c.State.Alarm.Set {
			break
		}
		if left := c.State.Left(c.Now()); left > 0 {
			guardStep(c, step, ticks.Fraction(left, d))
		}
	}
	step(1)
}

// guardStep calls a step while the alarm for the end of Over is set.
func guardStep(c *coroutineItem, step func(float64), progress float64) {
	returned := false
	defer func() {
		c.State.InStep = false
		if !returned {
			driverOf(c).ClearAlarm()
		}
	}()
	c.State.InStep = true
	step(progress)
	returned = true
}

// Tween plays steps in turn, on the coroutine's clock and phase, and goes on at exactly their end, or
// when something stops them. They pause and stop with the coroutine.
func (co *Co) Tween(steps ...tween.Step) {
	c := co.beginWait()
	driverOf(c).AwaitTween(motion.Step(motion.InTurn(steps)))
	c.State.Suspend("a tween")
}

// Do calls fn on the game's own goroutine, and returns when it has. fn may not wait, and a panic in it
// becomes the coroutine's.
//
// A coroutine never runs at the same time as the game, but it does run on another thread. Use Do for
// calls that need the game's thread, as Ebitengine's graphics do in SingleThread mode.
func (co *Co) Do(fn func()) {
	host := &lifecycle.Target(co).World.Calls.Coroutines
	if crash := host.OnGame(fn); crash != nil {
		panic(&PanicError{Value: crash.Value, Stack: crash.Stack})
	}
}

// Go starts a child with the same phase, clock and owner, and runs it up to its first wait. It
// pauses with its parent, and is stopped when its parent ends in any way.
func (co *Co) Go(run func(*Co)) *CoroutineData { return driverOf(lifecycle.Target(co)).StartChild(run) }

// Join waits until all of others have ended, and returns the error of the first, in the order
// given, that has one.
func (co *Co) Join(others ...*CoroutineData) error {
	c := co.beginWait()
	var first error
	for _, other := range others {
		if other == nil {
			continue
		}
		if err := join(c, other); first == nil {
			first = err
		}
	}
	return first
}

func join(c *coroutineItem, other *CoroutineData) error {
	for {
		joined := lifecycle.Origin(&other.coroutineHolder)
		switch {
		case joined == c:
			misuse.Panicf("a coroutine cannot join itself; join only others")
		case other.Done():
			return other.Err()
		case joined != nil && joined.World == c.World:
			driverOf(c).AwaitEnd(driverOf(joined))
			c.State.Suspend("a coroutine")
			return endOf(&joined.State)
		}
		awaitRun(c, c.Phase, "a coroutine") // it has yet to be picked up
	}
}

// Race runs each function as a child, waits for the first to end, stops the rest there and then,
// and returns the winner's index. If one ends before its first wait, those after it never start.
func (co *Co) Race(runs ...func(*Co)) int {
	co.beginWait()
	if len(runs) == 0 {
		misuse.Panicf("a Race of 0 functions would never end; pass at least one")
	}
	winner := -1
	var racers []*CoroutineData
	stopLosers := func() {
		for i, racer := range racers {
			if i != winner {
				racer.Stop()
			}
		}
	}
	for i, run := range runs {
		racers = append(racers, co.Go(func(co *Co) {
			defer func() {
				if winner < 0 {
					winner = i
					stopLosers()
				}
			}()
			run(co)
		}))
		if winner >= 0 {
			stopLosers()
			break
		}
	}
	_ = co.Join(racers...) // the losers' errors say only that they lost
	return winner
}
