package rewind

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// The first check of donburi must not run beside the game's goroutines. Take returns its error.
func init() { _ = storage.CheckPrivate() }

// Checkpoint is a world as it once was. Get one from [Take], and do not copy it.
type Checkpoint struct {
	world  donburi.World
	image  *storage.Image  // the entities
	toki   lifecycle.Image // the clocks, timers and the rest
	values memory.Snapshot // the components, and all that they lead to

	complete bool // false only if a save panicked
	sum      uint64
	summed   bool
}

// action is what is asked of a checkpoint, in the words of an error.
type action string

const (
	taking    action = "take"
	restoring action = "restore"
)

// Take saves a world. It changes nothing in it.
//
// It fails while a coroutine lives, since a goroutine cannot be copied. It also fails inside one of toki's
// systems or callbacks, after Shutdown, and between a panic in a callback and the next frame.
func Take(w donburi.World) (*Checkpoint, error) {
	image, err := storage.NewImage(w)
	if err != nil {
		return nil, err
	}
	cp := &Checkpoint{world: w, image: image}
	err = cp.Retake()
	if err != nil {
		return nil, err
	}
	return cp, nil
}

// Retake saves the world as it is now, in place of what the checkpoint held and in the same memory.
// After an error the checkpoint still holds what it did.
func (cp *Checkpoint) Retake() error {
	err := cp.check(taking)
	if err != nil {
		return err
	}
	cp.complete = false
	cp.summed = false
	cp.save()
	cp.complete = true
	return nil
}

// Restore puts the world back as it was. It can be called any number of times, and in any order with
// other checkpoints of the world. It first unwinds the coroutines that were started since, and their deferred
// calls are the only code of the game's that it runs.
//
// It fails inside one of toki's systems or callbacks, and if the checkpoint is from before a Shutdown, before
// toki's first use in the world, or before Persist. After an error the world is unchanged.
func (cp *Checkpoint) Restore() error {
	err := cp.check(restoring)
	if err != nil {
		return err
	}
	cp.restore()
	return nil
}

// Sum returns a number that is equal for equal states, in any process and on any platform, and almost
// surely differs otherwise. It is of the world as it was saved, whatever has happened since.
//
// It counts the entities, the ids to come, query order, the values of components, queued events, the
// number of subscribers, and toki's clocks and the progress of all that is on them. Addresses, the order
// of maps and times on Wall do not count. A pointer that is not followed, a function or a channel counts only
// as nil or not, except that an *Entry or a *Clock counts as its id. A component type counts as its name,
// so give tags names.
func (cp *Checkpoint) Sum() uint64 {
	if !cp.complete {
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

// check returns the error of an action that is refused, or nil.
func (cp *Checkpoint) check(a action) error {
	err := cp.refusal(a)
	if err != nil {
		return fmt.Errorf("toki: cannot %s a checkpoint: %w", a, err)
	}
	return nil
}

var errEmpty = errors.New("it holds no world; get one from rewind.Take")

// The five methods below list the parts of a checkpoint. A new part gets a line in each.

// refusal returns the reason, if there is one, why the action could not be done exactly.
// It changes nothing, and nothing after it may fail.
func (cp *Checkpoint) refusal(a action) error {
	if cp.image == nil || a == restoring && !cp.complete {
		return errEmpty
	}
	if a == restoring {
		return cmp.Or(cp.toki.RestoreRefusal(cp.world), cp.image.Ready())
	}
	return cmp.Or(lifecycle.SaveRefusal(cp.world), cp.image.Ready())
}

// save adds every part's roots between Begin and End, which copies them.
func (cp *Checkpoint) save() {
	s := settingsOf(cp.world)
	lifecycle.UseRules(cp.world, &s.rules)
	cp.values.Begin(&s.rules)
	cp.image.Save(&cp.values, s.excluded)
	cp.toki.Save(cp.world, &cp.values)
	cp.values.End()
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
