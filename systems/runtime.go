package systems

import (
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/pace"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	devents "github.com/yohamta/donburi/features/events"
)

// runtime is what the systems keep for one world.
type runtime struct {
	*lifecycle.World
	cfg       Config
	installed *ecs.ECS
	pace      *pace.Pace
	center    *center.Center
	named     *center.Named

	time  frameTime
	frame frameState
	run   runState // transient

	timers     timers
	tables     tables
	listeners  listeners
	coroutines coroutines
	tweens     tweens
	saves      saves
}

func runtimeOf(w donburi.World) *runtime { return attach(lifecycle.Of(w)) }

func attach(w *lifecycle.World) *runtime { return lifecycle.Part(w, newRuntime) }

func newRuntime(w *lifecycle.World) *runtime {
	rt := &runtime{World: w}
	lifecycle.AddPart(w, rt) // parts are searched in order, and this one is asked for most
	rt.center = center.Of(w)
	rt.pace = pace.Of(w)
	w.OnShutdown = rt.shuttingDown
	if !w.Life.Wiped {

		rt.named = center.NamedOf(rt.center, events.Named)
	}
	rt.registerKinds()
	if !w.Life.Wiped {
		w.Prepare()
	}
	rt.configure(Config{})
	if w.Before != nil {
		rt.takeOver(w.Before)
		w.Before = nil
	}
	return rt
}

// openBus returns the bus of one of toki's event types. donburi writes to a map that all worlds share
// when an event type first meets a world, so that is done now, and not while other worlds are running.
func openBus[T any](rt *runtime, t *devents.EventType[T]) *center.Bus[T] {
	if !rt.Life.Wiped {
		t.ProcessEvents(rt.Game)
	}
	return center.BusOf(rt.center, t)
}

// takeOver carries on from a world whose entities were all removed.
func (rt *runtime) takeOver(wiped *lifecycle.World) {
	rt.Clocks.FollowOn(&wiped.Clocks)
	if old := lifecycle.FindPart[runtime](wiped); old != nil {
		rt.frame = old.frame
		rt.installed = old.installed
		rt.saves = old.saves.afterShutdown()
	}
}

// restart forgets all that ran before a Shutdown, but for which systems have run in this frame: after a
// restart in the middle of one, the rest of them would otherwise begin every frame from then on.
func (rt *runtime) restart() {
	rt.Life.Down = false
	rt.time = frameTime{}
	rt.saves = rt.saves.afterShutdown()
	rt.resetClocks()
}

// shuttingDown is the first step of Shutdown, while all is still alive.
func (rt *runtime) shuttingDown(interrupted bool) {
	if rt.Run.Active && rt.run.stage == starting && rt.run.newFrame {
		rt.frame.ran = 1 << rt.Run.Phase
	}
	if rt.Life.Wiped {
		rt.destroyEvicted()
	}
	rt.closeSaves(interrupted)
}
