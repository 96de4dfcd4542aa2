package lifecycle

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/schedule"
	"github.com/yohamta/donburi"
)

// Driver is the behaviour of one component, which the package of its kind supplies.
//
// It is the one interface by which a running game's calls go upward, against the imports. That cannot be
// avoided for methods that fire before they return, such as a timer's Complete, nor for donburi's OnRemove
// hook, which must call OnDestroy while the entity can still be read. Checkpoints have Rewinder besides.
type Driver interface {
	// Start begins a value that has been picked up. After an error it is skipped, and that is reported.
	// If methods were called on the value before, Item.Draft has the state to begin in.
	Start() error
	// TakeBack is told that a copy of the value was written back, or that the value may have been
	// edited: see Kind.Setting. If methods were called on the copy, Item.Draft has the state to adopt. It reports false if the
	// copy is to be treated as a new value instead.
	TakeBack() bool
	// Changing comes before a method steps the state of the live value, and Changed after it. Both may
	// call the game.
	Changing()
	Changed()
	// Due is called when the deadline comes.
	Due(at time.Duration)

	// Ending is called by Record.End, perhaps more than once. It stops the component without calling the
	// game. destroyed is true if the cause is the removal of its owner, or Shutdown. It reports whether
	// Farewell is needed.
	Ending(destroyed bool) (farewell bool)
	// Farewell makes the calls into the game that follow Ending, once all that ends with it has stopped.
	Farewell()
	// EndOrder orders components of one kind that end together, lowest first.
	EndOrder() int
	// NeedsEntity reports whether the entity that was spawned for the component must stay, though it
	// has been released.
	NeedsEntity() bool
}

// Defaults implements Driver by doing nothing. A driver embeds it, and adds what its kind needs.
type Defaults struct{}

func (Defaults) Start() error      { return nil }
func (Defaults) TakeBack() bool    { return true }
func (Defaults) Changing()         {}
func (Defaults) Changed()          {}
func (Defaults) Due(time.Duration) {}
func (Defaults) Ending(bool) bool  { return false }
func (Defaults) Farewell()         {}
func (Defaults) EndOrder() int     { return 0 }
func (Defaults) NeedsEntity() bool { return false }

// Record is what toki knows of any live component or child clock: its entity, its owner, its clock,
// and at most one deadline. Its address never changes.
type Record struct {
	deadline schedule.Node[alarm]
	World    *World
	Clock    *Clock // nil if it never began
	site     *site  `checkpoint:"keep"` // nil for a clock
	Owner    donburi.Entity
	Entity   donburi.Entity // that has the component; Null once none does

	Phase   clock.Phase
	Spawned bool // the entity is toki's own
	Ended   bool // it is tied to no owner or clock: from End until the next Bind
	// Another value has taken the memory of its own. A copy that is put back there is a new value.
	overwritten bool
	releasing   bool // the removal of its entity is waiting
	farewell    bool // Driver.Farewell has yet to be called
	listed      bool // transient: see endNewcomers
	owned       bool // it is in its owner's list
	cutShort    bool `checkpoint:"nosum"` // see Over

	placeInClock int32 // in Clock.members

	restingSince uint32 // see BeforeChange

	Serial     uint64  // records are numbered as they are made
	prev, next *Record // in its owner's list
}

// init makes r a record of w that has not begun.
func (r *Record) init(w *World, at *site, driver Driver) {
	w.serial++
	r.Serial = w.serial
	r.World = w
	r.site = at
	r.Ended = true
	r.deadline.Value.driver = driver
	r.rest()
}

// LastSerial returns the Serial of the newest record.
func (w *World) LastSerial() uint64 { return w.serial }

// Driver returns the behaviour of r.
func (r *Record) Driver() Driver { return r.deadline.Value.driver }

// Over reports whether r came to its end or was stopped, and did not merely lose its owner, its component or its world.
func (r *Record) Over() bool { return r.Ended && !r.cutShort }

// Now returns the time that r's clock shows, or 0 if it has none.
func (r *Record) Now() time.Duration {
	if r.Clock == nil {
		return 0
	}
	return r.Clock.Time.Now()
}

// Moment returns where r's clock is for r's phase. It is zero if r has no clock.
func (r *Record) Moment() clock.Moment {
	if r.Clock == nil {
		return clock.Moment{}
	}
	c := r.Clock.Time
	return clock.Moment{Now: c.Now(), Horizon: c.Horizon(r.Phase), Frame: r.World.Run.Frame, Held: c.Held}
}

// OwnerFor returns who owns r when its Owner field says named.
func (r *Record) OwnerFor(named donburi.Entity) donburi.Entity {
	if named == donburi.Null && !r.Spawned {
		return r.Entity
	}
	return named
}

// Bind ties r to an owner and a clock. It reports false if either has ended, or r's entity has, or
// the world. The caller must then call End.
func (r *Record) Bind(owner donburi.Entity, c *Clock, phase clock.Phase) bool {
	r.leaveClock()
	r.leaveOwner()
	r.Ended = true
	r.Owner = r.OwnerFor(owner)
	r.Clock = c
	r.Phase = phase
	if !r.World.Admits(r.Owner, c) || r.EntityGone() {
		return false
	}
	r.Ended, r.cutShort = false, false
	r.joinClock()
	r.joinOwner()
	return true
}

// Own gives r, which must not have ended, another owner. If that one is gone, r ends.
func (r *Record) Own(named donburi.Entity) {
	misuse.Check(r.World.CheckEntity(named))
	r.leaveOwner()
	r.Owner = r.OwnerFor(named)
	if r.World.Admits(r.Owner, nil) {
		r.joinOwner()
	} else {
		r.Stop()
	}
}
