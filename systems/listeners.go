package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listener"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// OnFixedUpdate calls fn in each fixed step of game time, with the step's length.
func OnFixedUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnFixedUpdate: withDelta(fn)})
}

// OnUpdate calls fn in each frame, with the game time that it took: 0 during a pause.
func OnUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnUpdate: withDelta(fn)})
}

// OnLateUpdate is OnUpdate for the LateUpdate phase.
func OnLateUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnLateUpdate: withDelta(fn)})
}

func withDelta(fn func(time.Duration)) tickFunc {
	if fn == nil {
		return nil
	}
	return func(_ donburi.World, t components.Tick) { fn(t.Delta) }
}

// OnDestroy calls fn once, when e is removed or despawned, while its components can still be read,
// or at Shutdown. With donburi.Null that is only at Shutdown; if e is already gone, never. It may
// panic on an entity from another world.
func OnDestroy(w donburi.World, e donburi.Entity, fn func()) *components.ListenerData {
	l := components.ListenerData{Owner: e}
	if fn != nil {
		l.OnDestroy = func(donburi.World, donburi.Entity) { fn() }
	}
	return AddListener(w, l)
}

// AddListener puts a listener with the settings of l on an entity of its own. One that has only
// OnDestroy when the next run begins is left out of the frames for good. It panics on settings
// that cannot be right, and may on an Owner from another world.
func AddListener(w donburi.World, l components.ListenerData) *components.ListenerData {
	rt := runtimeOf(w)
	c, err := rt.checkListener(&l)
	misuse.Check(err)
	driver := &listenerDriver{rt: rt}
	rt.listeners.Init(&driver.listenerItem, driver)
	rt.listeners.Spawn(&driver.listenerItem, &l, l.Owner, c)
	driver.launch(c)
	return driver.Data
}

type tickFunc = func(donburi.World, components.Tick)

var listenerKind = &lifecycle.Kind[components.ListenerData, listener.State]{
	Component: components.Listener,
	Rank:      listenerRank,
	Tag:       storage.NewTag(),
	Blank: func(l *components.ListenerData) bool {
		return !ticksEver(l) && l.OnDestroy == nil && l.Order == 0 && l.Clock == 0 && l.Owner == donburi.Null && l.Tag == "" && !l.SkipPaused
	},
}

func ticksEver(l *components.ListenerData) bool {
	return l.OnFixedUpdate != nil || l.OnUpdate != nil || l.OnLateUpdate != nil
}

// listeners is the Listener components of a world.
type listeners struct {
	*lifecycle.Set[components.ListenerData, listener.State]
	list    listener.List[*listenerDriver]    // those that are called in runs
	calling []listener.Entry[*listenerDriver] // the list as it was when the last run began
	added   []*listenerDriver                 // since then
	evicted []*listenerDriver                 // spawned ones whose entities the game has removed since then
}

func (rt *runtime) registerListeners() {
	rt.listeners.calling = rt.listeners.list.Open()
	rt.listeners.Set = lifecycle.Register(rt.World, listenerKind, func() (lifecycle.Driver, *listenerItem) {
		l := &listenerDriver{rt: rt}
		return l, &l.listenerItem
	})
}

type listenerItem = lifecycle.Item[components.ListenerData, listener.State]

// listenerDriver drives a Listener component. This file starts and ends it, and listeners_calling.go
// calls it in each run.
type listenerDriver struct {
	lifecycle.Defaults
	listenerItem
	rt        *runtime
	listed    bool                                // it is in listeners.list
	onDestroy func(donburi.World, donburi.Entity) // as it was at the end, while that call is still to come
}

func (rt *runtime) checkListener(l *components.ListenerData) (*lifecycle.Clock, error) {
	if l.OnFixedUpdate != nil {
		return rt.place(l.Clock, components.FixedUpdate, l.Owner)
	}
	return rt.place(l.Clock, components.Update, l.Owner)
}

// Start implements lifecycle.Driver.
func (l *listenerDriver) Start() error {
	c, err := l.rt.checkListener(l.Data)
	switch {
	case err != nil:
	case l.Draft() != nil: // Stop is the only call that is kept
		l.End(false)
	default:
		l.launch(c)
	}
	return err
}

func (l *listenerDriver) launch(c *lifecycle.Clock) {
	if l.Bind(l.Data.Owner, c, clock.Update) {
		l.rt.listeners.added = append(l.rt.listeners.added, l)
	} else {
		l.End(false)
	}
}

// TakeBack implements lifecycle.Driver. A copy that was stopped replaces the listener.
func (l *listenerDriver) TakeBack() bool { return l.Draft() == nil }

// Obey implements lifecycle.Driver. The call is Stop.
func (l *listenerDriver) Obey(steer.Call) {
	l.End(false)
	l.onDestroy = nil
}

// Ending implements lifecycle.Driver.
func (l *listenerDriver) Ending(destroyed bool) bool {
	all := &l.rt.listeners
	if l.State.Done {
		return false
	}
	l.State.Done = true
	if l.listed {
		all.list.OneEnded()
	}
	evicted := l.Spawned && l.EntityGone()
	if !destroyed && !evicted || l.Data.OnDestroy == nil || !all.InPlace(&l.listenerItem) {
		return false
	}
	l.onDestroy = l.Data.OnDestroy // an earlier OnDestroy may put a new value there
	if !destroyed {
		all.evicted = append(all.evicted, l)
	}
	return destroyed
}

// Farewell implements lifecycle.Driver: it calls OnDestroy.
func (l *listenerDriver) Farewell() {
	if onDestroy := l.onDestroy; onDestroy != nil {
		l.onDestroy = nil
		onDestroy(l.rt.Game, l.Owner)
	}
}

// EndOrder implements lifecycle.Driver.
func (l *listenerDriver) EndOrder() int { return l.Data.Order }

// NeedsEntity implements lifecycle.Driver.
func (l *listenerDriver) NeedsEntity() bool { return !l.State.Done }

// destroyEvicted is for a game that is removing every entity. That is a Shutdown, also for the
// listeners whose own entities happened to go first.
func (rt *runtime) destroyEvicted() {
	for _, l := range rt.listeners.evicted {
		rt.Calls.Soon(func() {
			if l.Owner == donburi.Null || rt.Game.Valid(l.Owner) {
				l.Farewell()
			}
		})
	}
}
