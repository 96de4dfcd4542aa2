package coroutines

import (
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coroutines/coro"
)

// Ending implements lifecycle.Driver.
func (c *driver) Ending(bool) bool {
	c.halt()
	if !c.State.Finished {
		c.all.leaving[c] = true
	}
	return !c.State.Finished
}

// halt ends the coroutine's wait, its tween and its children.
func (c *driver) halt() {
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
func (c *driver) Farewell() {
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
func (c *driver) NeedsEntity() bool { return !c.State.Done }

func (c *driver) unwindChildren() {
	if t := c.tween; t != nil {
		c.tween = nil
		c.all.Calls.Soon(t.BidFarewell)
	}
	children := c.children
	c.children = nil
	for _, child := range slices.Backward(children) {
		child.BidFarewell()
	}
}

// finish follows the end of the coroutine's function, however that came.
func (c *driver) finish() {
	s := &c.State
	if s.Finished {
		return
	}
	s.Finished = true
	s.Done = true
	delete(c.all.leaving, c)
	c.halt()
	c.End(false)
	c.unwindChildren()
	c.announceEnd()
	for _, joiner := range c.joiners {
		c.all.Calls.Soon(joiner.wake)
	}
	c.parent, c.root, c.joiners = nil, nil, nil
	s.Fiber = coro.Fiber{Done: true}
}

func (c *driver) announceEnd() {
	s := &c.State
	if c.Holds() {
		c.name = c.Data.Name
	}
	switch crash := s.Fiber.Crash; {
	case crash == nil:
	case crash.Value == nil: // as by t.Fatal, which a panic would only bury
		s.Failure = PanicOf("runtime.Goexit was called in a coroutine", crash.Stack)
		c.all.Calls.Report(s.Failure)
	default:
		s.Failure = PanicOf(crash.Value, crash.Stack)
		c.all.Calls.Rethrow(crash.Value, s.Failure)
	}
	end := components.CoroutineEnd{Coroutine: c.Data, Name: c.name, Owner: c.Owner, Err: s.Failure}
	if end.Err == nil && s.Stopped {
		end.Err = components.ErrStopped
	}
	c.all.Chained(func() { c.all.ended.Publish(end) })
}

// PanicOf returns a panic as an error.
func PanicOf(value any, stack []byte) *components.PanicError {
	if err, ok := value.(*components.PanicError); ok { // from a coroutine, with a better stack
		return err
	}
	return &components.PanicError{Value: value, Stack: stack}
}
