// Package dispatch makes the calls into the game. It keeps them in order, holds the work that must
// wait for one to return, and keeps a panic in one from costing the others.
//
// Work that makes several calls is written as [Steps].
package dispatch

import (
	"runtime/debug"

	"github.com/toki/toki/internal/coroutines/coro"
)

// Dispatcher is the calls of one world. Its zero value is ready to use.
type Dispatcher struct {
	// OnError is given what Report is. If it is nil, that is logged.
	OnError func(error)
	// Recover, if set, turns a callback's panic into an error for OnError.
	Recover func(value any, stack []byte) error

	// Chain is how many deadlines, each set by the last, led to the running callback.
	Chain int
	// Depth is how many named events, each sent from the last, did.
	Depth int
	// Coroutines switches to and from coroutines.
	Coroutines coro.Host

	jobs
	interrupted []linkedJob     // the Steps that panics have cut short
	nesting     int             // calls of Do under way
	telling     bool            // inside OnError, whose own panic is never handed to it
	aborting    bool            // an abort is unwinding
	reported    map[string]bool `checkpoint:"-"` // the faults of ReportOnce, which no restore makes news again
}

// abort is a panic that cuts a callback short to keep it from corrupting the world. It is reported
// whether or not panics are recovered.
type abort struct{ error }

// Abort cuts the running callback short, and reports err.
func (d *Dispatcher) Abort(err error) {
	d.aborting = true
	panic(abort{err})
}

// Inside reports whether a system or a callback is running.
func (d *Dispatcher) Inside() bool { return d.nesting > 0 }

// Do runs fn, which may call the game. Every way into toki that can do so goes through here. The
// outermost Do also runs the jobs that have gathered for after the callback.
func (d *Dispatcher) Do(fn func()) {
	defer d.leave(d.Coroutines.Current, d.Chain, d.Depth)
	d.Coroutines.Current = nil // a callback may not wait, even if a coroutine caused it
	d.nesting++
	returned := d.try(fn)
	for !returned {
		returned = d.try(d.finishInterrupted)
	}
	for d.nesting == 1 && d.Unfinished() {
		d.try(func() { d.RunSince(0) })
	}
}

// Silently runs fn as Do would, but runs no job and catches no panic. It is for a restore, which is about
// to write over the jobs.
func (d *Dispatcher) Silently(fn func()) {
	defer d.leave(d.Coroutines.Current, d.Chain, d.Depth)
	d.nesting++
	fn()
}

func (d *Dispatcher) leave(caller *coro.State, chain, depth int) {
	d.Coroutines.Current = caller
	d.Chain = chain
	d.Depth = depth
	d.nesting--
	if d.nesting == 0 {
		d.telling = false
	}
}

// try runs fn, and returns false if it panicked and the panic was reported.
func (d *Dispatcher) try(fn func()) (returned bool) {
	defer func() {
		recovers := d.aborting || d.Recover != nil && !d.telling
		if returned || !recovers {
			return
		}
		d.aborting = false
		switch value := recover().(type) {
		case nil: // runtime.Goexit
		case abort:
			d.tell(value.error)
		default:
			if d.Recover == nil {
				panic(value)
			}
			d.tell(d.Recover(value, debug.Stack()))
		}
	}()
	fn()
	return true
}

// Rethrow passes on a panic from a coroutine's goroutine: once the callback under way has returned,
// it panics with err.
func (d *Dispatcher) Rethrow(value any, err error) {
	if a, ok := value.(abort); ok {
		d.aborting = false
		d.Report(a.error)
		return
	}
	d.Soon(func() { panic(err) })
}

// DespitePanics takes every step, even while a panic from an earlier one is unwinding. What that
// panic cut short is finished before the next step.
func (d *Dispatcher) DespitePanics(steps ...func()) {
	if len(steps) == 0 {
		return
	}
	defer func() {
		rest := steps[1:]
		if len(d.interrupted) > 0 {
			rest = append([]func(){d.finishInterrupted}, rest...)
		}
		d.DespitePanics(rest...)
	}()
	d.Do(steps[0])
}
