package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Clock is a clock in a world, with a queue of deadlines for each phase. Its Record's clock is its
// parent.
type Clock struct {
	Time *clock.State

	// Derived: a time that no deadline of each phase comes before, and the step of the visit that is
	// planned for it in this frame.
	earliest [clock.Phases]time.Duration
	visit    [clock.Phases]int64
	source   pauseSource // derived

	Defaults
	Record
	inWorld bool // it is in Clocks.all, as it still is for a while after it has stopped
	Name    string
	Handle  any       // its *components.Clock
	catchUp func()    `checkpoint:"-"` // of Wall: what Time.CatchUp calls, which is kept alive here
	members []*Record // of a child clock: all that is on it, in no order

	queues [clock.Phases]schedule.Queue[alarm] // derived from the records
}

// ClockOf is Target for a clock's handle. It can be inlined, which matters to every read of a cooldown.
func ClockOf(h *Handle[Clock]) *Clock { return h.target }

// HandleOf returns the one public handle of c, which is an H.
func HandleOf[H any, P interface {
	*H
	handle() *Handle[Clock]
}](c *Clock) *H {
	if c.Handle == nil {
		c.Handle = new(H)
		SetTarget(P(c.Handle.(*H)), c)
	}
	return c.Handle.(*H)
}

// Ending implements Driver.
func (c *Clock) Ending(bool) bool {
	c.Time.Stop()
	c.World.Clocks.anyStopped = true
	return false
}

// pauseSource is the nearest clock at or above a child clock that is paused, or else the built-in one.
type pauseSource struct {
	time   *clock.State
	pauses uint64 // it holds while Clocks.pauses is this
}

// SetPaused pauses or resumes c.
func (c *Clock) SetPaused(paused bool) {
	if c.Time.Paused != paused {
		c.Time.Paused = paused
		c.World.Clocks.pauses++
	}
}

// Paused reports whether c or anything above it was asked to pause. A clock stops with its parent.
func (c *Clock) Paused() bool {
	return c.Time.Stopped || c.World.Clocks.pausedItself(c.findPauseSource())
}

// findPauseSource leaves its answer with each clock that it passes, so that asking all of a deep tree
// is not quadratic.
func (c *Clock) findPauseSource() *clock.State {
	pauses := c.World.Clocks.pauses
	known := func(c *Clock) bool { return c.source.time != nil && c.source.pauses == pauses }
	top := c
	for !known(top) && top.Time.Parent != nil && !top.Time.Paused {
		top = top.Clock
	}
	source := pauseSource{top.Time, pauses}
	if known(top) {
		source = top.source
	}
	for ; c != top; c = c.Clock {
		c.source = source
	}
	return source.time
}

// PausedItself is Paused without regard to the parents.
func (c *Clock) PausedItself() bool { return c.World.Clocks.pausedItself(c.Time) }

func (s *Clocks) pausedItself(t *clock.State) bool {
	byECS := t.ID == clock.Scaled && s.ECS != nil && s.ECS.Time != nil && s.ECS.IsPaused()
	return t.Paused || t.Stopped || byECS
}

// InHitStop reports whether a scaling of c or of a clock above it held the latest frame.
func (c *Clock) InHitStop() bool { return c.Time.InHitStop() }

// Deadlines returns how many deadlines wait for phase p.
func (c *Clock) Deadlines(p clock.Phase) int { return c.queues[p].Len() }

func (r *Record) joinClock() {
	if r.Clock != nil && r.Clock.Time.IsChild() {
		r.placeInClock = int32(len(r.Clock.members))
		r.Clock.members = append(r.Clock.members, r)
	}
}

// leaveClock cancels r's deadline, and undoes joinClock unless r has ended.
func (r *Record) leaveClock() {
	r.Cancel()
	if !r.Ended && r.Clock != nil && r.Clock.Time.IsChild() {
		members := r.Clock.members
		last := len(members) - 1
		members[last].placeInClock = r.placeInClock
		members[r.placeInClock], members[last] = members[last], nil
		r.Clock.members = members[:last]
	}
}

// Clocks is the clocks of a world.
type Clocks struct {
	ECS     *ecs.ECS `checkpoint:"-"` // whose pause holds Scaled; nil on a bare world
	Stepper *clock.Stepper
	// Running is the clock whose deadlines are being run, or nil.
	Running *Clock

	world      *World
	all        []*Clock // in order of creation, so by ID, with parents first
	anyStopped bool     // all may have a clock that has stopped
	nextID     uint64
	sequence   uint64 // of the deadline that was set last
	pauses     uint64 // counts the changes of any clock's own pause

	// Derived.
	agenda   [clock.Phases]agenda
	children []*clock.State // the Time of each child clock in all, so that a frame need not touch an idle Clock

	// Memory for the Time of new clocks. Where there are many, a frame is quicker if they lie side by side.
	spare []clock.State `checkpoint:"-"`

	limit time.Duration // transient: the end of the run on the Running clock
}

