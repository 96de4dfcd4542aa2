package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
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
	clock, err := rt.checkListener(&l)
	core.Must(err)
	s := rt.newListener(true)
	s.data = spawn(&listenerKind, &s.Thing, l.Owner, clock)
	*s.data = l
	s.launch(clock, true)
	return s.data
}

type tickFunc = func(donburi.World, components.Tick)

var listenerKind = newKind(core.KindListener, components.Listener,
	func(l *components.ListenerData) *hold.Mark { return hold.MarkOf(hold.Of(l)) },
	func(l *components.ListenerData) bool {
		return !ticksEver(l) && l.OnDestroy == nil && l.Order == 0 && l.Clock == 0 && l.Owner == donburi.Null && l.Tag == "" && !l.SkipPaused
	})

func ticksEver(l *components.ListenerData) bool {
	return l.OnFixedUpdate != nil || l.OnUpdate != nil || l.OnLateUpdate != nil
}

// listener drives a Listener component.
type listener struct {
	data  *components.ListenerData
	rt    *runtime
	order int // that the list is sorted by
	core.Listener
}

func (rt *runtime) newListener(spawned bool) *listener {
	l := &listener{rt: rt}
	l.Init(rt.World, core.KindListener, l)
	l.Spawned = spawned
	return l
}

func (rt *runtime) checkListener(l *components.ListenerData) (*core.Clock, error) {
	if l.OnFixedUpdate != nil {
		return rt.place(l.Clock, components.FixedUpdate, l.Owner)
	}
	return rt.place(l.Clock, components.Update, l.Owner)
}

func (rt *runtime) adoptListener(e donburi.Entity, data *components.ListenerData, spawned bool) error {
	draft := hold.Peek(hold.Of(data))
	stopped := draft != nil && draft.World == nil
	clock, err := rt.checkListener(data)
	l := rt.newListener(spawned)
	l.data = data
	l.Host(e)
	l.launch(clock, err == nil && !stopped)
	return err
}

func (l *listener) launch(clock *core.Clock, mayRun bool) {
	hold.Attach(hold.Of(l.data), &l.Listener, l.Entity)
	if mayRun && l.Bind(l.data.Owner, clock, core.Update) {
		l.rt.calling.added = append(l.rt.calling.added, l)
	} else {
		l.Thing.End(false)
	}
}

// End implements core.Driver.
func (l *listener) End(destroyed bool) func() {
	if l.Done {
		return nil
	}
	l.Done, l.rt.calling.ended = true, true
	onDestroy := l.data.OnDestroy // an earlier OnDestroy may put a new value there
	if onDestroy == nil || !l.holds() || !l.rt.listeners.stays(&l.Thing, l.data) {
		return nil
	}
	l.DestroyOwed = true
	destroy := func() {
		if l.DestroyOwed && (destroyed || l.Owner == donburi.Null || l.World.Game.Valid(l.Owner)) {
			onDestroy(l.World.Game, l.Owner)
		}
	}
	if destroyed {
		return destroy
	}
	if l.Spawned && l.Evicted() {
		l.rt.calling.evicted = append(l.rt.calling.evicted, destroy)
	}
	return nil
}

// destroyEvicted is for a game that is removing every entity. That is a Shutdown, also for the
// listeners whose own entities happened to go first.
func (rt *runtime) destroyEvicted() {
	for _, destroy := range rt.calling.evicted {
		rt.Soon(destroy)
	}
}

// Order implements core.Ordered.
func (l *listener) Order() int { return l.data.Order }

func (l *listener) value() *components.ListenerData { return l.data }

func (l *listener) holds() bool { return hold.Live(hold.Of(l.data)) == &l.Listener }

func (l *listener) takeBack(data *components.ListenerData) bool {
	if hold.Peek(hold.Of(data)) != &l.Listener {
		return false
	}
	hold.Transfer(hold.Of(l.data), hold.Of(data), &l.Listener, l.Entity)
	l.data = data
	return true
}

func (l *listener) current() bool {
	return l.holds() && l.rt.listeners.stays(&l.Thing, l.data) || l.rt.listeners.current(&l.Thing)
}

func (l *listener) callback(p core.Phase) tickFunc {
	switch p {
	case core.FixedUpdate:
		return l.data.OnFixedUpdate
	case core.Update:
		return l.data.OnUpdate
	}
	return l.data.OnLateUpdate
}
