package systems

import (
	"hash/maphash"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/motion"
)

// takeVariable makes t the one mover of a track's variable, which the last leaves at its value for now.
func (t *tweenDriver) takeVariable(track motion.Track) {
	old := t.all().holders.put(holderOf(t, track))
	if old.tween != nil && old.tween != t {
		old.tween.State.GiveUp(old.track, t.Now())
		old.tween.relist()
	}
}

func (t *tweenDriver) releaseVariable(track motion.Track) { t.all().holders.remove(holderOf(t, track)) }

// takeVariables is for a tween that comes back in the middle of its steps.
func (t *tweenDriver) takeVariables() {
	for _, track := range t.State.Held() {
		t.takeVariable(track)
	}
}

func (t *tweenDriver) releaseVariables() {
	for _, track := range t.State.Held() {
		t.releaseVariable(track)
	}
}

// tweenVariable is a variable that one tween at a time moves, among those of a clock and phase. Tweens
// of different ones have no common order in which one could take over from another.
type tweenVariable struct {
	variable motion.Variable
	clock    *lifecycle.Clock
	phase    clock.Phase
}

// tweenHolder is the tween that is moving a variable.
type tweenHolder struct {
	tween *tweenDriver
	track motion.Track
	hash  uint32 // of its tweenVariable
}

var holderSeed = maphash.MakeSeed()

func holderOf(t *tweenDriver, track motion.Track) tweenHolder {
	h := tweenHolder{tween: t, track: track}
	h.hash = uint32(maphash.Comparable(holderSeed, h.variable()))
	return h
}

func (h tweenHolder) variable() tweenVariable {
	return tweenVariable{h.tween.State.Variable(h.track), h.tween.Clock, h.tween.Phase}
}

// tweenHolders is a hash table with linear probing. Unlike a map it need not store its keys, so it is
// a third of the size, and a checkpoint copies it in one piece.
type tweenHolders struct {
	places []tweenHolder // a power of two of them
	count  int
}

// find returns the place that has the holder of h's variable, or else the free one where it belongs.
func (hs *tweenHolders) find(h tweenHolder) int {
	mask := len(hs.places) - 1
	for i := int(h.hash) & mask; ; i = (i + 1) & mask {
		there := hs.places[i]
		if there.tween == nil || there.hash == h.hash && there.variable() == h.variable() {
			return i
		}
	}
}

// put returns the holder that h replaces, or the zero one.
func (hs *tweenHolders) put(h tweenHolder) (old tweenHolder) {
	if hs.count >= len(hs.places)/5*4 {
		hs.grow()
	}
	i := hs.find(h)
	old = hs.places[i]
	hs.places[i] = h
	if old.tween == nil {
		hs.count++
	}
	return old
}

func (hs *tweenHolders) grow() {
	old := hs.places
	hs.places = make([]tweenHolder, max(2*len(old), 16))
	for _, h := range old {
		if h.tween != nil {
			hs.places[hs.find(h)] = h
		}
	}
}

// remove takes h out, if it is there. Those behind it move up, so that no search stops short of them.
func (hs *tweenHolders) remove(h tweenHolder) {
	gap, mask := hs.find(h), len(hs.places)-1
	if hs.places[gap] != h {
		return
	}
	for i := (gap + 1) & mask; hs.places[i].tween != nil; i = (i + 1) & mask {
		home := int(hs.places[i].hash) & mask
		if (i-home)&mask >= (i-gap)&mask {
			hs.places[gap] = hs.places[i]
			gap = i
		}
	}
	hs.places[gap] = tweenHolder{}
	hs.count--
}
