package systems

import (
	"context"
	"runtime/debug"
	"sync/atomic"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/steer"
)

// Await runs work on a goroutine of its own, and suspends the coroutine until the first run of its
// phase after work has returned. work must not touch the world. Its context is cancelled when the
// coroutine is stopped, and a panic in it becomes the coroutine's.
func Await[T any](co *components.Co, work func(ctx context.Context) T) T {
	c := lifecycle.Target(co)
	c.State.BeginWait(&c.World.Calls.Coroutines)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	var (
		result  T
		failure *components.PanicError
		ended   atomic.Bool
	)
	go func() {
		returned := false
		defer func() {
			if value := recover(); value != nil {
				failure = panicError(value, debug.Stack())
			} else if !returned {
				failure = panicError("runtime.Goexit was called in the work of Await", debug.Stack())
			}
			ended.Store(true)
		}()
		result, returned = work(ctx), true
	}()
	for waiting := true; waiting; waiting = !ended.Load() {
		c.Driver().Obey(steer.Call{Op: coro.AwaitRun, Value: c.Phase})
		c.State.Suspend("work off the frame")
	}
	if failure != nil {
		panic(failure)
	}
	return result
}
