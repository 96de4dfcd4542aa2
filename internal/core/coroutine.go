package core

import (
	"slices"

	"github.com/toki/toki/internal/coro"
	"github.com/yohamta/donburi"
)

// Coroutine is the state of a Coroutine component. This file starts and ends it; wait.go suspends
// and wakes it.
type Coroutine struct {
	Done     bool // it ended, or was told to
	Stopped  bool // it was told to
	Finished bool // its goroutine is gone
	Paused   bool // its own pause
	held     bool // paused by itself or by a parent
	started  bool
	running  bool // on the stack, though perhaps beneath a coroutine or callback that it called
	wait
	Fiber   coro.Fiber
	Failure error
	Thing

	Parent   *Coroutine
	children []*Coroutine
	joiners  []Waiter
	Origin   *Coroutine // in a draft: what it was copied from
}

// CoroutineDriver is what a coroutine needs from the systems.
type CoroutineDriver interface {
	// Current reports whether the component is still there, and ends the coroutine if not.
	Current() bool
	// Ended announces the end.
	Ended()
	// Inherit says that the parent has passed on a new owner.
	Inherit(owner donburi.Entity)
}

// Adopt makes child end and pause with c.
func (c *Coroutine) Adopt(child *Coroutine) {
	child.Parent, child.held = c, c.held
	c.children = appendPruned(c.children, child, func(c *Coroutine) bool { return c.Finished })
}

// appendPruned appends to a list, first dropping its stale items if it would have to grow.
func appendPruned[T any](list []T, item T, stale func(T) bool) []T {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, stale)
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// OwnAll gives c another owner, and with it the children that had no other.
func (c *Coroutine) OwnAll(named donburi.Entity) {
	before := c.Owner
	c.Own(named)
	for _, child := range c.children {
		if !child.Done && child.Owner == before {
			child.Driver().(CoroutineDriver).Inherit(c.Owner)
			child.OwnAll(c.Owner)
		}
	}
}

// Resume runs c up to its next wait.
func (c *Coroutine) Resume() {
	w := c.World
	caller := w.Co
	coro.Aside(c.Switch)
	w.Co = caller
	c.Landed()
}

// Switch is the part of Resume that runs inside coro.Aside. It does not return if c is unwound.
func (c *Coroutine) Switch() {
	c.ticket++
	c.started, c.running, c.World.Co = true, true, c
	c.Fiber.Resume()
	c.running = false
}

// Landed is the part of Resume that follows.
func (c *Coroutine) Landed() {
	if c.running = false; c.Fiber.Done {
		c.finish()
	}
}

// End implements Driver.
func (c *Coroutine) End(bool) func() {
	if !c.Done {
		c.Stopped = true
		c.halt()
	}
	if c.Finished {
		return nil
	}
	return c.unwind
}

// Spent implements Driver.
func (c *Coroutine) Spent() bool { return c.Done }

func (c *Coroutine) halt() {
	c.Done, c.timed = true, false
	c.ticket++
	c.Unbind()
	c.Release()
	for _, child := range c.children {
		child.End(false)
	}
}

// unwind runs the deferred calls of a stopped coroutine, after its children's. One that is running
// unwinds itself at its next wait.
func (c *Coroutine) unwind() {
	c.unwindChildren()
	switch {
	case c.Finished || c.running:
	case c.started:
		c.Resume()
	default:
		c.finish()
	}
}

func (c *Coroutine) unwindChildren() {
	children := c.children
	c.children = nil
	for _, child := range slices.Backward(children) {
		child.unwind()
	}
}

func (c *Coroutine) finish() {
	if c.Finished {
		return
	}
	c.Finished = true
	c.halt()
	c.unwindChildren()
	c.Driver().(CoroutineDriver).Ended()
	for _, joiner := range c.joiners {
		c.World.Soon(joiner.Wake)
	}
	c.Parent, c.joiners, c.Fiber = nil, nil, coro.Fiber{Done: true}
}
