package systems

import (
	"cmp"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// FixedUpdate is the system that runs each fixed step that ends in this frame. In each it does for
// that phase what [Update] does for its own.
func FixedUpdate(e *ecs.ECS) { system(e.World, e, clock.FixedUpdate) }

// Update is the system that runs the Update phase: once a frame, after the fixed steps. It runs the
// deadlines that have come due, writes the values of tweens, tries the transitions that have a When,
// resumes the coroutines that wait for it, calls the listeners' OnUpdate, and delivers the queued
// named events.
func Update(e *ecs.ECS) { system(e.World, e, clock.Update) }

// LateUpdate is the system that runs the LateUpdate phase: once a frame, after the game's own systems.
// It does for that phase what [Update] does for its own.
func LateUpdate(e *ecs.ECS) { system(e.World, e, clock.LateUpdate) }

// RunPhase runs one of the three systems on a bare world. A frame begins with the first system call
// and whenever a system runs that already ran in this frame, so any order and any subset works.
// Calling a system from a callback panics.
func RunPhase(w donburi.World, p components.Phase) {
	misuse.Check(clock.CheckPhase(clock.Phase(p), clock.Scaled))
	system(w, nil, clock.Phase(p))
}

// Advance runs a whole frame on a bare world: fixed update, update, late update. With an ECS, use [Install]:
// called from one of its systems, Advance knows nothing of its pause or time scale.
func Advance(w donburi.World) { advance(w, frameLength{}) }

// AdvanceBy is Advance for a frame of length dt, which MaxDelta does not cap and the Wall clock does
// not follow. It takes time.Second/n, for n up to 1,000, to mean exactly 1/n s. It panics if dt is
// negative.
func AdvanceBy(w donburi.World, dt time.Duration) {
	if dt < 0 {
		misuse.Panicf("a frame cannot be %v long; use 0 or more", dt)
	}
	advance(w, frameLength{ticks.Meant(dt), true})
}

const runForTPS = 60 // if the Config has none

// RunFor is for tests, and runs as many whole frames as it takes for d to pass, at Config.TPS or else 60.
// After [Install] each is an Update of the ECS, so the game's own systems run too. The Wall clock follows
// Config.Now, as ever. It panics if d is negative.
func RunFor(w donburi.World, d time.Duration) {
	if d < 0 {
		misuse.Panicf("a game cannot run for %v; use 0 or more", d)
	}
	for left := (ticks.Exact{Whole: d}); left != (ticks.Exact{}); {
		rt := runtimeOf(w) // a frame can replace it, or its Config
		left = left.Minus(ticks.PerSecond(cmp.Or(max(rt.cfg.TPS, 0), runForTPS)))
		rt.runForFrame(w)
	}
}

func (rt *runtime) runForFrame(w donburi.World) {
	rt.inRunFor = true
	defer func() { rt.inRunFor = false }()
	if rt.installed != nil {
		rt.installed.Update()
	} else {
		Advance(w)
	}
}

// frameState says which systems have run.
type frameState struct {
	count       int
	ran, usual  phaseSet // in this frame, and in the one before
	ever        phaseSet // that have run, or were reported for not running
	savesPolled bool
}

type phaseSet uint8

const allPhases phaseSet = 1<<clock.Phases - 1

// open reports whether a system is still expected in this frame.
func (f *frameState) open() bool { return f.usual&^f.ran != 0 }

func system(w donburi.World, e *ecs.ECS, p clock.Phase) {
	rt := enter(w)
	if rt == nil {
		return
	}
	if e != nil {
		rt.Clocks.ECS = e
	}
	newFrame := rt.frame.count == 0 || rt.frame.ran&(1<<p) != 0
	rt.call(p, newFrame, frameLength{})
}

func advance(w donburi.World, length frameLength) {
	rt := enter(w)
	if rt == nil {
		return
	}
	shutdowns := rt.Life.Shutdowns
	rt.frame.ever = allPhases // even if a panic cuts this frame short
	rt.call(clock.FixedUpdate, true, length)
	for _, p := range [...]clock.Phase{clock.Update, clock.LateUpdate} {
		if rt.Life.Shutdowns == shutdowns {
			rt.call(p, false, length)
		}
	}
	rt.frame.ran = allPhases // even if Shutdown cut it short
}

// enter begins a system call, and returns nil if the world is shut down.
func enter(game donburi.World) *runtime {
	w, everHad := lifecycle.Find(game)
	switch {
	case w == nil && everHad:
		return nil
	case w == nil:
		w = lifecycle.Of(game)
	}
	rt := attach(w)
	if rt.Calls.Inside() {
		misuse.Panicf("a system was run from inside a callback; run systems only from the game's loop")
	}
	if rt.Run.Active || rt.Life.Down {
		rt.finishRun(rt.resumeRun)
	}
	if rt.Life.Down {
		return nil
	}
	rt.center.Resubscribe()
	return rt
}

// call is one call of a system.
func (rt *runtime) call(p clock.Phase, newFrame bool, length frameLength) {
	rt.finishRun(func() {
		if newFrame {
			rt.PickUp() // before the clocks move, so that a new value counts from the frame that set it
		}
		rt.Run.Phase = p
		rt.Run.Active = true
		rt.run = runState{stage: starting, newFrame: newFrame, length: length}
		rt.proceed()
	})
	if f := &rt.frame; rt.timers.Store() != nil && !rt.Life.Down && !f.open() && !f.savesPolled {
		f.savesPolled = true
		rt.Calls.Do(rt.timers.Autosave)
	}
}

func (rt *runtime) beginFrame(length frameLength) {
	f := &rt.frame
	f.usual = cmp.Or(f.ran, allPhases)
	f.ever |= f.ran
	f.ran = 0
	f.savesPolled = false
	f.count = min(f.count+1, 3)
	if f.count == 3 && f.ever != allPhases {
		rt.reportIdlePhases()
	}
	rt.Run.Frame++
	rt.Calls.BeginFrame()
	rt.advanceClocks(length)
	rt.timers.FollowDeviceClock()
}

func (rt *runtime) reportIdlePhases() {
	for p := range clock.Phases {
		if rt.frame.ever&(1<<p) == 0 && rt.hasWorkFor(p) {
			rt.frame.ever |= 1 << p
			rt.Calls.Report(fmt.Errorf("toki: work is waiting for the %s phase, whose system has never run; add systems.%[1]s, or use Install or Advance", clock.PhaseNames[p]))
		}
	}
}

func (rt *runtime) hasWorkFor(p clock.Phase) bool {
	for _, c := range rt.Clocks.All() {
		if c.Deadlines(p) > 0 {
			return true
		}
	}
	return rt.waitsForRun(p, func(*clock.State) bool { return true })
}
