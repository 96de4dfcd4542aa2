package systems

import (
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/motion"
	"github.com/yohamta/donburi"
)

// tweenSlot has room for one tween.
type tweenSlot struct {
	owner donburi.Entity
	name  string
}

// slot reports false if the tween has none.
func (t *tweenDriver) slot() (tweenSlot, bool) {
	if !t.playing || t.notes == nil || t.notes.slot == "" {
		return tweenSlot{}, false
	}
	return tweenSlot{t.Owner, t.notes.slot}, true
}

// takeSlot stops the tween that was there. That calls the game, so t must be whole by now.
func (t *tweenDriver) takeSlot() {
	slot, ok := t.slot()
	if !ok {
		return
	}
	all := t.all
	if all.slots == nil {
		all.slots = map[tweenSlot]*tweenDriver{}
	}
	old := all.slots[slot]
	all.slots[slot] = t
	switch {
	case old == nil || old == t:
	case t.inPickup:
		old.EndSoon()
	default:
		old.stop()
	}
}

func (t *tweenDriver) leaveSlot() {
	if slot, ok := t.slot(); ok && t.all.slots[slot] == t {
		delete(t.all.slots, slot)
	}
}

// tweenVariable is a variable that one tween at a time moves, among those of a clock and phase. Tweens
// of different ones have no common order in which one could take over from another.
type tweenVariable struct {
	variable motion.Variable
	clock    *lifecycle.Clock
}

// tweenHolder is the tween that is moving a variable.
type tweenHolder struct {
	tween *tweenDriver
	track motion.Track
}

// takeVariable makes t the one mover of a variable, which the last leaves at its value for now.
func (t *tweenDriver) takeVariable(v motion.Variable, track motion.Track) {
	holders := &t.all.holders[t.Phase]
	if *holders == nil {
		*holders = map[tweenVariable]tweenHolder{}
	}
	key := tweenVariable{v, t.Clock}
	if old := (*holders)[key]; old.tween != nil && old.tween != t {
		old.tween.State.GiveUp(old.track, t.Now())
		old.tween.relist()
	}
	(*holders)[key] = tweenHolder{t, track}
}

func (t *tweenDriver) releaseVariable(v motion.Variable) {
	delete(t.all.holders[t.Phase], tweenVariable{v, t.Clock})
}

// takeVariables is for a tween that comes back in the middle of its steps.
func (t *tweenDriver) takeVariables() {
	for v, track := range t.State.Held() {
		t.takeVariable(v, track)
	}
}

func (t *tweenDriver) releaseVariables() {
	for v := range t.State.Held() {
		if t.all.holders[t.Phase][tweenVariable{v, t.Clock}].tween == t {
			t.releaseVariable(v)
		}
	}
}
