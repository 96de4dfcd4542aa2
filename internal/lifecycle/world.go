// Package lifecycle is what all of toki's components have in common, written once: which value is the
// real one and which a copy, its state before pickup, pickup itself, owners, clocks and deadlines,
// and how things end.
//
// Each live component has a Record. Package components reads its state through a Holder, and the package
// of its kind gives it a Driver, which calls the game and publishes.
package lifecycle

import (
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// World is toki's state in one donburi world.
type World struct {
	Game    donburi.World
	Calls   dispatch.Dispatcher
	Clocks  Clocks
	Run     Run
	Life    Life
	Waiting Waiting
	Real    RealTime `checkpoint:"-"`
	Pace    Pace     `checkpoint:"-"`

	// Before is the wiped World that this one follows, until the systems have taken over from it.
	Before *World
	// Remove, if set, is how a despawned entity is removed.
	Remove func(donburi.World, donburi.Entity)
	// OnShutdown is the first step of Shutdown. It is told what Interrupted said before that.
	OnShutdown func(interrupted bool)
	// OnBusRemoved is told the layout of each of donburi's event buses that the game removes.
	OnBusRemoved func(layout []donburi.IComponentType)

	root             donburi.Entity
	serial           uint64  // of the newest record
	owners           []owner // by entity id
	sets             []anySet
	columns          columns
	prepared         bool // all kinds have been registered
	parts            []any
	readWithoutClock uint32 `checkpoint:"-"` // one more than the frame of the first such read, or 0
	pickups          uint64 `checkpoint:"-"` // see Pickups

	changes []change     `checkpoint:"-"` // transient: what a scan has found
	walk    storage.Walk `checkpoint:"-"` // transient
	images  images       `checkpoint:"-"`

	removedQuietly donburi.Entity // transient: a spawned entity for which the OnRemove hook has nothing to do
}

// Run is where the systems are. A run is one call of Update or LateUpdate, or one fixed step.
type Run struct {
	Frame       uint32
	SystemCalls [clock.Phases]uint32 // how often each system has been called
	Phase       clock.Phase          // of the run under way
	Active      bool                 // a run is under way, or a panic interrupted it
	// Index is that of the next tween, table, coroutine or listener in the stage under way. It is moved on
	// before each callback, so that after a panic the run can be finished with nothing repeated.
	Index int
}

// Waiting is what the game has asked for, and toki has yet to do. It is plain data, since it can outlast a frame.
type Waiting struct {
	Events     dispatch.Queue[Event]          // emitted outside a deadline; for the end of a run
	Despawns   dispatch.Queue[donburi.Entity] // likewise
	InDeadline dispatch.Queue[Event]          // transient: for when the deadline's callback has returned
}

// Event is a named event that waits.
type Event struct {
	Name    string
	Payload any
	Depth   int // how many named events, each sent from the last, led to it, itself included
}

// Pace is how the inspector's overlay keeps a freeze or a slow-down out of a measured frame.
type Pace struct {
	Skipped int // ticks since the last frame in which the overlay held the game back
}

// Life says whether the world has been shut down.
type Life struct {
	Down      bool // from Shutdown to the next Setup
	Closing   bool // inside Shutdown
	Wiped     bool // toki's own entity was removed, so this World is never used again
	Shutdowns int
}

// The World is tied to an entity, so that it is collected with the game's and needs no global table.
var anchor = storage.NewAnchor[World]("toki")

// Find returns the World of game, if it has one, and whether it ever had.
func Find(game donburi.World) (w *World, everHad bool) { return anchor.Find(game) }

// Of returns the World of game, and makes it on first use. For a game that has removed every
// entity, it returns a stand-in that is shut down.
func Of(game donburi.World) *World {
	w, everHad := Find(game)
	switch {
	case w != nil:
		return w
	case everHad:
		w = newWorld(game)
		w.Life = Life{Down: true, Wiped: true}
		return w
	}
	return Revive(game)
}

// Revive is Of, but starts afresh in a game that has removed every entity.
func Revive(game donburi.World) *World {
	w, everHad := Find(game)
	if w != nil {
		return w
	}
	w = newWorld(game)
	w.root = anchor.Tie(game, w)
	if !everHad {
		hook(game, w)
	}
	return w
}

func newWorld(game donburi.World) *World {
	w := &World{Game: game}
	w.Clocks.init(w)
	return w
}

// hook registers with donburi, which has no way to unregister. So it is done once for a game, and
// the hooks find the World that follows a wiped one.
func hook(game donburi.World, w *World) {
	revived := func() bool {
		if next, _ := Find(game); next != nil && next != w {
			next.Before = w
			w = next
		}
		return !w.Life.Wiped
	}
	game.OnCreate(func(_ donburi.World, e donburi.Entity) {
		if !w.Life.Wiped || revived() {
			w.created(e)
		}
	})
	game.OnRemove(func(_ donburi.World, e donburi.Entity) {
		if !w.Life.Wiped || revived() {
			w.removing(e)
		}
	})
}

// Part returns the state that a package above this one keeps in w, and makes it with build on first
// use. There is one for each type.
func Part[P any](w *World, build func(*World) *P) *P {
	if part := FindPart[P](w); part != nil {
		return part
	}
	return build(w)
}

// FindPart returns what AddPart was given, or nil.
func FindPart[P any](w *World) *P {
	for _, part := range w.parts {
		if found, ok := part.(*P); ok {
			return found
		}
	}
	return nil
}

// AddPart is called by the function that builds a part, before it does anything that could ask for it.
func AddPart[P any](w *World, part *P) { w.parts = append(w.parts, part) }

// Interrupted reports whether a panic has reached the game, and no system has finished its work since.
func (w *World) Interrupted() bool {
	return !w.Calls.Inside() && (w.Run.Active || w.Calls.Unfinished())
}
