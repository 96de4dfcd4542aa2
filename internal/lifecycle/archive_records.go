package lifecycle

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Saver says how a kind's state S is saved as a D, whose times count from now.
type Saver[T, S, D any] struct {
	Name string
	// Save is given no item for a draft.
	Save func(s *S, it *Item[T, S], now time.Duration) (D, error)
	// Load checks a saved state, and changes nothing. running is false for a draft, and for an item that has ended.
	Load func(d *D, running bool, now time.Duration) (S, error)
	// Resume is called by Commit with all the items, which are bound by then, oldest first. It makes the kind's
	// own lists anew, and sets a deadline for each item that needs one. That then gets its saved time and turn.
	Resume func(all []Loaded[T, S, D])

	// New is optional, and stands in for the Set's way to make a driver.
	New func(d *D) (Driver, *Item[T, S], error)
	// Label is optional. A spawned item with no owner is then the program's, and this says what it hears.
	Label func(*Item[T, S]) string
}

// Loaded is an item, with what was saved of it.
type Loaded[T, S, D any] struct {
	*Item[T, S]
	Saved    *D
	Deadline *SavedDeadline
	Then     time.Duration // the time on its clock that the save stands for
}

// SavedRecord is a Record.
type SavedRecord struct {
	Serial        uint64
	Entity, Owner donburi.Entity
	Field         string // where its value was in its entity, if that has been removed or replaced since the last frame
	Clock         ClockRef
	Phase         clock.Phase
	Deadline      SavedDeadline
	Leaving       int // from 1, its turn among those whose entities are about to be removed

	Spawned, Ended, CutShort, Overwritten bool
	Edited                                bool // the next pickup is to take up a change of its settings
}

// SavedDeadline is a deadline, or none if it is zero.
type SavedDeadline struct {
	Turn  int // from 1; of two at one time, the lower runs first
	In    time.Duration
	Waits string
}

// SavedItem is an Item.
type SavedItem[T, D any] struct {
	Value  *T
	Record SavedRecord
	State  D
}

// SavedHolder is a Holder.
type SavedHolder[T, D any] struct {
	Of    *SavedItem[T, D]
	Draft *SavedDraft[D]
}

// SavedDraft is a Draft.
type SavedDraft[D any] struct {
	Clock ClockRef
	State D
}

// ArchivedKind is one kind of component in an Archive.
type ArchivedKind interface {
	// Name never changes.
	Name() string
	// Types returns its component type, and the tag of its spawned entities, which may be nil.
	Types() (donburi.IComponentType, storage.Tag)
	// List returns a list for the items that are on entities. With fill, it has those of the world.
	List(fill bool) (document.Root, error)
	// Take makes the items of that list, once it has been read and finished.
	Take() error
	resume()
}

type loadedRecord struct {
	SavedRecord
	record *Record
	value  unsafe.Pointer
	set    uint8
	now    time.Duration
}

type archivedKind[T, S, D any] struct {
	Saver[T, S, D]
	*Archive
	set  *Set[T, S]
	list []*SavedItem[T, D]

	savedItems  map[*Item[T, S]]*SavedItem[T, D]
	savedDrafts map[*Draft[S]]*SavedDraft[D]
	items       map[*SavedItem[T, D]]*Item[T, S]
	drafts      map[*SavedDraft[D]]*Draft[S]
	loadedItems []Loaded[T, S, D]
}

// AddKind has an archive save and load the values of a set.
func AddKind[T, S, D any](a *Archive, set *Set[T, S], saver Saver[T, S, D]) {
	k := &archivedKind[T, S, D]{Saver: saver, Archive: a, set: set}
	a.Kinds = append(a.Kinds, k)
	set.Items(func(it *Item[T, S]) {
		if k.isProgram(it) {
			a.Program = append(a.Program, ProgramListener{Record: &it.Record, Kind: k, Value: unsafe.Pointer(it.Data), Label: saver.Label(it)})
		}
	})
	document.Convert(a.Codec, func(h *Holder[T, S]) (saved SavedHolder[T, D], err error) {
		if h.item != nil && !k.isProgram(h.item) {
			saved.Of, err = once(&k.savedItems, h.item, k.saveItem)
		}
		if err == nil {
			saved.Draft, err = once(&k.savedDrafts, h.draft, k.saveDraft)
		}
		return saved, err
	}, func(saved *SavedHolder[T, D]) (h Holder[T, S], err error) {
		if h.item, err = once(&k.items, saved.Of, k.loadItem); err == nil {
			h.draft, err = once(&k.drafts, saved.Draft, k.loadDraft)
		}
		return h, err
	})
}

