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
