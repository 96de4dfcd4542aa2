package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/core"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// runtime is what the systems keep for one world.
type runtime struct {
	*core.World
	cfg       Config
	installed *ecs.ECS

	time   frameTime
	frame  frameState
	run    runState
	clocks clockSet

	timers     shelf[components.TimerData]
	tables     shelf[components.StateEventsData]
	listeners  shelf[components.ListenerData]
	coroutines shelf[components.CoroutineData]

	timerFired     *center.Bus[components.Firing]
	stateEvent     *center.Bus[components.StateEvent]
	coroutineEnded *center.Bus[components.CoroutineEnd]

	calling     listenerList
	checked     []components.State // the last table that was found sound
	delivering  int                // state events under way
	definitions map[string]func(*components.Co, any)
	saves       saves
}

func runtimeOf(w donburi.World) *runtime { return attach(core.Of(w)) }

func attach(w *core.World) *runtime {
	if rt, ok := w.Systems.(*runtime); ok {
		return rt
	}
	rt := &runtime{
		World:          w,
		timerFired:     center.BusOf(w, events.TimerFired),
		stateEvent:     center.BusOf(w, events.StateEvent),
		coroutineEnded: center.BusOf(w, events.CoroutineEnded),
	}
	rt.timers = shelf[components.TimerData]{kind: &timerKind, rt: rt, adopt: rt.adoptTimer}
	rt.tables = shelf[components.StateEventsData]{kind: &tableKind, rt: rt, adopt: rt.adoptTable}
	rt.listeners = shelf[components.ListenerData]{kind: &listenerKind, rt: rt, adopt: rt.adoptListener}
	rt.coroutines = shelf[components.CoroutineData]{kind: &coroutineKind, rt: rt, adopt: rt.adoptCoroutine}
	w.Systems = rt
	rt.reset()
	rt.configure(Config{})
	if !w.Wiped {
		rt.touch()
	}
	if old, ok := w.Before.(*runtime); ok {
		rt.frame, rt.ECS, rt.installed, w.Before = old.frame, old.ECS, old.installed, nil
		rt.saves = old.saves.afterShutdown()
	}
	return rt
}

// reset forgets all that ran before a Shutdown, but for which systems have run in this frame: after a
// restart in the middle of one, the rest of them would otherwise begin every frame from then on.
func (rt *runtime) reset() {
	rt.time, rt.saves = frameTime{grid: 60}, rt.saves.afterShutdown()
	rt.resetClocks()
}

// touch uses each of the plugin's package-level queries and event types. Each writes to a map that
// all worlds share when it first meets a world, which must not happen while others are running.
func (rt *runtime) touch() {
	w := rt.Game
	components.Timer.First(w)
	components.StateEvents.First(w)
	components.Listener.First(w)
	components.EventListener.First(w)
	components.Coroutine.First(w)
	center.OpenNamed(rt.World)
	events.TimerFired.ProcessEvents(w)
	events.StateEvent.ProcessEvents(w)
	events.CoroutineEnded.ProcessEvents(w)
}

// Close implements core.Systems.
func (rt *runtime) Close(interrupted bool) {
	if rt.Running && rt.run.stage == starting && rt.run.newFrame {
		rt.frame.ran = 1 << rt.Phase
	}
	rt.pickUpAll()
	rt.ResumeChains()
	if rt.Wiped {
		rt.destroyEvicted()
	}
	rt.closeSaves(interrupted)
	rt.Frame += 2 // ends an Advance that is under way, whether or not its frame has begun
}
