package systems

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// FixedUpdate is the system that runs each fixed step that ends in this frame.
func FixedUpdate(e *ecs.ECS) { system(e.World, e, core.FixedUpdate) }

// Update is the system that runs the Update phase.
func Update(e *ecs.ECS) { system(e.World, e, core.Update) }

// LateUpdate is the system that runs the LateUpdate phase.
func LateUpdate(e *ecs.ECS) { system(e.World, e, core.LateUpdate) }

// RunPhase runs one of the three systems on a bare world. A frame begins with the first system call
// and whenever a system runs that already ran in this frame, so any order and any subset works.
// Calling a system from a callback panics.
func RunPhase(w donburi.World, p components.Phase) {
	core.Must(core.CheckPhase(core.Phase(p), core.Scaled))
	system(w, nil, core.Phase(p))
}

// Advance runs a whole frame on a bare world: fixed update, update, late update.
func Advance(w donburi.World) { advance(w, frameLength{}) }

// AdvanceBy is Advance for a frame of length dt, which MaxDelta does not cap and the Wall clock does
// not follow. It takes time.Second/n, for n up to 1,000, to mean exactly 1/n s. It panics if dt is
// negative.
func AdvanceBy(w donburi.World, dt time.Duration) {
	if dt < 0 {
		core.Must(fmt.Errorf("a frame cannot be %v long; use 0 or more", dt))
	}
	advance(w, frameLength{ticks.Meant(dt), true})
}

// frameState says which systems have run.
type frameState struct {
	count       int
	ran, usual  phaseSet // in this frame, and in the one before
	ever        phaseSet // that have run, or were reported for not running
	savesPolled bool
}

type phaseSet uint8

const allPhases phaseSet = 1<<core.Phases - 1

// open reports whether a system is still expected in this frame.
func (f *frameState) open() bool { return f.usual&^f.ran != 0 }

func system(w donburi.World, e *ecs.ECS, p core.Phase) {
	if rt := enter(w); rt != nil {
		if e != nil {
			rt.ECS = e
		}
		rt.call(p, rt.frame.count == 0 || rt.frame.ran&(1<<p) != 0, frameLength{})
	}
}

func advance(w donburi.World, length frameLength) {
	rt := enter(w)
	if rt == nil {
		return
	}
	frame := rt.Frame + 1
	rt.frame.ever = allPhases // even if a panic cuts this frame short
	rt.call(core.FixedUpdate, true, length)
	for _, p := range [...]core.Phase{core.Update, core.LateUpdate} {
		if rt.Frame == frame {
			rt.call(p, false, length)
		}
	}
	rt.frame.ran = allPhases // even if Shutdown cut it short
}

// enter begins a system call, and returns nil if the world is shut down.
func enter(game donburi.World) *runtime {
	w, known := core.Find(game)
	if w == nil {
		if known {
			return nil
		}
		w = core.Of(game)
	}
	rt := attach(w)
	if rt.Inside() {
		core.Must(errors.New("a system was run from inside a callback; run systems only from the game's loop"))
	}
	if rt.Running || rt.Down {
		rt.finishRun(rt.resumeRun)
	}
	if rt.Down {
		return nil
	}
	return rt
}

// call is one call of a system.
func (rt *runtime) call(p core.Phase, newFrame bool, length frameLength) {
	rt.finishRun(func() {
		if newFrame {
			rt.pickUpAll() // before the clocks move, so that a new value counts from the frame that set it
		}
		rt.Phase, rt.Running, rt.run = p, true, runState{stage: starting, newFrame: newFrame, length: length}
		rt.proceed()
	})
	if f := &rt.frame; rt.saves.writer != nil && !rt.Down && !f.open() && !f.savesPolled {
		f.savesPolled = true
		rt.Do(rt.autosave)
	}
}

func (rt *runtime) beginFrame(length frameLength) {
	f := &rt.frame
	f.usual, f.ever = cmp.Or(f.ran, allPhases), f.ever|f.ran
	f.ran, f.savesPolled = 0, false
	f.count = min(f.count+1, 3)
	if f.count == 3 && f.ever != allPhases {
		rt.reportIdlePhases()
	}
	rt.Frame++
	rt.ResumeChains()
	now := rt.now()
	rt.advanceClocks(rt.frameSpan(length, now), rt.wallStep(now))
}

var phaseNames = [...]string{core.Update: "Update", core.FixedUpdate: "FixedUpdate", core.LateUpdate: "LateUpdate"}

func (rt *runtime) reportIdlePhases() {
	for p := range core.Phases {
		if rt.frame.ever&(1<<p) == 0 && rt.waitsFor(p) {
			rt.frame.ever |= 1 << p
			rt.Report(fmt.Errorf("toki: work is waiting for the %s phase, whose system has never run; add systems.%[1]s, or use Install or Advance", phaseNames[p]))
		}
	}
}

func (rt *runtime) waitsFor(p core.Phase) bool {
	for _, c := range rt.clocks.all {
		if c.Deadlines(p) > 0 {
			return true
		}
	}
	return rt.anyWaiter(p, func(*core.Clock) bool { return true })
}
