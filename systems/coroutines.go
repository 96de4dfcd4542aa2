package systems

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/storage"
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
// world.
func StartCoroutine(w donburi.World, c components.CoroutineData) *components.CoroutineData {
	rt := runtimeOf(w)
	rt.catchUpWall(c.Clock)
	return rt.spawnCoroutine(&c, nil)
}

// DefineCoroutine gives a function a name for GoNamed, in place of any that had it.
func DefineCoroutine(w donburi.World, name string, run func(co *components.Co, arg any)) {
	if run == nil || name == "" || name == All {
		misuse.Panicf("cannot define the coroutine %q; pass a function, and a name other than \"\" and %q", name, All)
	}
	rt := runtimeOf(w)
	if rt.coroutines.definitions == nil {
		rt.coroutines.definitions = map[string]func(*components.Co, any){}
	}
	rt.coroutines.definitions[name] = run
}

// GoNamed is Go for a function that DefineCoroutine named. The coroutine has that Name. For an
// unknown name it returns nil, and an error that lists the known ones.
func GoNamed(w donburi.World, name string, arg any) (*components.CoroutineData, error) {
	rt := runtimeOf(w)
	run := rt.coroutines.definitions[name]
	if run == nil {
		return nil, fmt.Errorf("toki: no coroutine is named %q; DefineCoroutine has defined %q", name, slices.Sorted(maps.Keys(rt.coroutines.definitions)))
	}
	return StartCoroutine(w, components.CoroutineData{Name: name, Run: func(co *components.Co) { run(co, arg) }}), nil
}

var coroutineKind = &lifecycle.Kind[components.CoroutineData, coro.State]{
	Component: components.Coroutine,
	Rank:      coroutineRank,
	Tag:       storage.NewTag(),
	Blank: func(c *components.CoroutineData) bool {
		return c.Run == nil && c.Name == "" && c.Phase == 0 && c.Clock == 0 && c.Owner == donburi.Null
	},
}

// coroutines is the Coroutine components of a world.
type coroutines struct {
	*lifecycle.Set[components.CoroutineData, coro.State]
	ended       *center.Bus[components.CoroutineEnd]
	definitions map[string]func(*components.Co, any)

	waiting [clock.Phases][]waiter // for the next run of each phase
	ready   []waiter               // for the run under way

	// Transient: stopped, but not yet unwound. A restore must find them even if their entities are gone.
	leaving map[*coroutineDriver]bool
}

func (rt *runtime) registerCoroutines() {
	rt.coroutines.leaving = map[*coroutineDriver]bool{}
	rt.coroutines.ended = openBus(rt, events.CoroutineEnded)
	rt.coroutines.Set = lifecycle.Register(rt.World, coroutineKind, func() (lifecycle.Driver, *coroutineItem) {
		c := &coroutineDriver{rt: rt}
		return c, &c.coroutineItem
	})
}

type coroutineItem = lifecycle.Item[components.CoroutineData, coro.State]

// coroutineDriver drives a Coroutine component. This file starts and steers it, coroutines_waits.go
// suspends and resumes it, and coroutines_end.go ends it.
type coroutineDriver struct {
	lifecycle.Defaults
	coroutineItem
	rt   *runtime
	co   components.Co
	name string // as last read, for a value that is replaced

	parent, root *coroutineDriver // nil unless Co.Go started it
	children     []*coroutineDriver
	joiners      []waiter
	tween        *tweenDriver // that Co.Tween is waiting for
}

func (rt *runtime) checkCoroutine(c *components.CoroutineData) (*lifecycle.Clock, error) {
	if c.Run == nil {
		return nil, errors.New("a coroutine's Run is nil; give it a function")
	}
	return rt.place(c.Clock, c.Phase, c.Owner)
}

func (rt *runtime) spawnCoroutine(settings *components.CoroutineData, parent *coroutineDriver) *components.CoroutineData {
	on, err := rt.checkCoroutine(settings)
	misuse.Check(err)
	c := &coroutineDriver{rt: rt}
	rt.coroutines.Init(&c.coroutineItem, c)
	rt.coroutines.Spawn(&c.coroutineItem, settings, settings.Owner, on)
	if c.launch(on, parent == nil || !parent.State.Done) {
		if parent != nil {
			parent.adopt(c)
		}
		rt.Calls.Do(c.resume)
	}
	return c.Data
}

