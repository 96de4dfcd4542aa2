package systems

import "github.com/toki/toki/internal/lifecycle"

// A checkpoint copies the runtime and every driver whole: see lifecycle.Image. This file has the
// exceptions: coroutines and the store.

var _ lifecycle.Rewinder = (*runtime)(nil)

// BeginRestore implements lifecycle.Rewinder.
func (rt *runtime) BeginRestore() (finish func()) {

	keepStore := rt.timers.BeginRestore()
	panics := rt.coroutines.Unwind()
	return func() {

		keepStore()
		for i, err := range panics {
			if i == len(panics)-1 && !rt.cfg.Recover {
				panic(err) // only one can be passed on
			}
			rt.Calls.Report(err)
		}
	}
}

// Uncopyable implements lifecycle.Rewinder.
func (rt *runtime) Uncopyable() error { return rt.coroutines.Uncopyable() }

// Store implements lifecycle.Rewinder.
func (rt *runtime) Store() any { return rt.timers.Store() }

// Phases implements lifecycle.Rewinder.
func (rt *runtime) Phases() (ran, usual uint8) { return uint8(rt.frame.ran), uint8(rt.frame.usual) }

// SetPhases implements lifecycle.Rewinder. A game that loads in the middle of a frame goes on with that frame.
func (rt *runtime) SetPhases(ran, usual uint8) {
	if f := &rt.frame; !f.open() {
		f.ran, f.usual = phaseSet(ran)&allPhases, phaseSet(usual)&allPhases
		f.count = min(int(ran), max(f.count, 1))
	}
}
