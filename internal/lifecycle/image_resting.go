package lifecycle

import (
	"slices"
	"weak"

	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// A record rests when it has left its world: a helper's timer whose entity was removed, or a clock that
// has stopped and been dropped. Only the game's handle leads to it, so an Image cannot find it. Yet it can change again:
// the game may Restart it, or restore an earlier image. So just before it does, it is copied into the
// images that were saved while it rested.

// images is what a World knows of its images. No restore changes it.
type images struct {
	saves uint32 // how many there have been
	all   []weak.Pointer[Image]
	rules *memory.Rules
	keep  func(*Record) // keepResting; a field, so that a game without checkpoints does not link it
}

// enrol says that im is being saved.
func (s *images) enrol(im *Image, w *World) {
	if im.world != w {
		if len(s.all) == cap(s.all) {
			s.all = slices.DeleteFunc(s.all, func(p weak.Pointer[Image]) bool { return p.Value() == nil })
		}
		s.all = append(s.all, weak.Make(im))
	}
	s.saves++
	s.keep = keepResting
	im.Discard()
	im.world = w
	im.number = s.saves
}

// Discard says that the image will not be restored before it is saved again.
func (im *Image) Discard() {
	im.number = 0
	im.resting = nil
}

// rest says that r has left the world.
func (r *Record) rest() { r.restingSince = r.World.images.saves }

// BeforeChange must be called before a record changes that may be resting.
func (r *Record) BeforeChange() {
	if r.Entity == donburi.Null && r.restingSince != r.World.images.saves {
		r.World.images.keep(r)
	}
}

// restingImage is a record as it rested.
type restingImage struct {
	record *Record
	values memory.Snapshot
	roots  memory.Mixed
}

func keepResting(r *Record) {
	if c, ok := r.Driver().(*Clock); ok && c.inWorld {
		return // a clock has no entity even while it runs
	}
	var saved *restingImage
	for _, p := range r.World.images.all {
		im := p.Value()
		if im == nil || im.number <= r.restingSince {
			continue
		}
		if saved == nil {
			saved = saveResting(r)
		}
		im.resting = append(im.resting, saved)
	}
	r.rest()
}

func saveResting(r *Record) *restingImage {
	saved := &restingImage{record: r}
	saved.values.Begin(r.World.images.rules)
	saved.roots.Open(&saved.values)
	saved.roots.Add(r.Driver())
	if c, ok := r.Driver().(*Clock); ok {
		saved.roots.Add(c.Time)
	} else {
		saved.roots.Add(r.World.sets[r.site.set].valueOf(r))
	}
	_ = saved.values.End() // what cannot be saved is left alone, since nothing may fail here
	return saved
}

func (saved *restingImage) restore() {
	saved.record.BeforeChange()
	saved.values.Restore()
	saved.record.rest()
}
