// Package core is what the plugin knows about one donburi world: its clocks and deadlines, who owns
// what, and the calls into the game that are under way or still to be made.
//
// It knows nothing of the public components. Package components changes the state that is defined
// here, and package systems supplies the drivers that call the game back.
package core

import (
	"log/slog"

	"github.com/toki/toki/internal/queue"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// World is the plugin's state in one donburi world.
type World struct {
	Game donburi.World
	ECS  *ecs.ECS // nil on a bare world

	Systems Systems // nil until package systems is first used on the world
	Before  Systems // those of the wiped World that this one follows
	Center  Center  // nil until named events are

	Buses map[EventType]Topic // the listeners of each donburi event type

	OnError func(error)
	Caught  func(value any, stack []byte) error // set to recover callbacks' panics
	Remove  func(donburi.World, donburi.Entity)

	Down    bool // from Shutdown to the next Setup
	Closing bool // inside Shutdown
	Wiped   bool // the plugin's own entity was removed, so this World is never used again

	// For the overlay.
	Slowdown int  // above 1, game time is divided by it, unseen by the game
	Measured bool // the last frame's length was taken from Config.Now

	Frame   uint32
	Calls   [Phases]uint32 // of each system
	Phase   Phase          // of the run under way
	Running bool           // a run is under way, or a panic interrupted it

	Deadline *Clock     // whose deadline is running
	Chain    int        // how many deadlines, each set by the last, led to the running callback
	Depth    int        // how many named events, each sent from the last, did
	Firing   *Timer     // whose firing is being delivered
	Co       *Coroutine // whose own code is running

	Waiting [Phases][]Waiter // for the next run of each phase
	Ready   []Waiter         // for the run under way

	calls
	owners
	root     donburi.Entity
	created  queue.FIFO[donburi.Entity] // in the running deadline
	reported map[string]bool
	fetched  int // keeps the compiler from dropping the reads of fetch
}

// Systems is what the core needs from package systems.
type Systems interface {
	// Carries reports whether e has a component that PickUp handles.
	Carries(e donburi.Entity) bool
	// PickUp starts the new values of e's components.
	PickUp(e donburi.Entity)
	// Close is the first step of Shutdown. interrupted is what Interrupted said before it.
	Close(interrupted bool)
}

// Center is what the core needs from the event center.
type Center interface {
	// Queued reports whether named events are waiting for the end of a run.
	Queued() bool
	// Deliver delivers them.
	Deliver()
	// Close drops the events that are still queued.
	Close()
}

// EventType is a donburi event type of any payload.
type EventType interface{ ProcessEvents(donburi.World) }

// The state lives on an entity, so that it is collected with its world and needs no global table.
type rootData struct{ world *World }

var root = donburi.NewComponentType[rootData]().SetName("toki")

// Find returns the state of game, if it has one, and whether it ever had. It does not use a donburi
// query, as those share a map between worlds.
func Find(game donburi.World) (w *World, known bool) {
	for _, a := range game.Archetypes() {
		if types := a.ComponentTypes(); len(types) > 0 && types[0] == donburi.IComponentType(root) {
			known = true
			if entities := a.Entities(); len(entities) > 0 {
				if w = root.Get(game.Entry(entities[0])).world; w != nil {
					break
				}
			}
		}
	}
	return w, known
}

// Of returns the state of game, and makes it on first use. For a game that has removed every
// entity, it returns a stand-in that is shut down.
func Of(game donburi.World) *World {
	w, known := Find(game)
	switch {
	case w != nil:
		return w
	case known:
		return &World{Game: game, Down: true, Wiped: true}
	}
	return create(game, true)
}

// Revive is Of, but starts afresh in a game that has removed every entity.
func Revive(game donburi.World) *World {
	w, known := Find(game)
	if w == nil {
		w = create(game, !known)
	}
	return w
}

func create(game donburi.World, first bool) *World {
	w := &World{Game: game}
	w.root = game.Create(root)
	root.Get(game.Entry(w.root)).world = w
	if first {
		hook(game, w)
	}
	return w
}

// hook registers with donburi, which has no way to unregister. So it is done once for a game, and
// the hooks find the state that follows a wiped one.
func hook(game donburi.World, w *World) {
	live := func() bool {
		if w.Wiped {
			if next, _ := Find(game); next != nil && next != w {
				next.Before, w = w.Systems, next
			}
		}
		return !w.Wiped
	}
	game.OnCreate(func(_ donburi.World, e donburi.Entity) {
		if live() && w.Deadline != nil {
			w.created.Push(e)
			w.unsettled = true
		}
	})
	game.OnRemove(func(_ donburi.World, e donburi.Entity) {
		if live() {
			w.removing(e)
		}
	})
}

// Report hands err to OnError, once the callback under way has returned.
func (w *World) Report(err error) {
	w.Soon(func() { w.tell(err) })
}

// ReportOnce is Report for a fault that would otherwise be reported in every frame.
func (w *World) ReportOnce(fault string, err error) {
	if w.reported[fault] {
		return
	}
	if w.reported == nil {
		w.reported = map[string]bool{}
	}
	w.reported[fault] = true
	w.Report(err)
}

func (w *World) tell(err error) {
	if w.OnError == nil {
		slog.Error(err.Error())
		return
	}
	w.telling = true
	w.OnError(err)
	w.telling = false
}