// Start implements lifecycle.Driver.
func (c *coroutineDriver) Start() error {
	on, err := c.rt.checkCoroutine(c.Data)
	if c.launch(on, err == nil) {
		c.State.WaitsFor = "its start"
		c.setAlarm(0, false)
		c.TakeBack()
	}
	return err
}

// launch binds a new coroutine. One that cannot run is stopped without an event, as it never began.
func (c *coroutineDriver) launch(on *lifecycle.Clock, mayRun bool) bool {
	d := c.Data
	if mayRun {
		mayRun = c.Bind(d.Owner, on, clock.Phase(d.Phase))
	}
	if !mayRun {
		c.State.Finished = true
		c.End(false)
		return false
	}
	run := d.Run
	lifecycle.SetTarget(&c.co, &c.coroutineItem)
	c.name = d.Name
	c.State.Fiber.Body = func() { run(&c.co) }
	return true
}

// TakeBack implements lifecycle.Driver.
func (c *coroutineDriver) TakeBack() bool {
	for call := range c.Draft().Log().All() {
		if call.Op == coro.Stop {
			c.EndSoon() // pickup may not call the game
		} else {
			c.Obey(call)
		}
	}
	return true
}

// Obey implements lifecycle.Driver: it carries out a method of CoroutineData or Co.
func (c *coroutineDriver) Obey(call steer.Call) {
	switch call.Op {
	case coro.Stop:
		if !c.State.Done {
			c.Stop()
		}
	case coro.Pause, coro.Resume:
		c.setPaused(call.Op == coro.Pause)
	case coro.Own:
		c.ownAll(call.Value.(donburi.Entity))
	case coro.StartChild:
		child := call.Value.(**components.CoroutineData)
		*child = c.startChild((*child).Run)
	default:
		c.obeyWait(call)
	}
}

func (c *coroutineDriver) startChild(run func(*components.Co)) *components.CoroutineData {
	settings := components.CoroutineData{Run: run, Phase: components.Phase(c.Phase), Clock: components.ClockID(c.Clock.Time.ID), Owner: c.Owner}
	return c.rt.spawnCoroutine(&settings, c)
}

// adopt makes child end and pause with c.
func (c *coroutineDriver) adopt(child *coroutineDriver) {
	child.parent = c
	child.root = cmp.Or(c.root, c)
	child.State.Held = c.State.Held
	c.children = appendPruned(c.children, child, func(c *coroutineDriver) bool { return c.State.Finished })
}

// ownAll gives c another owner, and with it the children that had no other.
func (c *coroutineDriver) ownAll(named donburi.Entity) {
	if c.State.Done {
		return
	}
	before := c.Owner
	c.Own(named)
	if c.tween != nil {
		c.tween.Data.OwnedBy(c.Owner)
	}
	for _, child := range c.children {
		if !child.State.Done && child.Owner == before {
			child.Data.Owner = c.Owner
			child.ownAll(c.Owner)
		}
	}
}

// setPaused pauses or resumes c and its children.
func (c *coroutineDriver) setPaused(paused bool) {
	s := &c.State
	s.Paused = paused
	held := paused || c.parent != nil && c.parent.State.Held
	if s.Done || held == s.Held {
		return
	}
	s.SetHeld(held, c.Now())
	c.scheduleAlarm()
	c.holdTween()
	for _, child := range c.children {
		child.setPaused(child.State.Paused)
	}
}

// confirm is Set.Confirm, but also reports false if the coroutine has been stopped.
func (c *coroutineDriver) confirm() bool {
	return c.rt.coroutines.Confirm(&c.coroutineItem) && !c.State.Done
}

// appendPruned appends to a list, first dropping its stale items if it would have to grow.
func appendPruned[T any](list []T, item T, stale func(T) bool) []T {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, stale)
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}
