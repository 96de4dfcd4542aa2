package systems

import (
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/coroutines"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners"
	"github.com/toki/toki/internal/tables"
	"github.com/toki/toki/internal/timers"
	"github.com/toki/toki/internal/tweens"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// runtime is what the systems keep for one world.
type runtime struct {
	*lifecycle.World
	cfg       Config
	installed *ecs.ECS  `checkpoint:"-"`
	stopwatch stopwatch `checkpoint:"-"`
	inRunFor  bool      `checkpoint:"-"`
	frame     frameState
	run       runState // transient

	center     *center.Center
	named      *center.Named
	timers     *timers.Timers
	tables     *tables.Tables
	listeners  *listeners.Listeners
	coroutines *coroutines.Coroutines
	tweens     *tweens.Tweens
}

func runtimeOf(w donburi.World) *runtime { return attach(lifecycle.Of(w)) }

func attach(w *lifecycle.World) *runtime { return lifecycle.Part(w, newRuntime) }

func newRuntime(w *lifecycle.World) *runtime {
	rt := &runtime{World: w}
	lifecycle.AddPart(w, rt) // parts are searched in order, and this one is asked for most
	rt.center = center.Of(w)

	w.OnShutdown = rt.shuttingDown
	if !w.Life.Wiped {

		rt.named = center.NamedOf(rt.center, events.Named)
	}
	// New values are picked up in this order.
	rt.timers = timers.New(w)
	rt.tables = tables.New(w)
	rt.listeners = listeners.New(w)
	rt.tweens = tweens.New(w)
	rt.coroutines = coroutines.New(w, rt.tweens)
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

// takeOver carries on from a world whose entities were all removed.
func (rt *runtime) takeOver(wiped *lifecycle.World) {
	rt.Clocks.FollowOn(&wiped.Clocks)
	if old := lifecycle.FindPart[runtime](wiped); old != nil {
		rt.frame = old.frame
		rt.installed = old.installed
		rt.timers.FollowOn(old.timers)
	}
}

// restart forgets all that ran before a Shutdown, but for which systems have run in this frame: after a
// restart in the middle of one, the rest of them would otherwise begin every frame from then on.
func (rt *runtime) restart() {
	rt.Life.Down = false
	rt.stopwatch = stopwatch{}
	rt.Real.Last = time.Time{}
	rt.timers.FollowOn(rt.timers)
	rt.resetClocks()
}

// shuttingDown is the first step of Shutdown, while all is still alive.
func (rt *runtime) shuttingDown(interrupted bool) {
	if rt.Run.Active && rt.run.stage == starting && rt.run.newFrame {
		rt.frame.ran = 1 << rt.Run.Phase
	}
	if rt.Life.Wiped {
		rt.listeners.DestroyEvicted()
	}
	rt.timers.Close(interrupted)
}