// once returns what convert makes of a pointer, the same each time, and nil for nil.
func once[From, To any](made *map[*From]*To, from *From, convert func(*From) (*To, error)) (*To, error) {
	if to := (*made)[from]; to != nil || from == nil {
		return to, nil
	}
	to, err := convert(from)
	if *made == nil {
		*made = map[*From]*To{}
	}
	if err == nil {
		(*made)[from] = to
	}
	return to, err
}

func (k *archivedKind[T, S, D]) isProgram(it *Item[T, S]) bool {
	return k.Label != nil && it.World == k.World && it.Spawned && !it.Ended && it.Owner == donburi.Null && k.set.InPlace(it)
}

func (k *archivedKind[T, S, D]) Name() string { return k.Saver.Name }

func (k *archivedKind[T, S, D]) Types() (donburi.IComponentType, storage.Tag) {
	return k.set.Component, k.set.Tag
}

func (k *archivedKind[T, S, D]) List(fill bool) (root document.Root, err error) {
	k.set.Items(func(it *Item[T, S]) {
		if fill && !k.isProgram(it) {
			saved, itemErr := once(&k.savedItems, it, k.saveItem)
			k.list, err = append(k.list, saved), cmp.Or(err, itemErr)
		}
	})
	return document.Root{Component: k.Name(), Type: reflect.TypeOf(k.list), At: unsafe.Pointer(&k.list)}, err
}

func (k *archivedKind[T, S, D]) saveItem(it *Item[T, S]) (_ *SavedItem[T, D], err error) {
	if it.World != k.World {
		return nil, ErrOtherWorld
	}
	r := SavedRecord{
		Serial: it.Serial, Entity: it.Entity, Owner: it.Owner, Phase: it.Phase, Leaving: k.leaving[&it.Record],
		Spawned: it.Spawned, Ended: it.Ended, CutShort: it.cutShort, Overwritten: it.overwritten,
	}
	var now time.Duration
	if it.Clock != nil {
		r.Clock, now, _ = k.Ref(it.Clock.Time) // one from before a Shutdown has ended, and needs none
	}
	if it.Entity != donburi.Null {
		if r.Edited = it.site.column.Edited(it.Entity, it.site.index); it.site.value(it.Entity) != unsafe.Pointer(it.Data) {
			r.Field = it.site.path
		}
	}
	if at, due := it.Scheduled(); due {
		r.Deadline = SavedDeadline{Turn: k.turns[&it.Record], In: ticks.Shift(at, -now)}
		if hold, held := it.deadline.Hold(); held {
			r.Deadline.Waits = holdNames[hold]
		}
	}
	state, err := k.Saver.Save(&it.State, it, now)
	return &SavedItem[T, D]{it.Data, r, state}, err
}

func (k *archivedKind[T, S, D]) saveDraft(d *Draft[S]) (*SavedDraft[D], error) {
	ref, now, err := k.Ref(d.Clock)
	state, stateErr := k.Saver.Save(&d.State, nil, now)
	return &SavedDraft[D]{ref, state}, cmp.Or(err, stateErr)
}

func (k *archivedKind[T, S, D]) loadDraft(saved *SavedDraft[D]) (d *Draft[S], err error) {
	c, now, err := k.Resolve(saved.Clock)
	if d = new(Draft[S]); c != nil {
		d.Clock = c.Time
	}
	if err == nil {
		d.State, err = k.Load(&saved.State, false, now)
	}
	return d, err
}

func (k *archivedKind[T, S, D]) Take() error {
	for _, saved := range k.list {
		if _, err := once(&k.items, saved, k.loadItem); err != nil {
			return err
		}
	}
	return nil
}

