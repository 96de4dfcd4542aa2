package lifecycle

import (
	"errors"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// Image is a World as it once was. The values are in a [memory.Snapshot] that the caller keeps beside it,
// with the donburi world's.
//
// It holds the World, its columns and parts, its clocks, and the driver of each record that is on an entity.
// Each is copied whole, so a new field needs no code here. Derived fields are copied too: that takes less
// time than building the queues again. Only two things need a tag from package memory: a pointer
// to anything else that changes, and a field that must not go back.
type Image struct {
	world     *World
	rewinder  Rewinder
	store     any
	shutdowns int
	number    uint32 // World.images.saves after its last save; 0 if it is not to be restored

	records []*Record
	drivers memory.Mixed // of those records
	times   memory.Roots[clock.State]
	others  memory.Mixed // the World, its Stepper, and then the rest

	resting []*restingImage // oldest first

	// Transient, and kept for their memory.
	present []*Record
	sorted  []savedDeadline
}

// Rewinder is what the systems add to a checkpoint, beyond being copied. Their part implements it.
type Rewinder interface {
	// Uncopyable returns an error that names something which cannot be copied now, or nil.
	Uncopyable() error
	// Store returns a value that changes with each call of Persist, or nil if nothing is being stored.
	Store() any
	// BeginRestore gets rid of all that is uncopyable. The jobs that it leaves are dropped. The function
	// that it returns is called when the world is back.
	BeginRestore() (finish func())
	// Phases returns those that have run in this frame, and in the one before, as bits. SetPhases is for a load.
	Phases() (ran, usual uint8)
	SetPhases(ran, usual uint8)
}

// noSystems is the Rewinder of a world that has only used events.
type noSystems struct{}

func (noSystems) Uncopyable() error    { return nil }
func (noSystems) Phases() (_, _ uint8) { return 0, 0 }
func (noSystems) SetPhases(_, _ uint8) {}
func (noSystems) Store() any           { return nil }
func (noSystems) BeginRestore() func() { return func() {} }

func (w *World) rewinder() Rewinder {
	for _, part := range w.parts {
		if r, ok := part.(Rewinder); ok {
			return r
		}
	}
	return noSystems{}
}

var (
	errInside       = errors.New("one of toki's systems or callbacks is running; set a flag there, and act on it after the frame")
	errDown         = errors.New("the world is shut down; call systems.Setup, and take a new checkpoint")
	errShutSince    = errors.New("the world has been shut down since it was taken, and that cannot be undone; take a new one after systems.Setup")
	errSetUpSince   = errors.New("it was taken before toki was set up in the world; take it after systems.Setup")
	errPersistSince = errors.New("systems.Persist or Reload has been called since it was taken, and going back would delete the timers that it loaded; take it after Persist")
	errInterrupted  = errors.New("a panic has cut toki's work short; run a frame to finish that first")
)

// SaveRefusal returns the reason, if there is one, why the World of game cannot be saved now.
func SaveRefusal(game donburi.World) error {
	w, err := idle(game)
	if w == nil {
		return err
	}
	if w.Interrupted() {
		return errInterrupted
	}
	return w.rewinder().Uncopyable()
}

// RestoreRefusal returns the reason, if there is one, why the image cannot be restored now.
func (im *Image) RestoreRefusal(game donburi.World) error {
	w, err := idle(game)
	switch {
	case err != nil, w == nil:
		return err
	case im.world == nil, w == im.world && w.rewinder() != im.rewinder:
		return errSetUpSince
	case w != im.world, w.Life.Shutdowns != im.shutdowns:
		return errShutSince
	}
	if store := w.rewinder().Store(); store != nil && store != im.store {
		return errPersistSince
	}
	return nil
}

// idle returns the World of game if it is between calls. It returns neither that nor an error for
// a game that does not use toki.
func idle(game donburi.World) (*World, error) {
	w, everHad := Find(game)
	switch {
	case !everHad:
		return nil, nil
	case w != nil && w.Calls.Inside():
		return nil, errInside
	case w == nil || w.Life.Down:
		return nil, errDown
	}
	return w, nil
}

// UseRules must be called before a save of game begins, with its rules, and adds to them.
func UseRules(game donburi.World, rules *memory.Rules) {
	w, _ := Find(game)
	if w == nil {
		return
	}
	w.images.rules = rules
	for _, s := range w.sets {
		s.addRules(rules)
	}
}

// Save adds the World of game, if it has one, to the save that s has begun.
func (im *Image) Save(game donburi.World, s *memory.Snapshot) {
	w, _ := Find(game)
	if w == nil {
		return
	}
	w.images.enrol(im, w)
	im.rewinder = w.rewinder()
	im.store = im.rewinder.Store()
	im.shutdowns = w.Life.Shutdowns

	im.records = w.listRecords(im.records)

	im.drivers.Open(s)
	for _, r := range im.records {
		im.drivers.Add(r.Driver())
	}
	im.times.Open(s)
	for _, c := range w.Clocks.all {
		if c.Time.ID != clock.Wall {
			im.times.Add(c.Time)
		}
	}
	im.others.Open(s)
	im.others.Add(w)
	im.others.Add(w.Clocks.Stepper)
	for _, part := range w.parts {
		im.others.Add(part)
	}
}

// listRecords returns the records that are on entities, and then the clocks.
// It uses the memory of an old list.
func (w *World) listRecords(old []*Record) []*Record {
	list := old[:0]
	w.eachRecord(func(r *Record) { list = append(list, r) })
	for _, c := range w.Clocks.all {
		list = append(list, &c.Record)
	}
	if len(list) < len(old) {
		clear(old[len(list):])
	}
	return list
}
