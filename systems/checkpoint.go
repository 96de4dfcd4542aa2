package systems

import (
	"fmt"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// A checkpoint copies the runtime and every driver whole: see lifecycle.Image. This file has the two
// exceptions, coroutines and the real world, and checkpoint_saves.go has the store.

var _ lifecycle.Rewinder = (*runtime)(nil)

// AddRules implements lifecycle.Rewinder.
func (*runtime) AddRules(r *memory.Rules) {
	memory.Follow[timerKey](r)

	// These are only for speed.
	memory.Compile[timerDriver](r)
	memory.Compile[tableDriver](r)
	memory.Compile[tweenDriver](r)
	memory.Compile[listenerDriver](r)
	memory.CompileMap[tweenSlot, *tweenDriver](r)
	memory.CompileMap[tweenVariable, tweenHolder](r)
	memory.CompileMap[string, *timerDriver](r)
}

// Uncopyable implements lifecycle.Rewinder.
func (rt *runtime) Uncopyable() error {
	living := rt.livingCoroutines()
	if len(living) == 0 {
		return nil
	}
	c := living[0].Driver().(*coroutineDriver)
	name := fmt.Sprintf("the coroutine %q", c.Data.Name)
	if c.Data.Name == "" {
		name = fmt.Sprintf("the coroutine on entity %d, which has no Name,", c.Entity.Id())
	}
	return fmt.Errorf("%s has not ended, and a goroutine cannot be copied; stop it, or use a tween or a state table in its place", name)
}

func (rt *runtime) livingCoroutines() (living []*lifecycle.Record) {
	rt.coroutines.Items(func(it *coroutineItem) {
		if !it.State.Finished {
			living = append(living, &it.Record)
		}
	})
	return living
}

// BeginRestore implements lifecycle.Rewinder.
func (rt *runtime) BeginRestore() (finish func()) {
	keepRealWorld := rt.noteRealWorld()
	keepStore := rt.noteStore()
	panics := rt.unwindCoroutines()
	return func() {
		keepRealWorld()
		keepStore()
		for i, err := range panics {
			if i == len(panics)-1 && !rt.cfg.Recover {
				panic(err) // only one can be passed on
			}
			rt.Calls.Report(err)
		}
	}
}

// noteRealWorld returns a function that sets all that belongs to the real world as it is now.
func (rt *runtime) noteRealWorld() (keep func()) {
	readings, now, pace := rt.time, rt.cfg.Now, *rt.pace
	installed, ecs := rt.installed, rt.Clocks.ECS
	return func() {
		readings.tick = rt.time.tick // which follows the Config
		rt.time = readings
		rt.cfg.Now = now
		*rt.pace = pace
		rt.installed = installed
		rt.Clocks.ECS = ecs
	}
}

// unwindCoroutines stops every coroutine, and returns the panics of their deferred calls.
func (rt *runtime) unwindCoroutines() (panics []error) {
	living := rt.livingCoroutines()
	for c := range rt.coroutines.leaving {
		if c.Entity == donburi.Null {
			living = append(living, &c.Record) // StopAll puts them in order
		}
	}
	if len(living) == 0 {
		return nil
	}
	rt.Life.Down = true // until it is written over, so that those calls start nothing and send no event
	rt.StopAll(living)
	for _, r := range living {
		r.BidFarewell() // of one that was stopped just before a panic
		if err := r.Driver().(*coroutineDriver).State.Failure; err != nil {
			panics = append(panics, err)
		}
	}
	return panics
}
