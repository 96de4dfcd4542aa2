package coro

import (
	"iter"
	"runtime"
	"runtime/debug"
)

// Crash is how a function ended other than by returning.
type Crash struct {
	Value any // what it panicked with, or nil if it called runtime.Goexit
	Stack []byte
}

// Fiber is a function that can be suspended.
type Fiber struct {
	Body  func()
	Done  bool
	Crash *Crash // once it is done; nil if Body returned or was unwound by Exit

	next    func() (struct{}, bool)
	yield   func(struct{}) bool
	exiting bool
}

// Resume runs the body until it yields or ends. Call it only inside Host.Aside. If the body ends by
// Exit or runtime.Goexit, so does the goroutine of that Aside.
func (f *Fiber) Resume() {
	if f.next == nil {
		f.next, _ = iter.Pull(f.run)
	}
	f.next()
}

// Yield suspends the body until the next Resume.
func (f *Fiber) Yield() { f.yield(struct{}{}) }

// Exit unwinds the body, running its deferred calls. Unlike a panic, it cannot be recovered.
func (f *Fiber) Exit() {
	f.exiting = true
	runtime.Goexit()
}

func (f *Fiber) run(yield func(struct{}) bool) {
	f.yield = yield
	defer func() {
		// Taking a stack trace is the dear part of an ending, and being stopped needs none.
		if value := recover(); value != nil || !f.Done && !f.exiting {
			f.Crash = &Crash{value, debug.Stack()}
		}
		f.Done = true
		f.Body = nil
	}()
	f.Body()
	f.Done = true
}
