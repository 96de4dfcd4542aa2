package systems

import (
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coro"
)

// Ending implements lifecycle.Driver.
func (c *coroutineDriver) Ending(bool) bool {
	if !c.State.Done {
		c.halt()
	}
	if !c.State.Finished {
		c.rt.coroutines.leaving[c] = true
	}
	return !c.State.Finished
}

// halt ends the coroutine's wait, its tween and its children.
func (c *coroutineDriver) halt() {
	c.State.Halt()
	c.Release()
	if c.tween != nil {
		c.tween.End(false)
	}
	for _, child := range c.children {
		child.End(false)
	}
}

// Farewell implements lifecycle.Driver: it runs the deferred calls of a stopped coroutine, after its
// children's. One that is running unwinds itself at its next wait.
func (c *coroutineDriver) Farewell() {
	c.unwindChildren()
	switch s := &c.State; {
	case s.Finished || s.Running:
	case s.Started:
		c.resume()
	default:
		c.finish()
	}
}

// NeedsEntity implements lifecycle.Driver.
func (c *coroutineDriver) NeedsEntity() bool { return !c.State.Done }

func (c *coroutineDriver) unwindChildren() {
	if t := c.tween; t != nil {
		c.tween = nil
		c.rt.Calls.Soon(t.BidFarewell)
	}
	children := c.children
	c.children = nil
	for _, child := range slices.Backward(children) {
		child.BidFarewell()
	}
}

// finish follows the end of the coroutine's function, however that came.
func (c *coroutineDriver) finish() {
	s := &c.State
	if s.Finished {
		return
	}
	s.Finished = true
	s.Done = true
	delete(c.rt.coroutines.leaving, c)
	c.halt()
	c.End(false)
	c.unwindChildren()
	c.announceEnd()
	for _, joiner := range c.joiners {
		c.rt.Calls.Soon(joiner.wake)
	}
	c.parent, c.root, c.joiners = nil, nil, nil
	s.Fiber = coro.Fiber{Done: true}
}

func (c *coroutineDriver) announceEnd() {
	s := &c.State
	if c.Holds() {
		c.name = c.Data.Name
	}
	switch crash := s.Fiber.Crash; {
	case crash == nil:
	case crash.Value == nil: // as by t.Fatal, which a panic would only bury
		s.Failure = panicError("runtime.Goexit was called in a coroutine", crash.Stack)
		c.rt.Calls.Report(s.Failure)
	default:
		s.Failure = panicError(crash.Value, crash.Stack)
		c.rt.Calls.Rethrow(crash.Value, s.Failure)
	}
	end := components.CoroutineEnd{Coroutine: c.Data, Name: c.name, Owner: c.Owner, Err: s.Failure}
	if end.Err == nil && s.Stopped {
		end.Err = components.ErrStopped
	}
	c.rt.Chained(func() { c.rt.coroutines.ended.Publish(&end) })
}
