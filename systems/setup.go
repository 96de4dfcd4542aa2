package systems

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Config is how the systems run in a world. Its zero value is usable.
type Config struct {
	TPS       int              // above 0, every frame is exactly 1/TPS s; otherwise frames are measured
	FixedRate int              // fixed steps a second; default 60
	MaxDelta  time.Duration    // cap on a measured frame; default 250 ms
	Now       func() time.Time // default time.Now
	OnError   func(error)      // called between callbacks; default: log with slog

	// Recover hands callbacks' panics to OnError as a *components.PanicError, and carries on.
	// Without it a panic reaches the system's caller, and the next system call finishes the run.
	Recover bool

	// Remove is how Despawn removes an entity; default World.Remove. For games with hierarchies or
	// physics bodies.
	Remove func(w donburi.World, e donburi.Entity)
}

func (cfg Config) check() error {
	switch {
	case cfg.FixedRate < 0 || cfg.FixedRate > int(time.Second):
		return fmt.Errorf("a FixedRate cannot be %d; use 1 to 1000000000 steps a second, or 0 for the default", cfg.FixedRate)
	case cfg.MaxDelta < 0:
		return fmt.Errorf("a MaxDelta cannot be %v; use a positive duration, or 0 for the default", cfg.MaxDelta)
	}
	return nil
}

// Setup configures a world. It is optional, and may be called again: what is running goes on under
// the new Config from the next frame. After Shutdown it starts afresh, with every clock at 0.
func Setup(w donburi.World, cfg Config) {
	misuse.Check(cfg.check())
	rt := attach(lifecycle.Revive(w))
	if rt.Life.Closing {
		misuse.Panicf("Setup was called during Shutdown; call it after Shutdown has returned")
	}
	if rt.Life.Down {
		rt.restart()
	}
	rt.configure(cfg)
}

// Install calls Setup, and adds to e the systems FixedUpdate, Update, those of the game, and
// LateUpdate, in that order. It panics if e has had it already: to start again after Shutdown, call
// Setup.
//
// Scaled follows e's pause and time scale. donburi has no way to read what ecs.Time's SetSleep and SetMaxDeltaTime
// set, so use [components.Clock.ScaleFor] and Config.MaxDelta in their place.
func Install(e *ecs.ECS, cfg Config, game ...ecs.System) {
	rt := attach(lifecycle.Revive(e.World))
	if rt.installed == e {
		misuse.Panicf("Install was called twice on one ECS, which would run two frames in each Update; call Setup to start again or to change the Config")
	}
	Setup(e.World, cfg)
	rt.Clocks.ECS = e
	rt.installed = e
	e.AddSystem(FixedUpdate).AddSystem(Update)
	for _, s := range game {
		e.AddSystem(s)
	}
	e.AddSystem(LateUpdate)
}

// Shutdown saves, runs every OnDestroy, unwinds every coroutine and stops all else. Call it whenever
// a world is dropped: a waiting coroutine would keep it alive. It returns the error of the save.
//
// It is safe inside a callback, and twice. Until the next Setup, helpers return finished handles,
// and the systems only remove the entities that are left to remove. Removing every entity of a
// world shuts it down too.
func Shutdown(w donburi.World) error {
	rt := runtimeOf(w)
	if rt.Life.Down {
		return nil
	}
	rt.Shutdown()
	return rt.timers.CloseError()
}

// Despawn ends all that e owns at once, and removes e after the current deadline, or else at the
// end of the current or next run. Unlike World.Remove it is safe anywhere: in a query loop, in
// OnDestroy, and twice. It may panic on an entity from another world.
func Despawn(w donburi.World, e donburi.Entity) { runtimeOf(w).Despawn(e) }

func (rt *runtime) configure(cfg Config) {
	// Time that passed on a source which is being replaced is not carried over to the new one.
	sameSource := (cfg.Now == nil) == (rt.Real.Source == nil)
	var back clock.Setback
	if sameSource && !rt.Real.Last.IsZero() {
		rt.ReadWall()
		back = rt.WallDate().Back
	} else {
		rt.stopwatch.started = false
	}
	rt.cfg = cfg
	rt.Real.Source = cfg.Now
	rt.Remove = cfg.Remove
	rt.Calls.OnError = cfg.OnError
	rt.Calls.Recover = nil
	if cfg.Recover {
		rt.Calls.Recover = func(value any, stack []byte) error { return coroutines.PanicOf(value, stack) }
	}
	rt.SetWall(clock.Date{Time: rt.Real.Now().Round(0), Back: back})
}
