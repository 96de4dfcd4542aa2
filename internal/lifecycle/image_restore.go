package lifecycle

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Restore puts the World back. It calls writeBack, which must restore the donburi world and the
// snapshot that the image was saved with. Only the deferred calls of coroutines are run.
func (im *Image) Restore(writeBack func()) {
	w := im.world
	if w == nil {
		writeBack()
		return
	}
	var finish func()
	w.Calls.Silently(func() { finish = im.rewinder.BeginRestore() })
	w.Calls.Silently(im.endNewcomers)
	for _, saved := range slices.Backward(im.resting) {
		saved.restore()
	}
	writeBack()
	finish()
}

// endNewcomers ends all that the image lacks, so that its handles are done. What that does to queues,
// owners and parts is about to be written over. It also wakes the records that are about to come back.
func (im *Image) endNewcomers() {
	w := im.world
	for _, s := range w.sets {
		s.stopPending()
	}
	im.present = w.listRecords(im.present)
	for _, r := range im.records {
		r.BeforeChange()
		r.listed = true // until it is written over
	}
	newcomers := slices.DeleteFunc(im.present, func(r *Record) bool { return r.listed })
	defer clear(im.present)

	w.evict(newcomers)
}

// evict ends records without a word to the game, and has them leave the world.
func (w *World) evict(records []*Record) {
	w.endTogether(records, donburi.Null)
	for _, r := range records {
		r.farewell = false
		r.releasing = false
		r.leaveOwner()
		r.Entity = donburi.Null
		r.rest()
		if c, ok := r.Driver().(*Clock); ok {
			c.leaveWorld()
		}
	}
}
