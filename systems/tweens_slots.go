package systems

import "github.com/yohamta/donburi"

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
	all := t.all()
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
	if slot, ok := t.slot(); ok && t.all().slots[slot] == t {
		delete(t.all().slots, slot)
	}
}