func (s *Clocks) init(w *World) {
	s.world = w
	s.nextID = clock.BuiltIn
	s.Reset()
}

// Reset ends all clocks, and makes the built-in ones anew. Their handles are passed on.
func (s *Clocks) Reset() {
	old := s.all
	for _, c := range old {
		c.End(false)
		c.leaveWorld()
	}
	s.all = nil
	s.children = nil
	s.spare = nil
	s.agenda = [clock.Phases]agenda{}
	s.Stepper = &clock.Stepper{Grid: 60}
	for id := range uint64(clock.BuiltIn) {
		c := s.newClock(id)
		if old != nil {
			c.Handle = old[id].Handle
		}
		s.add(c)
	}
}

// Close is the last step of Shutdown. The clocks keep their times, but cooldowns and scalings on them
// are over.
func (s *Clocks) Close() { s.Stepper.Closed = true }

func (s *Clocks) newClock(id uint64) *Clock {
	if len(s.spare) == 0 {
		s.spare = make([]clock.State, min(1+len(s.children)/16, 1024))
	}
	c := &Clock{Time: s.spare[0].Init(id, s.Stepper)}
	s.spare = s.spare[1:]
	c.init(s.world, nil, c)
	c.Spawned = true
	if id == clock.Wall {
		c.catchUp = func() { s.world.CatchUp(id) }
		c.Time.SetCatchUp(&c.catchUp)
	}
	for p := range clock.Phases {
		c.earliest[p] = ticks.Never
		c.visit[p] = noVisit
	}
	return c
}

func (s *Clocks) add(c *Clock) {
	c.inWorld = true
	s.all = append(s.all, c)
}

func (c *Clock) leaveWorld() {
	c.inWorld = false
	c.rest()
}

// All returns the clocks in order of creation. Some may have stopped.
func (s *Clocks) All() []*Clock { return s.all }

// NewChild returns a clock at 0 that follows parent. It is stopped if parent is.
func (s *Clocks) NewChild(parent *Clock) *Clock {
	c := s.newClock(s.nextID)
	s.nextID++
	c.Time.SetParent(parent.Time)
	if c.Bind(donburi.Null, parent, clock.Update) {
		s.add(c)
		s.children = append(s.children, c.Time)
	} else {
		c.Time.Stop()
	}
	return c
}

// Find returns the clock with an ID. For one that has stopped and been forgotten, that is a stand-in.
func (s *Clocks) Find(id uint64) (*Clock, error) {
	if id < clock.BuiltIn {
		return s.all[id], nil
	}
	i, found := slices.BinarySearchFunc(s.children, id, func(t *clock.State, id uint64) int { return cmp.Compare(t.ID, id) })
	switch {
	case found:
		return s.all[clock.BuiltIn+i], nil
	case id >= s.nextID && !s.world.Life.Wiped:
		return nil, fmt.Errorf("there is no clock %d in this world; use Scaled, Unscaled, Wall, or the ID of a clock that NewClock made in it", id)
	}
	stopped := s.standIn(id)
	stopped.Time.Stop()
	return stopped, nil
}

// standIn returns a child clock that is not in the world.
func (s *Clocks) standIn(id uint64) *Clock {
	c := &Clock{Time: clock.New(id, s.Stepper), Record: Record{World: s.world, Ended: true, Spawned: true}}
	c.deadline.Value.driver = c
	return c
}

// FollowOn makes the IDs of new clocks follow those of a wiped world, so that none is used twice.
func (s *Clocks) FollowOn(before *Clocks) {
	s.nextID = max(s.nextID, before.nextID)
	s.ECS = before.ECS
}

// Advance begins a frame in which these times pass on the built-in clocks, before their own scale.
func (s *Clocks) Advance(spans [clock.BuiltIn]ticks.Exact) {
	if s.anyStopped {
		s.anyStopped = false
		s.all = slices.DeleteFunc(s.all, func(c *Clock) bool {
			if c.Time.Stopped {
				c.leaveWorld()
			}
			return c.Time.Stopped
		})
		s.children = slices.DeleteFunc(s.children, func(t *clock.State) bool { return t.Stopped })
	}
	for p := range clock.Phases {
		s.agenda[p].clear(p)
	}
	for id, c := range s.all[:clock.BuiltIn] {
		c.Time.Advance(spans[id], c.PausedItself())
		c.planFrame()
	}
	for i := clock.FollowAll(s.children, 0); i < len(s.children); i = clock.FollowAll(s.children, i+1) {
		s.all[clock.BuiltIn+i].planFrame()
	}
}

// BuiltIn returns the state of Scaled, Unscaled or Wall.
func (s *Clocks) BuiltIn(id int) *clock.State { return s.all[id].Time }

// Place checks where a component is to run, and returns its clock.
func Place[C ~uint64, P ~uint8](w *World, id C, p P, owner donburi.Entity) (*Clock, error) {
	c, err := w.Clocks.Find(uint64(id))
	return c, cmp.Or(err, clock.CheckPhase(clock.Phase(p), uint64(id)), w.CheckEntity(owner))
}
