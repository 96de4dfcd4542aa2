package lifecycle

import (
	"cmp"
	"errors"
	"slices"
	"time"
	"unsafe"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Archive is one save of a World, or one load. The types whose names begin with Saved are a format that every
// later release must read; their fields go by name.
//
// A load changes nothing until Commit, which cannot fail. So all that a save says is either checked before
// that, or made harmless there.
type Archive struct {
	World *World // nil in a game that does not use toki
	Codec *document.Codec
	Kinds []ArchivedKind
	// Program is the listeners that have no owner. They are not state.
	Program []ProgramListener
	// Dated says that a save has times on Wall, and so needs the date.
	Dated bool

	turns   map[*Record]int // of the deadlines
	leaving map[*Record]int

	wall      clock.SavedWall
	away      time.Duration // since the save
	clocks    []loadedClock
	forgotten map[ClockRef]*Clock
	loaded    []*loadedRecord
}

// ProgramListener is a listener that each run of the game adds for itself.
type ProgramListener struct {
	*Record
	Kind  ArchivedKind
	Value unsafe.Pointer
	Label string         // what it hears
	To    donburi.Entity // where a load puts it
}

// SavedWorld is what a World has besides its clocks and records.
type SavedWorld struct {
	Frame      uint32
	Ran, Usual uint8 // the phases that have run in this frame, and in the one before, as bits
	FixedRate  int
	NextClock  uint64
	LastSerial uint64
	Events     []SavedEvent
	Despawns   []donburi.Entity
	// Whether donburi has been asked to deliver Events, and what the game published by hand has been, in this frame.
	Flagged, Polled bool
}

// SavedEvent is an Event.
type SavedEvent Event

// NewArchive begins a save or a load of game, which must be between calls.
func NewArchive(game donburi.World, codec *document.Codec) (*Archive, error) {
	w, err := idle(game)
	if w != nil && w.Interrupted() {
		err = errInterrupted
	}
	a := &Archive{World: w, Codec: codec, forgotten: map[ClockRef]*Clock{}}
	a.convertCounters()
	return a, err
}

// Save returns the world's own state. It must come before any record is written.
func (a *Archive) Save() (SavedWorld, error) {
	w := a.World
	a.turns, a.leaving = map[*Record]int{}, map[*Record]int{}
	between, postponed := w.Calls.Waiting()
	for i, job := range between {
		r, ok := job.(*release)
		a.leaving[(*Record)(r)], postponed = i+1, postponed || !ok
	}
	if postponed {
		return SavedWorld{}, errors.New("a chain of callbacks has been put off to the next frame; save after it has ended")
	}
	due := slices.DeleteFunc(w.listRecords(nil), func(r *Record) bool { return !r.deadline.Queued() })
	slices.SortFunc(due, func(a, b *Record) int { return cmp.Compare(a.Sequence(), b.Sequence()) })
	for i, r := range due {
		a.turns[r] = i + 1
	}
	saved := SavedWorld{
		Frame: w.Run.Frame, FixedRate: int(w.Clocks.Stepper.Grid), NextClock: w.Clocks.nextID, LastSerial: w.serial,
		Despawns: append([]donburi.Entity(nil), w.Waiting.Despawns.Items()...),
	}
	saved.Ran, saved.Usual = w.rewinder().Phases()
	for _, e := range w.Waiting.Events.Items() {
		saved.Events = append(saved.Events, SavedEvent(e))
	}
	return saved, w.rewinder().Uncopyable()
}

// Check returns an error if a loaded world's own state cannot be right.
func (a *Archive) Check(saved *SavedWorld) error {
	const farTooMany = 1 << 62
	last := a.clocks[len(a.clocks)-1].ID
	if saved.FixedRate < 1 || saved.FixedRate > int(time.Second) || saved.NextClock <= last || max(saved.NextClock, saved.LastSerial) > farTooMany {
		return errors.New("its fixed rate, or its count of clocks or components, cannot be right")
	}
	return nil
}

// Commit makes the World the saved one. It calls writeBack, which must do that for the donburi world, and returns the
// new entity of the World's own. Only the deferred calls of coroutines are run.
func (a *Archive) Commit(saved *SavedWorld, writeBack func() (root donburi.Entity)) {
	w := a.World
	if w == nil {
		writeBack()
		return
	}
	var finish func()
	w.Calls.Silently(func() { finish = w.rewinder().BeginRestore() })
	w.Calls.Silently(func() {
		a.clear()
		w.root = writeBack()
		a.loadWorld(saved)
		a.loadClocks(saved)
		a.placeRecords()
		for _, k := range a.Kinds {
			k.resume()
		}
		a.orderDeadlines()
	})
	finish()
}

// clear ends all but the program's listeners and the clocks that the save has too.
func (a *Archive) clear() {
	w := a.World
	for _, s := range w.sets {
		s.stopPending()
	}
	stays := map[*Record]bool{}
	for _, l := range a.Program {
		stays[l.Record] = true
	}
	for _, c := range a.clocks {
		stays[&c.clock.Record] = true
	}
	all := w.listRecords(nil)
	for _, r := range all {
		if c, isClock := r.Driver().(*Clock); !isClock {
			r.site.column.Forget(r.Entity, r.site.index)
		} else if stays[r] { // it must not end with a parent that does
			c.leaveClock()
			c.leaveOwner()
			c.Ended = true
		}
	}
	w.evict(slices.DeleteFunc(all, func(r *Record) bool { return stays[r] }))
	for _, c := range w.columns.all {
		c.onGames = 0
	}
	w.Calls.DropJobs()
}

func (a *Archive) loadWorld(saved *SavedWorld) {
	w := a.World
	w.Life.Down, w.owners, w.Waiting = false, nil, Waiting{}
	w.Run.Frame, w.serial = saved.Frame, saved.LastSerial
	w.rewinder().SetPhases(saved.Ran, saved.Usual)
	for _, e := range saved.Events {
		w.Waiting.Events.Add(Event(e))
	}
	for _, e := range saved.Despawns {
		if w.CheckEntity(e) == nil {
			w.Waiting.Despawns.Add(e)
			if w.Game.Valid(e) {
				w.owner(e).gone = e
			}
		}
	}
	w.findColumns()
	for _, c := range w.columns.all {
		c.Locate()
	}
}

// orderDeadlines gives the deadlines that the kinds have set their saved times and turns.
func (a *Archive) orderDeadlines() {
	slices.SortStableFunc(a.loaded, func(a, b *loadedRecord) int { return cmp.Compare(a.Deadline.Turn, b.Deadline.Turn) })
	for _, l := range a.loaded {
		if r, d := l.record, l.Deadline; d.Turn > 0 && r.deadline.Queued() {
			at, queue := ticks.Shift(d.In, l.now), &r.Clock.queues[r.Phase]
			if hold := slices.Index(holdNames[:], d.Waits); hold >= 0 {
				queue.SetHeld(&r.deadline, at, r.World.Clocks.nextSequence(), schedule.Hold(hold))
			} else {
				r.ScheduleAfter(at, 0)
			}
		}
	}
	for _, c := range a.World.Clocks.all {
		for p := range clock.Phases {
			c.replan(p)
		}
	}
}

var holdNames = [...]string{schedule.NextRun: "for the next run", schedule.NextFrame: "for the next frame"}
