// Package coroutines runs coroutines: it starts, suspends, resumes and unwinds them. Package coro,
// below this one, is their state and the switch between goroutines.
package coroutines

import (
	"cmp"
	"errors"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/coroutines/coro"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/tweens"
	"github.com/yohamta/donburi"
)

var kind = &lifecycle.Kind[components.CoroutineData, coro.State]{
	Component: components.Coroutine,
	Rank:      lifecycle.RankCoroutines,
	Tag:       storage.NewTag(),
	Blank: func(c *components.CoroutineData) bool {
		return c.Run == nil && c.Name == "" && c.Phase == 0 && c.Clock == 0 && c.Owner == donburi.Null
	},
	// A goroutine cannot be copied, so one that was under way begins again.
	Carry: func(c *components.CoroutineData, from *lifecycle.Item[components.CoroutineData, coro.State]) error {
		if s := &from.State; from.Over() {
			lifecycle.NewDraft(lifecycle.HolderOf[coro.State](c), coro.State{Done: true, Stopped: s.Stopped, Failure: s.Failure}).Over = true
		}
		return nil
	},
}

// Coroutines is the Coroutine components of a world.
type Coroutines struct {
	*lifecycle.World
	*lifecycle.Set[components.CoroutineData, coro.State]
	tweens      *tweens.Tweens
	ended       *center.Bus[components.CoroutineEnd]
	Definitions map[string]func(*components.Co, any) // by name

	waiting [clock.Phases][]waiter // for the next run of each phase
	ready   []waiter               // for the run under way

	// Transient: stopped, but not yet unwound. A restore must find them even if their entities are gone.
	leaving map[*driver]bool
}

// New adds coroutines to a world.
func New(w *lifecycle.World, tweens *tweens.Tweens) *Coroutines {
	all := &Coroutines{World: w, tweens: tweens}
	lifecycle.AddPart(w, all)
	all.leaving = map[*driver]bool{}
	all.ended = center.Open(w, events.CoroutineEnded)
	all.Set = lifecycle.Register(w, kind, func() (lifecycle.Driver, *Item) {
		c := &driver{all: all}
		return c, &c.Item
	})
	return all
}

// Item is the record and state of one coroutine.
type Item = lifecycle.Item[components.CoroutineData, coro.State]

// driver drives a Coroutine component. This file starts and steers it, waits.go
// suspends and resumes it, and ending.go ends it.
type driver struct {
	lifecycle.Defaults
	Item
	all  *Coroutines
	co   components.Co
	name string // as last read, for a value that is replaced

	parent, root *driver // nil unless Co.Go started it
	children     []*driver
	joiners      []waiter
	tween        *tweens.Item // that Co.Tween is waiting for
}

func (all *Coroutines) checkCoroutine(c *components.CoroutineData) (*lifecycle.Clock, error) {
	if c.Run == nil {
		return nil, errors.New("a coroutine's Run is nil; give it a function")
	}
	return lifecycle.Place(all.World, c.Clock, c.Phase, c.Owner)
}

// Start puts a coroutine on an entity of its own, and runs it up to its first wait.
func (all *Coroutines) Start(settings *components.CoroutineData) *components.CoroutineData {
	all.CatchUp(uint64(settings.Clock))
	return all.spawnCoroutine(settings, nil)
}

// Root returns the coroutine that a child descends from, and nil for any other.
func Root(it *Item) *components.CoroutineData {
	if root := it.Driver().(*driver).root; root != nil {
		return root.Data
	}
	return nil
}

func (all *Coroutines) spawnCoroutine(settings *components.CoroutineData, parent *driver) *components.CoroutineData {
	on, err := all.checkCoroutine(settings)
	misuse.Check(err)
	c := &driver{all: all}
	all.Init(&c.Item, c)
	all.Spawn(&c.Item, settings, settings.Owner, on)
	if c.launch(on, parent == nil || !parent.State.Done) {
		if parent != nil {
			parent.adopt(c)
		}
		if draft := lifecycle.DraftOf[coro.State](settings); draft != nil && (draft.State.Done || draft.State.Paused) {
			all.Calls.Do(func() { c.awaitStart(draft) })
		} else {
			all.Calls.Do(c.resume)
		}
	}
	return c.Data
}

// Start implements lifecycle.Driver.
func (c *driver) Start() error {
	if draft := c.Draft(); draft != nil && draft.Over {
		c.State = draft.State
		c.launch(nil, false)
		return nil
	}
	on, err := c.all.checkCoroutine(c.Data)
	if c.launch(on, err == nil) {
		c.awaitStart(c.Draft())
	}
	return err
}

// awaitStart has a new coroutine begin in the next run of its phase, unless a draft holds or stops it.
func (c *driver) awaitStart(draft *lifecycle.Draft[coro.State]) {
	c.State.WaitsFor = "its start"
	c.setAlarm(0, false)
	c.follow(draft)
}

// launch binds a new coroutine. One that cannot run is stopped without an event, as it never began.
func (c *driver) launch(on *lifecycle.Clock, mayRun bool) bool {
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
	lifecycle.SetTarget(&c.co, &c.Item)
	c.name = d.Name
	c.State.Fiber.Body = func() { run(&c.co) }
	return true
}

// TakeBack implements lifecycle.Driver.
func (c *driver) TakeBack() bool {
	c.follow(c.Draft())
	return true
}

// follow stops, pauses or resumes the coroutine as its draft, which may be nil, was.
func (c *driver) follow(draft *lifecycle.Draft[coro.State]) {
	switch {
	case draft == nil:
	case draft.State.Done:
		c.EndSoon() // pickup may not call the game
	default:
		c.State.Paused = draft.State.Paused
		c.followPause()
	}
}

// Changed implements lifecycle.Driver.
func (c *driver) Changed() {
	if c.State.Done && !c.Ended {
		c.Stop()
	}
	c.followPause()
}

// StartChild is Co.Go.
func (c *driver) StartChild(run func(*components.Co)) *components.CoroutineData {
	settings := components.CoroutineData{Run: run, Phase: components.Phase(c.Phase), Clock: components.ClockID(c.Clock.Time.ID), Owner: c.Owner}
	return c.all.spawnCoroutine(&settings, c)
}

// adopt makes child end and pause with c.
func (c *driver) adopt(child *driver) {
	child.parent = c
	child.root = cmp.Or(c.root, c)
	child.State.Held = c.State.Held
	c.children = appendPruned(c.children, child, func(c *driver) bool { return c.State.Finished })
}

// OwnAll implements coro.Driver.
func (c *driver) OwnAll(named donburi.Entity) {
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
			child.OwnAll(c.Owner)
		}
	}
}

// followPause holds c and its children if it or its parent is paused, and otherwise lets them go on.
func (c *driver) followPause() {
	s := &c.State
	held := s.Paused || c.parent != nil && c.parent.State.Held
	if s.Done || held == s.Held {
		return
	}
	s.SetHeld(held, c.Now())
	c.scheduleAlarm()
	c.holdTween()
	for _, child := range c.children {
		child.followPause()
	}
}

// confirm is Set.Confirm, but also reports false if the coroutine has been stopped.
func (c *driver) confirm() bool {
	return c.all.Confirm(&c.Item) && !c.State.Done
}

// appendPruned appends to a list, first dropping its stale items if it would have to grow.
func appendPruned[T any](list []T, item T, stale func(T) bool) []T {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, stale)
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}
