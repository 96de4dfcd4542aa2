package core

import (
	"runtime/debug"
	"slices"
)

// calls keeps the game's callbacks in order, and keeps a panic in one from costing the others.
//
// What must wait for the running callback to return is a job. What a panic cut short is owed: a
// procedure with several steps defers a call of Owe with the steps that it has not taken, and lets
// the panic go on with its stack intact.
type calls struct {
	nest      int // calls of Do under way
	jobs      []job
	owed      []job
	nextFrame []func()
	oweAt     int  // where the next debt goes: behind those of the same panic, ahead of older ones
	unsettled bool // Settle has work
	telling   bool // inside OnError, whose own panic is never handed to it
	aborting  bool // an abort is unwinding
}

type job struct {
	fn           func()
	chain, depth int
}

// abort is a panic that cuts a callback short to keep it from corrupting the world. It is reported
// whether or not panics are recovered.
type abort struct{ error }

// Inside reports whether a system or a callback is running.
func (w *World) Inside() bool { return w.nest > 0 }

// Interrupted reports whether a panic has reached the game, and no system has finished its work since.
func (w *World) Interrupted() bool { return w.nest == 0 && (w.Running || len(w.jobs)+len(w.owed) > 0) }

// Do runs fn, which may call the game. Every way into the plugin that can do so goes through here.
// The outermost Do also runs the jobs that have gathered.
func (w *World) Do(fn func()) {
	co, chain, depth := w.Co, w.Chain, w.Depth
	w.Co = nil
	w.nest++
	defer func() {
		w.Co, w.Chain, w.Depth = co, chain, depth
		if w.nest--; w.nest == 0 {
			w.telling = false
		}
	}()
	for ok := w.try(fn); !ok; {
		ok = w.try(w.payOwed)
	}
	for w.nest == 1 && len(w.jobs)+len(w.owed) > 0 {
		w.try(func() { w.SettleSince(0) })
	}
}

// try runs fn, and returns false if it panicked and the panic was reported.
func (w *World) try(fn func()) (ok bool) {
	defer func() {
		if ok || !w.aborting && (w.Caught == nil || w.telling) {
			return
		}
		w.aborting = false
		switch value := recover().(type) {
		case nil: // runtime.Goexit
		case abort:
			w.tell(value.error)
		default:
			if w.Caught == nil {
				panic(value)
			}
			w.tell(w.Caught(value, debug.Stack()))
		}
	}()
	fn()
	return true
}

// Soon runs fn when the callback under way has returned, or now if there is none.
func (w *World) Soon(fn func()) {
	if w.nest == 0 {
		w.Do(fn)
		return
	}
	w.jobs = append(w.jobs, job{fn, w.Chain, w.Depth})
	w.unsettled = true
}

// Chained is Soon for work that is a further link in the running chain. Past the limit it waits for
// the next frame.
func (w *World) Chained(fn func()) {
	if w.Chain > PerFrame && !w.Closing {
		w.nextFrame = append(w.nextFrame, fn)
		w.ReportOnce("chain", errChain)
		return
	}
	w.Chain++
	w.Soon(fn)
	w.Chain--
}

// ResumeChains turns the work that Chained put off into jobs.
func (w *World) ResumeChains() {
	for _, fn := range w.nextFrame {
		w.Soon(fn)
	}
	w.nextFrame = nil
}

// Rethrow panics with err, once the callback under way has returned, for a panic with that value on
// another goroutine.
func (w *World) Rethrow(value any, err error) {
	if a, ok := value.(abort); ok {
		w.aborting = false
		w.Report(a.error)
		return
	}
	w.Soon(func() { panic(err) })
}

// Owe runs fn ahead of all jobs, once the panic that is unwinding has been dealt with.
func (w *World) Owe(fn func()) {
	w.oweAt = min(w.oweAt, len(w.owed))
	w.owed = slices.Insert(w.owed, w.oweAt, job{fn, w.Chain, w.Depth})
	w.oweAt++
	w.unsettled = true
}

func (w *World) payOwed() {
	for len(w.owed) > 0 {
		j := w.owed[0]
		w.owed, w.oweAt = slices.Delete(w.owed, 0, 1), 0
		w.run(j)
	}
}

func (w *World) run(j job) {
	chain, depth := w.Chain, w.Depth
	w.Chain, w.Depth = j.chain, j.depth
	j.fn()
	w.Chain, w.Depth = chain, depth
}

// Unsettled reports whether anything is waiting for Settle.
func (w *World) Unsettled() bool { return w.unsettled }

// Mark returns the place from which SettleSince runs jobs.
func (w *World) Mark() int { return len(w.jobs) }

// SettleSince picks up the entities that a deadline created, and runs the jobs added since a mark.
func (w *World) SettleSince(mark int) {
	for i := mark; ; i++ {
		w.payOwed()
		for w.created.Len() > 0 {
			if e := w.created.Pop(); w.Game.Valid(e) && w.Systems.Carries(e) {
				w.Systems.PickUp(e)
			}
		}
		if i >= len(w.jobs) {
			break
		}
		if j := w.jobs[i]; j.fn != nil { // else it ran before a panic
			w.jobs[i].fn = nil
			w.run(j)
		}
	}
	w.jobs = w.jobs[:min(mark, len(w.jobs))]
}

// Settle does all that waits for a callback to return. It removes entities, so only a system may
// call it, and only between callbacks.
func (w *World) Settle() {
	if w.unsettled {
		w.settle()
	}
}

func (w *World) settle() {
	for {
		w.SettleSince(0)
		if !w.removeNext() {
			break
		}
	}
	w.unsettled = false
}
