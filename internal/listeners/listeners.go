// Package listeners runs lifecycle listeners: it calls them in each run, and when their owners go.
// Package listener, below this one, is their state.
package listeners

import (
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

type tickFunc = func(donburi.World, components.Tick)

var kind = &lifecycle.Kind[components.ListenerData, listener.State]{
	Component: components.Listener,
	Rank:      lifecycle.RankListeners,
	Tag:       storage.NewTag(),
	Blank: func(l *components.ListenerData) bool {
		return !ticksEver(l) && l.OnDestroy == nil && l.Order == 0 && l.Clock == 0 && l.Owner == donburi.Null && l.Tag == "" && !l.SkipPaused
	},
	Carry: func(l *components.ListenerData, from *lifecycle.Item[components.ListenerData, listener.State]) error {
		if from.Over() {
			l.Stop()
		}
		return nil
	},
}

func ticksEver(l *components.ListenerData) bool {
	return l.OnFixedUpdate != nil || l.OnUpdate != nil || l.OnLateUpdate != nil
}

// Listeners is the Listener components of a world.
type Listeners struct {
	*lifecycle.World
	*lifecycle.Set[components.ListenerData, listener.State]
	list    listener.List[*driver]    // those that are called in runs
	calling []listener.Entry[*driver] // the list as it was when the last run began
	added   []*driver                 // since then
	evicted []*driver                 // spawned ones whose entities the game has removed since then
}

// New adds listeners to a world.
func New(w *lifecycle.World) *Listeners {
	all := &Listeners{World: w}
	lifecycle.AddPart(w, all)
	all.calling = all.list.Open()
	all.Set = lifecycle.Register(w, kind, func() (lifecycle.Driver, *Item) {
		l := &driver{all: all}
		return l, &l.Item
	})
	return all
}

// Item is the record and state of one listener.
type Item = lifecycle.Item[components.ListenerData, listener.State]

// driver drives a Listener component. This file starts and ends it, and calls it in each run.
type driver struct {
	lifecycle.Defaults
	Item
	all       *Listeners
	listed    bool                                // it is in listeners.list
	onDestroy func(donburi.World, donburi.Entity) // as it was at the end, while that call is still to come
}

func (all *Listeners) checkListener(l *components.ListenerData) (*lifecycle.Clock, error) {
	if l.OnFixedUpdate != nil {
		return lifecycle.Place(all.World, l.Clock, components.FixedUpdate, l.Owner)
	}
	return lifecycle.Place(all.World, l.Clock, components.Update, l.Owner)
}

// Add puts a listener on an entity of its own.
func (all *Listeners) Add(settings *components.ListenerData) *components.ListenerData {
	c, err := all.checkListener(settings)
	misuse.Check(err)
	l := &driver{all: all}
	all.Init(&l.Item, l)
	all.Spawn(&l.Item, settings, settings.Owner, c)
	l.launch(c, lifecycle.DraftOf[listener.State](settings) != nil)
	return l.Data
}

// Start implements lifecycle.Driver.
func (l *driver) Start() error {
	c, err := l.all.checkListener(l.Data)
	if err == nil {
		l.launch(c, l.Draft() != nil)
	}
	return err
}

// launch binds a new listener. One with a draft was stopped, since that is its only method.
func (l *driver) launch(c *lifecycle.Clock, stopped bool) {
	if !stopped && l.Bind(l.Data.Owner, c, clock.Update) {
		l.all.added = append(l.all.added, l)
	} else {
		l.End(false)
	}
}

// TakeBack implements lifecycle.Driver. A copy that was stopped replaces the listener.
func (l *driver) TakeBack() bool { return l.Draft() == nil }

// Changed implements lifecycle.Driver. The only method is Stop.
func (l *driver) Changed() {
	l.End(false)
	l.onDestroy = nil
}

// Ending implements lifecycle.Driver.
func (l *driver) Ending(destroyed bool) bool {
	all := l.all
	if l.State.Done {
		return false
	}
	l.State.Done = true
	if l.listed {
		all.list.OneEnded()
	}
	evicted := l.Spawned && l.EntityGone()
	if !destroyed && !evicted || l.Data.OnDestroy == nil || !all.InPlace(&l.Item) {
		return false
	}
	l.onDestroy = l.Data.OnDestroy // an earlier OnDestroy may put a new value there
	if !destroyed {
		all.evicted = append(all.evicted, l)
	}
	return destroyed
}

// Farewell implements lifecycle.Driver: it calls OnDestroy.
func (l *driver) Farewell() {
	if onDestroy := l.onDestroy; onDestroy != nil {
		l.onDestroy = nil
		onDestroy(l.all.Game, l.Owner)
	}
}

// EndOrder implements lifecycle.Driver.
func (l *driver) EndOrder() int { return l.Data.Order }

// NeedsEntity implements lifecycle.Driver.
func (l *driver) NeedsEntity() bool { return !l.State.Done }

// DestroyEvicted is for a game that is removing every entity. That is a Shutdown, also for the
// listeners whose own entities happened to go first.
func (all *Listeners) DestroyEvicted() {
	for _, l := range all.evicted {
		all.Calls.Soon(func() {
			if l.Owner == donburi.Null || all.Game.Valid(l.Owner) {
				l.Farewell()
			}
		})
	}
}

// Open fixes which listeners are called in the run that begins, and in what order.
func (all *Listeners) Open() {
	all.list.Close()
	for _, l := range all.added {
		if l.State.Done || l.Spawned && !ticksEver(l.Data) {
			continue
		}
		l.listed = true
		l.State.Order = l.Data.Order
		all.list.Add(l, &l.State, l.Serial)
	}
	clear(all.added)
	all.added = all.added[:0]
	all.evicted = nil
	all.calling = all.list.Open()
}

// Call calls the listeners of the run under way.
func (all *Listeners) Call() {
	r, p := &all.Run, all.Run.Phase
	for r.Index < len(all.calling) && all.Run.Active {
		l := all.calling[r.Index].Listener
		r.Index++
		if l.State.Done {
			continue
		}
		if l.Data.Order != l.State.Order {
			l.State.Order = l.Data.Order
			all.list.OrderChanged()
		}
		if l.callback(p) == nil {
			continue
		}
		if !all.Confirm(&l.Item) {
			continue
		}
		c := l.Clock.Time
		if fn := l.callback(p); fn != nil && (c.TakesPart(p) || p != clock.FixedUpdate && !l.Data.SkipPaused) {
			fn(all.Game, components.Tick{Owner: l.Owner, Delta: c.Delta(), Now: c.Now()})
			all.Calls.Settle()
		}
	}
}

// WaitFor reports whether a listener, on a clock that passes a test, has a callback for p.
func (all *Listeners) WaitFor(p clock.Phase, on func(*clock.State) bool) bool {
	waits := func(l *driver) bool { return l.callback(p) != nil && !l.State.Done && on(l.Clock.Time) }
	for _, entry := range all.calling {
		if waits(entry.Listener) {
			return true
		}
	}
	return slices.ContainsFunc(all.added, waits)
}

func (l *driver) callback(p clock.Phase) tickFunc { return Callback(l.Data, p) }

// Callback returns a listener's function for a phase, or nil.
func Callback(l *components.ListenerData, p clock.Phase) func(donburi.World, components.Tick) {
	switch p {
	case clock.FixedUpdate:
		return l.OnFixedUpdate
	case clock.Update:
		return l.OnUpdate
	}
	return l.OnLateUpdate
}
