package components

import (
	"errors"
	"fmt"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// Coroutine is the component type of CoroutineData.
var Coroutine = donburi.NewComponentType[CoroutineData]()

type coroutineHolder = lifecycle.Holder[CoroutineData, coro.State]

// CoroutineData is a function that can wait in game time. It never runs at the same time as the
// game, so it may use the world freely. On the game's own entity it begins in the first run of its
// phase after pickup. All but Name is read once, at the start.
type CoroutineData struct {
	coroutineHolder `toki:"progress"`

	Run   func(co *Co)
	Name  string
	Phase Phase
	Clock ClockID
	Owner donburi.Entity // by default, the game's entity that the coroutine is on
}

// CoroutineEnd is what is published as events.CoroutineEnded.
type CoroutineEnd struct {
	Coroutine *CoroutineData
	Name      string
	Owner     donburi.Entity
	Err       error // as Coroutine.Err
}

// ErrStopped is the error of a coroutine that was stopped: by a call, by the end of its owner,
// parent or clock, by losing a race, or by Shutdown.
var ErrStopped = errors.New("toki: the coroutine was stopped")

// PanicError is a panic in a coroutine or, with Config.Recover, in any callback.
type PanicError struct {
	Value any
	Stack []byte // of the goroutine that panicked, when it did
}

// Error returns the value and the stack.
func (e *PanicError) Error() string {
	return fmt.Sprintf("toki: panic: %v\n\n%s", e.Value, e.Stack)
}

// Stop unwinds the coroutine, after its children: its deferred calls run before Stop returns. One
// that is running, as when it stops itself, goes on to its next wait and unwinds there. Stop is
// safe on nil, and twice.
func (c *CoroutineData) Stop() {
	if c != nil {
		c.change((*coro.State).Halt)
	}
}

// Pause holds the coroutine and its children, and the time that they are waiting out. One that is
// running goes on to its next wait.
func (c *CoroutineData) Pause() { c.change(func(s *coro.State) { s.Paused = true }) }

// Resume undoes Pause. If what the coroutine waited for has happened since, it goes on in the next
// run of its phase.
func (c *CoroutineData) Resume() { c.change(func(s *coro.State) { s.Paused = false }) }

// Paused reports whether the coroutine itself is paused, whatever its parent or clock is. One that is done is not.
func (c *CoroutineData) Paused() bool {
	if c.Done() {
		return false
	}
	s := lifecycle.View(&c.coroutineHolder)
	return s != nil && s.Paused
}

// Done reports whether the coroutine has returned, panicked or been stopped. A nil one has.
func (c *CoroutineData) Done() bool {
	if c == nil {
		return true
	}
	s := lifecycle.View(&c.coroutineHolder)
	return s != nil && s.Done
}

// Err returns ErrStopped or a *PanicError, and nil if the coroutine returned or is not done.
func (c *CoroutineData) Err() error {
	if c == nil {
		return nil
	}
	return endOf(lifecycle.View(&c.coroutineHolder))
}

func endOf(s *coro.State) error {
	switch {
	case s == nil:
		return nil
	case s.Failure == nil && s.Stopped:
		return ErrStopped
	}
	return s.Failure
}

// OwnedBy stops the coroutine when e is removed, or now if e is gone. It may panic on an entity
// from another world.
func (c *CoroutineData) OwnedBy(e donburi.Entity) *CoroutineData {
	if it := lifecycle.BeginChange(&c.coroutineHolder); it != nil {
		driverOf(it).OwnAll(e)
	}
	c.Owner = e
	return c
}

// change has step change the coroutine's state.
func (c *CoroutineData) change(step func(*coro.State)) {
	lifecycle.Change(&c.coroutineHolder, c.copyState, func(s *coro.State, _ clock.Moment) { step(s) })
}

// copyState returns a state of its own for a value that is not live. A goroutine cannot be copied.
func (c *CoroutineData) copyState() (own coro.State) {
	if s := lifecycle.View(&c.coroutineHolder); s != nil {
		own = coro.State{Done: s.Done, Stopped: s.Stopped, Paused: s.Paused, Failure: s.Failure}
	}
	return own
}
