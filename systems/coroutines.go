package systems

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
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
	return runtimeOf(w).spawnCoroutine(&c, nil)
}

// DefineCoroutine gives a function a name for GoNamed, in place of any that had it.
func DefineCoroutine(w donburi.World, name string, run func(co *components.Co, arg any)) {
	if run == nil || name == "" || name == All {
		core.Must(fmt.Errorf("cannot define the coroutine %q; pass a function, and a name other than \"\" and %q", name, All))
	}
	rt := runtimeOf(w)
	if rt.definitions == nil {
		rt.definitions = map[string]func(*components.Co, any){}
	}
	rt.definitions[name] = run
}

// GoNamed is Go for a function that DefineCoroutine named. The coroutine has that Name. For an
// unknown name it returns nil, and an error that lists the known ones.
func GoNamed(w donburi.World, name string, arg any) (*components.CoroutineData, error) {
	rt := runtimeOf(w)
	run := rt.definitions[name]
	if run == nil {
		return nil, fmt.Errorf("toki: no coroutine is named %q; DefineCoroutine has defined %q", name, slices.Sorted(maps.Keys(rt.definitions)))
	}
	return StartCoroutine(w, components.CoroutineData{Name: name, Run: func(co *components.Co) { run(co, arg) }}), nil
}

var coroutineKind = newKind(core.KindCoroutine, components.Coroutine,
	func(c *components.CoroutineData) *hold.Mark { return hold.MarkOf(hold.Of(c)) },
	func(c *components.CoroutineData) bool {
		return c.Run == nil && c.Name == "" && c.Phase == 0 && c.Clock == 0 && c.Owner == donburi.Null
	})

// coroutine drives a Coroutine component. This file starts and ends it, and resume.go resumes it.
type coroutine struct {
	data *components.CoroutineData
	rt   *runtime
	core.Coroutine
	co   components.Co
	name string // as last read, for a value that is replaced
}

func (rt *runtime) newCoroutine(spawned bool) *coroutine {
	c := &coroutine{rt: rt}
	c.Init(rt.World, core.KindCoroutine, c)
	c.Spawned = spawned
	hold.Attach(hold.Of(&c.co), &c.Coroutine, donburi.Null)
	return c
}

func (rt *runtime) checkCoroutine(c *components.CoroutineData) (*core.Clock, error) {
	if c.Run == nil {
		return nil, errors.New("a coroutine's Run is nil; give it a function")
	}
	return rt.place(c.Clock, c.Phase, c.Owner)
}

func (rt *runtime) spawnCoroutine(settings *components.CoroutineData, parent *coroutine) *components.CoroutineData {
	clock, err := rt.checkCoroutine(settings)
	core.Must(err)
	c := rt.newCoroutine(true)
	c.data = spawn(&coroutineKind, &c.Thing, settings.Owner, clock)
	*c.data = *settings
	if c.launch(clock, parent == nil || !parent.Done) {
		if parent != nil {
			parent.Adopt(&c.Coroutine)
		}
		rt.Do(c.Resume)
	}
	return c.data
}

func (rt *runtime) adoptCoroutine(e donburi.Entity, data *components.CoroutineData, spawned bool) error {
	draft := hold.Peek(hold.Of(data))
	clock, err := rt.checkCoroutine(data)
	c := rt.newCoroutine(spawned)
	c.data = data
	c.Host(e)
	if c.launch(clock, err == nil) {
		c.For = "its start"
		c.SetAlarmNow()
		c.obey(draft)
	}
	return err
}

// launch binds a new coroutine. One that cannot run is stopped without an event, as it never began.
func (c *coroutine) launch(clock *core.Clock, mayRun bool) bool {
	d := c.data
	hold.Attach(hold.Of(d), &c.Coroutine, c.Entity)
	if !mayRun || !c.Bind(d.Owner, clock, core.Phase(d.Phase)) {
		c.Finished = true
		c.Thing.End(false)
		return false
	}
	run := d.Run
	c.name, c.Fiber.Body = d.Name, func() { run(&c.co) }
	return true
}

// obey does what was called on a value before it was picked up.
func (c *coroutine) obey(draft *core.Coroutine) {
	if draft == nil || draft.World != nil {
		return
	}
	if c.SetPaused(draft.Paused); draft.Stopped {
		if after := c.Thing.End(false); after != nil {
			c.World.Soon(after)
		}
	}
}

// StartChild is Co.Go.
func (c *coroutine) StartChild(run func(*components.Co)) *components.CoroutineData {
	return c.rt.spawnCoroutine(&components.CoroutineData{
		Run: run, Phase: components.Phase(c.Phase), Clock: components.ClockID(c.Clock.ID), Owner: c.Owner,
	}, c)
}

// Inherit implements core.CoroutineDriver.
func (c *coroutine) Inherit(owner donburi.Entity) { c.data.Owner = owner }

// Ended implements core.CoroutineDriver.
func (c *coroutine) Ended() {
	w := c.World
	if c.holds() {
		c.name = c.data.Name
	}
	end := components.CoroutineEnd{Coroutine: c.data, Name: c.name, Owner: c.Owner}
	switch crash := c.Fiber.Crash; {
	case crash == nil && c.Stopped:
		end.Err = components.ErrStopped
	case crash == nil:
	case crash.Value == nil: // as by t.Fatal, which a panic would only bury
		end.Err = panicError("runtime.Goexit was called in a coroutine", crash.Stack)
		c.Failure = end.Err
		w.Report(end.Err)
	default:
		end.Err = panicError(crash.Value, crash.Stack)
		c.Failure = end.Err
		w.Rethrow(crash.Value, end.Err)
	}
	w.Chained(func() { c.rt.coroutineEnded.Publish(&end) })
}

func (c *coroutine) value() *components.CoroutineData { return c.data }

func (c *coroutine) holds() bool { return hold.Live(hold.Of(c.data)) == &c.Coroutine }

func (c *coroutine) takeBack(data *components.CoroutineData) bool {
	held := hold.Peek(hold.Of(data))
	if held == nil || held != &c.Coroutine && held.Origin != &c.Coroutine {
		return false
	}
	hold.Transfer(hold.Of(c.data), hold.Of(data), &c.Coroutine, c.Entity)
	c.data = data
	c.obey(held)
	return true
}

// Current implements core.CoroutineDriver.
func (c *coroutine) Current() bool {
	return c.holds() && c.rt.coroutines.stays(&c.Thing, c.data) || c.rt.coroutines.current(&c.Thing) && !c.Done
}
