package systems

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/coroutines"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
)

// Go starts a coroutine in game time and the Update phase, and runs it up to its first wait before
// it returns. It may be called from any goroutine, locked to a thread or not; the function itself
// must not wait while it holds runtime.LockOSThread.
//
// A panic in a coroutine ends it, and arrives as a *components.PanicError with its stack.
func Go(w donburi.World, run func(*components.Co)) *components.CoroutineData {
	return StartCoroutine(w, components.CoroutineData{Run: run})
}

// StartCoroutine is Go with a name, phase, clock and owner. If the owner or clock is gone, the
// function never runs. It panics on settings that cannot be right, and may on an Owner from another
// world. If c was paused, the function waits for Resume; if it was stopped, it never runs.
func StartCoroutine(w donburi.World, c components.CoroutineData) *components.CoroutineData {
	return runtimeOf(w).coroutines.Start(&c)
}

// DefineCoroutine gives a function a name for GoNamed, in place of any that had it.
func DefineCoroutine(w donburi.World, name string, run func(co *components.Co, arg any)) {
	if run == nil || name == "" || name == All {
		misuse.Panicf("cannot define the coroutine %q; pass a function, and a name other than \"\" and %q", name, All)
	}
	rt := runtimeOf(w)
	if rt.coroutines.Definitions == nil {
		rt.coroutines.Definitions = map[string]func(*components.Co, any){}
	}
	rt.coroutines.Definitions[name] = run
}

// GoNamed is Go for a function that DefineCoroutine named. The coroutine has that Name. For an
// unknown name it returns nil, and an error that lists the known ones.
func GoNamed(w donburi.World, name string, arg any) (*components.CoroutineData, error) {
	rt := runtimeOf(w)
	run := rt.coroutines.Definitions[name]
	if run == nil {
		return nil, fmt.Errorf("toki: no coroutine is named %q; DefineCoroutine has defined %q", name, slices.Sorted(maps.Keys(rt.coroutines.Definitions)))
	}
	return StartCoroutine(w, components.CoroutineData{Name: name, Run: func(co *components.Co) { run(co, arg) }}), nil
}

// StopCoroutines stops the coroutines with a name, and returns how many there were. Children have no
// name: they stop with their parents, and are counted only by All.
func StopCoroutines(w donburi.World, name string) int {
	set := runtimeOf(w).coroutines.Set
	nameOf := func(c *components.CoroutineData) string { return c.Name }
	found := tagged(set, name, nameOf, func(c *components.CoroutineData) bool { return !c.Done() })
	return stopTogether(w, set, found, (*components.CoroutineData).Stop)
}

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
				failure = coroutines.PanicOf(value, debug.Stack())
			} else if !returned {
				failure = coroutines.PanicOf("runtime.Goexit was called in the work of Await", debug.Stack())
			}
			ended.Store(true)
		}()
		result, returned = work(ctx), true
	}()
	for waiting := true; waiting; waiting = !ended.Load() {
		c.Driver().(coro.Driver).AwaitRun(c.Phase)
		c.State.Suspend("work off the frame")
	}
	if failure != nil {
		panic(failure)
	}
	return result
}

// CoroutineInfo is a coroutine in a Snapshot.
type CoroutineInfo struct {
	Name      string
	Field     string // its path in a component of the game's, such as "EnemyData.Patrol"; otherwise ""
	Parent    string // of a child, the Name of the coroutine that it descends from
	Owner     donburi.Entity
	Clock     components.ClockID
	Phase     components.Phase
	WaitsFor  string        // for people to read: a few words, or an event as in ListenerInfo
	Remaining time.Duration // of a Wait or Over
	Paused    bool
}

func rankCoroutine(it *coroutines.Item) (rank, bool) {
	return rank{tag: it.Data.Name, serial: it.Serial}, !it.State.Done
}

func coroutineInfo(it *coroutines.Item) CoroutineInfo {
	c, s := it.Data, &it.State
	info := CoroutineInfo{Field: it.Field(), Name: c.Name, Owner: it.Owner, Clock: c.Clock, Phase: c.Phase, WaitsFor: s.WaitsFor, Paused: s.Held}
	if s.Alarm.Set {
		info.Remaining = max(s.Left(it.Now()), 0)
	}
	if root := coroutines.Root(it); root != nil {
		info.Parent = root.Name
	}
	return info
}