func (k *archivedKind[T, S, D]) loadItem(saved *SavedItem[T, D]) (it *Item[T, S], err error) {
	l := &loadedRecord{SavedRecord: saved.Record, set: k.set.index}
	if saved.Value == nil { // it was in something that is ignored
		saved.Value, l.Entity = new(T), donburi.Null
	}
	l.Ended = l.Ended || l.Entity == donburi.Null || l.Clock.ID == "" && k.set.Blank != nil
	c, now, err := k.Resolve(l.Clock)
	if err == nil && c != nil {
		err = clock.CheckPhase(l.Phase, c.Time.ID)
	}
	if err != nil || l.Phase >= clock.Phases || l.Serial > 1<<62 {
		return nil, cmp.Or(err, errors.New("its phase or its number cannot be right"))
	}
	var driver Driver
	if k.New == nil {
		driver, it = k.set.newDriver()
	} else if driver, it, err = k.New(&saved.State); err != nil {
		return nil, err
	}
	it.Record = Record{
		World: k.World, Clock: c, site: k.set.own, Owner: l.Owner, Phase: l.Phase, Serial: l.Serial,
		Spawned: l.Spawned, Ended: true, cutShort: l.CutShort, overwritten: l.Overwritten,
	}
	it.deadline.Value.driver, it.Data = driver, saved.Value
	l.record, l.value, l.now = &it.Record, unsafe.Pointer(it.Data), now
	k.loaded = append(k.loaded, l)
	k.loadedItems = append(k.loadedItems, Loaded[T, S, D]{it, &saved.State, &l.Deadline, now})
	it.State, err = k.Load(&saved.State, !l.Ended, now)
	return it, err
}

func (k *archivedKind[T, S, D]) resume() {
	slices.SortStableFunc(k.loadedItems, func(a, b Loaded[T, S, D]) int { return cmp.Compare(a.Serial, b.Serial) })
	k.Resume(k.loadedItems)
}

// placeRecords puts the records on their entities, and binds those that run.
func (a *Archive) placeRecords() {
	w := a.World
	for _, l := range a.Program {
		l.Entity, l.releasing, w.serial = l.To, false, max(w.serial, l.Serial)
		l.site.column.Expect(l.Entity, l.site.index, l.Value, l.Record)
		storage.DisownEntry(w.Game, l.Entity)
		if l.Ended { // with its clock
			l.Release()
		}
	}
	for _, l := range a.loaded {
		r := l.record
		w.serial = max(w.serial, r.Serial)
		r.rest()
		if at := a.siteOf(l); at != nil {
			r.site, r.Entity, r.Spawned = at, l.Entity, at.column.IsSpawned(l.Entity)
			at.column.Expect(r.Entity, at.index, l.value, r)
			if l.Edited {
				at.column.ExpectEdit(r.Entity, at.index)
			}
			if r.Spawned {
				storage.DisownEntry(w.Game, r.Entity)
			} else {
				at.column.onGames++
			}
		}
	}
	slices.SortStableFunc(a.loaded, func(a, b *loadedRecord) int { return cmp.Compare(a.Leaving, b.Leaving) })
	for _, l := range a.loaded {
		if l.Leaving > 0 {
			l.record.Release()
		}
	}
	for _, l := range a.loaded {
		if r := l.record; l.Ended || r.Entity == donburi.Null || w.CheckEntity(l.Owner) != nil || !r.Bind(l.Owner, r.Clock, l.Phase) {
			r.Driver().Ending(false)
			r.Release()
		}
	}
}

// siteOf returns the free site that a record was saved at, or nil.
func (a *Archive) siteOf(l *loadedRecord) *site {
	if w := a.World; w.CheckEntity(l.Entity) != nil || !w.Game.Valid(l.Entity) {
		return nil
	}
	for _, c := range a.World.columns.all {
		for i := range c.sites {
			if at := &c.sites[i]; at.set == l.set && at.record(l.Entity) == nil && (at.path == l.Field || at.value(l.Entity) == l.value) {
				return at
			}
		}
	}
	return nil
}
