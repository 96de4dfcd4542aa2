package components

import (
	"errors"
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Co is a coroutine as its own function sees it. Only that function may wait with it; a wait from
// anywhere else panics.
//
// A stopped coroutine does not return from its wait: it unwinds as by runtime.Goexit, which recover
// does not catch. A wait in a deferred call then ends that call, and the others still run.
type Co struct{ coroutineHolder }

// parent is what a coroutine needs from the systems to have children.
type parent interface {
	StartChild(run func(*Co)) *CoroutineData
}

func (co *Co) state() *core.Coroutine { return hold.Peek(&co.coroutineHolder) }

func (co *Co) waiting() *core.Coroutine {
	s := co.state()
	s.Check()
	return s
}

// World returns the world that the coroutine runs in.
func (co *Co) World() donburi.World { return co.state().World.Game }

// Owner returns the coroutine's owner, or donburi.Null. After systems.Go(…).OwnedBy(e), that is e
// only from the first wait on.
func (co *Co) Owner() donburi.Entity { return co.state().Owner }

// Wait waits for d of the coroutine's clock, and goes on at exactly that time, so that waits in a
// row never drift. Zero or less waits for the next run of its phase.
func (co *Co) Wait(d time.Duration) {
	s := co.waiting()
	s.SetAlarm(d)
	s.Suspend("time")
}

// NextFrame waits for the next run of the coroutine's own phase, and returns the clock's Delta.
func (co *Co) NextFrame() time.Duration { return co.WaitPhase(Phase(co.state().Phase)) }

var runNames = [...]string{Update: "update", FixedUpdate: "fixed update", LateUpdate: "late update"}

// WaitPhase waits for the next run of p, and returns the clock's Delta.
func (co *Co) WaitPhase(p Phase) time.Duration {
	s := co.waiting()
	core.Must(core.CheckPhase(core.Phase(p), s.Clock.ID))
	s.AwaitRun(core.Phase(p))
	s.Suspend(runNames[p])
	return s.Clock.Delta
}

// WaitUntil calls ready now, and then once in each run of the coroutine's phase, until it is true.
func (co *Co) WaitUntil(ready func() bool) {
	for s := co.waiting(); !ready(); {
		s.AwaitRun(s.Phase)
		s.Suspend("a condition")
	}
}

// Over calls step in each run of the coroutine's phase with how much of d has passed, and with
// exactly 1 at exactly d. step may not wait.
func (co *Co) Over(d time.Duration, step func(progress float64)) {
	s := co.waiting()
	for s.SetAlarm(d); ; {
		if d > 0 {
			s.AwaitThisRun()
		}
		s.Suspend("Over to end")
		left, timed := s.Alarm()
		if !timed {
			break
		}
		if left > 0 {
			guardStep(s, step, ticks.Fraction(left, d))
		}
	}
	step(1)
}

// guardStep calls a step while the alarm for the end of Over is set.
func guardStep(s *core.Coroutine, step func(float64), progress float64) {
	returned := false
	defer func() {
		if s.Stepping = false; !returned {
			s.ClearAlarm()
		}
	}()
	s.Stepping = true
	step(progress)
	returned = true
}

// Go starts a child with the same phase, clock and owner, and runs it up to its first wait. It
// pauses with its parent, and is stopped when its parent ends in any way.
func (co *Co) Go(run func(*Co)) *CoroutineData {
	return co.state().Driver().(parent).StartChild(run)
}

// Join waits until all of others have ended, and returns the error of the first, in the order
// given, that has one.
func (co *Co) Join(others ...*CoroutineData) error {
	s := co.waiting()
	var first error
	for _, other := range others {
		if other == nil {
			continue
		}
		if err := join(s, other); first == nil {
			first = err
		}
	}
	return first
}

func join(s *core.Coroutine, other *CoroutineData) error {
	for {
		switch o := hold.Peek(&other.coroutineHolder); {
		case o == s:
			core.Must(errors.New("a coroutine cannot join itself; join only others"))
		case other.Done():
			return other.Err()
		case o != nil && o.World == s.World:
			s.AwaitEnd(o)
			s.Suspend("a coroutine")
			return endOf(o)
		}
		s.AwaitRun(s.Phase) // it has yet to be picked up
		s.Suspend("a coroutine")
	}
}

// Race runs each function as a child, waits for the first to end, stops the rest there and then,
// and returns the winner's index. If one ends before its first wait, those after it never start.
func (co *Co) Race(runs ...func(*Co)) int {
	if co.waiting(); len(runs) == 0 {
		core.Must(errors.New("a Race of 0 functions would never end; pass at least one"))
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
