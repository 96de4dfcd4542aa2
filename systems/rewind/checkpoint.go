package rewind

import (
	"cmp"
	"errors"
	"fmt"
	"weak"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// The first check of donburi must not run beside the game's goroutines. Take returns its error.
func init() { _ = storage.CheckPrivate() }

// Checkpoint is a world as it once was. Get one from [Take], and do not copy it.
type Checkpoint struct {
	world    donburi.World
	workshop *workshop
	*contents
}

// contents is what a checkpoint holds.
type contents struct {
	image  *storage.Image  // the entities
	toki   lifecycle.Image // the clocks, timers and the rest
	values memory.Snapshot // the components, and all that they lead to

	sum    uint64
	summed bool
}

// workshop is what the checkpoints of one world have in common. A save may be refused half way through, so it is
// made in the spare contents, which are then exchanged with the checkpoint's.
type workshop struct {
	spare  *contents
	recent weak.Pointer[storage.Image] // the last that was saved
}

// action is what is asked of a checkpoint, in the words of an error.
type action string

const (
	taking    action = "take"
	restoring action = "restore"
)

// Take saves a world. It changes nothing in it.
//
// It fails while a coroutine lives, since a goroutine cannot be copied, and if a component leads to something
// that another goroutine may be using: see [Share]. It also fails inside one of toki's systems or callbacks, after
// Shutdown, and between a panic in a callback and the next frame.
func Take(w donburi.World) (*Checkpoint, error) {
	if err := cmp.Or(storage.CheckPrivate(), storage.CheckWorld(w)); err != nil {
		return nil, err
	}
	s := settingsOf(w)
	cp := &Checkpoint{world: w, workshop: s.workshop.Value()}
	if cp.workshop == nil {
		cp.workshop = new(workshop)
		s.workshop = weak.Make(cp.workshop)
	}
	if err := cp.Retake(); err != nil {
		return nil, err
	}
	return cp, nil
}

// Retake saves the world as it is now, in place of what the checkpoint held, and reuses memory.
// After an error the checkpoint still holds what it did.
func (cp *Checkpoint) Retake() error {
	if cp.world == nil {
		return refused(taking, errEmpty)
	}
	shop := cp.workshop
	if shop.spare == nil {
		shop.spare = &contents{image: storage.NewImage(cp.world)}
	}
	err := cmp.Or(lifecycle.SaveRefusal(cp.world), shop.spare.image.Ready())
	if err == nil {
		err = shop.spare.save(cp.world, shop.recent.Value())
	}
	if err == nil {
		cp.contents, shop.spare = shop.spare, cp.contents
		shop.recent = weak.Make(cp.image)
	}
	if shop.spare != nil {
		shop.spare.toki.Discard()
	}
	return refused(taking, err)
}

// Restore puts the world back as it was. It can be called any number of times, and in any order with
// other checkpoints of the world. It first unwinds the coroutines that were started since, and their deferred
// calls are the only code of the game's that it runs.
//
// It fails inside one of toki's systems or callbacks, and if the checkpoint is from before a Shutdown, before
// toki's first use in the world, or before Persist. After an error the world is unchanged.
func (cp *Checkpoint) Restore() error {
	err := cp.checkRestore()
	if err != nil {
		return err
	}
	cp.restore()
	return nil
}

// Sum returns a number that is equal for equal states, in any process and on any platform, and almost
// surely differs otherwise. It is of the world as it was saved, whatever has happened since.
//
// It counts the entities, the ids to come, query order, the values of components, queued events,
// and toki's clocks and the progress of all that is on them. Addresses, the order
// of maps and times on Wall do not count. A shared pointer, a function or a channel counts only
// as nil or not, except that an *Entry or a *Clock counts as its id. A component type counts as its name,
// so give tags names.
func (cp *Checkpoint) Sum() uint64 {
	if cp.contents == nil {
		panic(fmt.Errorf("toki: cannot sum a checkpoint: %w", errEmpty))
	}
	if !cp.summed {
		h := cp.values.Hash()
		cp.addTo(h)
		cp.sum = h.Finish()
		cp.summed = true
	}
	return cp.sum
}

// refused words the error of an action, if there is one.
func refused(a action, err error) error {
	if err != nil {
		return fmt.Errorf("toki: cannot %s a checkpoint: %w", a, err)
	}
	return nil
}

var errEmpty = errors.New("it holds no world; get one from rewind.Take")

// checkRestore returns the reason, if there is one, why the checkpoint could not be restored exactly.
// It changes nothing, and nothing after it may fail.
func (cp *Checkpoint) checkRestore() error {
	if cp.contents == nil {
		return refused(restoring, errEmpty)
	}
	return refused(restoring, cmp.Or(cp.toki.RestoreRefusal(cp.world), cp.image.Ready()))
}

// save adds every part's roots between Begin and End, which copies them.
func (c *contents) save(w donburi.World, recent *storage.Image) error {
	s := settingsOf(w)
	c.summed, c.values.Strict = false, nil
	lifecycle.UseRules(w, &s.rules)
	c.values.Begin(&s.rules)
	c.image.Save(&c.values, &s.selection, recent)
	c.toki.Save(w, &c.values)
	return c.values.End()
}

// restore writes back the entities, and then every root that save added.
func (cp *Checkpoint) restore() {
	cp.toki.Restore(func() {
		cp.image.Restore()
		cp.values.Restore()
	})
}

// addTo adds every part to a sum. A group of roots counts only if it is added here.
func (cp *Checkpoint) addTo(h *memory.Hash) {
	cp.image.Sum(h)
	cp.toki.Sum(h)
}

// compare returns the first difference from another checkpoint of the same world, or nil.
func (cp *Checkpoint) compare(other *Checkpoint) *storage.Mismatch {
	if cp.Sum() == other.Sum() {
		return cp.image.CompareEntities(other.image)
	}
	values := memory.Compare(&cp.values, &other.values)
	for _, compare := range []func() *storage.Mismatch{ // causes before their effects
		func() *storage.Mismatch { return cp.toki.CompareClocks(&other.toki, values) },
		func() *storage.Mismatch { return cp.image.CompareEntities(other.image) },
		func() *storage.Mismatch { return cp.image.CompareValues(other.image, values) },
		func() *storage.Mismatch { return cp.toki.CompareRecords(&other.toki, values) },
	} {
		found := compare()
		if found != nil {
			return found
		}
	}
	return &storage.Mismatch{What: "the sum", First: fmt.Sprintf("%016x", cp.Sum()), Second: fmt.Sprintf("%016x", other.Sum())}
}
