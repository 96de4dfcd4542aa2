package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Two peers must agree whatever their Wall clocks show, and whatever one of them has only read. So less
// is summed than is saved: nothing derived, no part, and of what is on Wall only that it is there.

// worldFacts is what counts of the World itself.
type worldFacts struct {
	Frame       uint32
	FixedRate   ticks.Grid
	NextClockID uint64
	LastSerial  uint64
}

// recordFacts is what counts of a Record.
type recordFacts struct {
	Serial   uint64
	Entity   donburi.Entity
	Field    string
	Owner    donburi.Entity
	Clock    uint64
	Phase    clock.Phase
	Ended    bool
	Deadline time.Duration // or -ticks.Never
}

func (im *Image) savedWorld() *World { return memory.SavedPart(&im.others, 0, im.world) }

func (im *Image) savedRecord(i int) *Record {
	return memory.SavedPart(&im.drivers, i, im.records[i])
}

func (im *Image) facts() worldFacts {
	w := im.savedWorld()
	return worldFacts{w.Run.Frame, memory.SavedPart(&im.others, 1, w.Clocks.Stepper).Grid, w.Clocks.nextID, w.serial}
}

func (r *Record) onWall() bool { return r.Clock != nil && r.Clock.Time.ID == clock.Wall }

func (r *Record) facts() recordFacts {
	f := recordFacts{Serial: r.Serial, Entity: r.Entity, Owner: r.Owner, Phase: r.Phase, Ended: r.Ended, Deadline: -ticks.Never}
	if r.site != nil {
		f.Field = r.site.path
	}
	if r.Clock != nil {
		f.Clock = r.Clock.Time.ID
	}
	if at, ok := r.Scheduled(); ok && !r.onWall() {
		f.Deadline = at
	}
	return f
}

// Sum adds the image to h, which must be a hash of the snapshot that it was saved with.
func (im *Image) Sum(h *memory.Hash) {
	if im.world == nil {
		return
	}
	world := im.facts()
	memory.Sum(h, &world)
	memory.Sum(h, &im.savedWorld().Waiting)
	h.Group(&im.times.Group)
	facts := new(recordFacts)
	for i := range im.records {
		r := im.savedRecord(i)
		*facts = r.facts()

		memory.Sum(h, facts)
		if r.site != nil && !r.onWall() {
			im.world.sets[r.site.set].sumState(h, r)
		}
	}
	for _, d := range im.deadlines() {
		h.Word(uint64(d.record))
	}
}

type savedDeadline struct {
	at       time.Duration
	sequence uint64
	record   int // its index
}

// deadlines returns the deadlines in the order that they would run on one clock. That order counts, and
// not their sequence numbers, some of which have gone to timers on Wall.
func (im *Image) deadlines() []savedDeadline {
	im.sorted = im.sorted[:0]
	for i := range im.records {
		r := im.savedRecord(i)
		if at, ok := r.Scheduled(); ok && !r.onWall() {
			im.sorted = append(im.sorted, savedDeadline{at, r.Sequence(), i})
		}
	}
	slices.SortFunc(im.sorted, func(a, b savedDeadline) int {
		if a.at != b.at {
			return cmp.Compare(a.at, b.at)
		}
		return cmp.Compare(a.sequence, b.sequence)
	})
	return im.sorted
}

// CompareClocks returns the first clock that differs from another image of the same World, or nil.
// values must compare the snapshots of im and other, in that order.
func (im *Image) CompareClocks(other *Image, values *memory.Comparer) *storage.Mismatch {
	first, second := im.times.Pointers(), other.times.Pointers()
	for i := range min(len(first), len(second)) {
		found := mismatch(nameOfClock((*clock.State)(first[i]).ID), values.Root(&im.times.Group, &other.times.Group, i))
		if found != nil {
			return found
		}
	}
	if len(first) != len(second) {
		return &storage.Mismatch{What: "the number of clocks", First: fmt.Sprint(len(first) + 1), Second: fmt.Sprint(len(second) + 1)}
	}
	return nil
}

// CompareRecords is CompareClocks for all else.
func (im *Image) CompareRecords(other *Image, values *memory.Comparer) *storage.Mismatch {
	if im.world == nil {
		return nil
	}
	for i := range min(len(im.records), len(other.records)) {
		found := im.compareRecord(other, values, i)
		if found != nil {
			return found
		}
	}
	seconds := other.deadlines()
	for i, first := range im.deadlines() { // there are as many of each, or a record would have differed
		if second := seconds[i]; first.record != second.record {
			return &storage.Mismatch{What: fmt.Sprint("the first that is due at ", first.at), First: im.name(first.record), Second: other.name(second.record)}
		}
	}
	first, second := im.facts(), other.facts()
	return cmp.Or(
		mismatch("toki", memory.Differ(values, &first, &second)),
		mismatch("toki's queue of events", memory.Differ(values, &im.savedWorld().Waiting, &other.savedWorld().Waiting)),
	)
}

func (im *Image) compareRecord(other *Image, values *memory.Comparer, i int) *storage.Mismatch {
	if first, second := im.name(i), other.name(i); first != second {
		return &storage.Mismatch{What: "the next thing that runs", First: first, Second: second}
	}
	first, second := im.savedRecord(i), other.savedRecord(i)
	firstFacts, secondFacts := first.facts(), second.facts()
	d := memory.Differ(values, &firstFacts, &secondFacts)
	if d == nil && first.site != nil && !first.onWall() {
		d = im.world.sets[first.site.set].compareStates(values, first, second)
	}
	if d == nil {
		return nil
	}
	return mismatch(im.name(i), d)
}

func mismatch(what string, d *memory.Difference) *storage.Mismatch {
	if d == nil {
		return nil
	}
	return &storage.Mismatch{What: what + d.Path, First: d.First, Second: d.Second}
}

// name describes a record.
func (im *Image) name(i int) string {
	r := im.savedRecord(i)
	if r.site == nil {
		return nameOfClock(r.Driver().(*Clock).Time.ID)
	}
	return fmt.Sprintf("entity %d's %s", r.Entity.Id(), r.site.path)
}

func nameOfClock(id uint64) string {
	if id < clock.BuiltIn {
		return "the clock " + clock.BuiltInNames[id]
	}
	return fmt.Sprint("the clock ", id)
}
