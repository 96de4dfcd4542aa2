package tweens

import (
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// takeVariable makes t the one mover of a track's variable, which the last leaves at its value for now.
// For a yoyo, a last one that is itself in a yoyo leaves it at home.
func (t *driver) takeVariable(track motion.Track, yoyo bool) {
	holders, variable := t.all.holders, t.variable(track)
	old := holders[variable]
	holders[variable] = tweenHolder{t, track}
	if old.tween != nil && old.tween != t {
		old.tween.State.GiveUp(old.track, t.Now())
		if yoyo {
			old.tween.State.GoHome(old.track)
		}
		old.tween.relist()
	}
}

func (t *driver) releaseVariable(track motion.Track) {
	if holders, variable := t.all.holders, t.variable(track); holders[variable] == (tweenHolder{t, track}) {
		delete(holders, variable)
	}
}

func (t *driver) variable(track motion.Track) tweenVariable {
	return tweenVariable{t.State.Variable(track), t.Clock, t.Phase}
}

// takeVariables is for a tween that comes back in the middle of its steps.
func (t *driver) takeVariables() {
	for _, track := range t.State.Held() {
		t.takeVariable(track, false)
	}
}

func (t *driver) releaseVariables() {
	for _, track := range t.State.Held() {
		t.releaseVariable(track)
	}
}

// tweenVariable is a variable that one tween at a time moves, among those of a clock and phase. Tweens
// of different ones have no common order in which one could take over from another.
type tweenVariable struct {
	variable motion.Variable `checkpoint:"keep"`
	clock    *lifecycle.Clock
	phase    clock.Phase
}

// tweenHolder is the tween that is moving a variable.
type tweenHolder struct {
	tween *driver
	track motion.Track
}

// tweenSlot has room for one tween.
type tweenSlot struct {
	owner donburi.Entity
	name  string
}

// slot reports false if the tween has none.
func (t *driver) slot() (tweenSlot, bool) {
	if !t.playing || t.notes.slot == "" {
		return tweenSlot{}, false
	}
	return tweenSlot{t.Owner, t.notes.slot}, true
}

// takeSlot stops the tween that was there. That calls the game, so t must be whole by now.
func (t *driver) takeSlot() {
	slot, ok := t.slot()
	if !ok {
		return
	}
	all := t.all
	if all.slots == nil {
		all.slots = map[tweenSlot]*driver{}
	}
	old := all.slots[slot]
	all.slots[slot] = t
	if old == nil || old == t || !old.End(false) {
		return
	}
	old.State.HandOver(motion.Step(t.Data.Step))
	if t.inPickup {
		t.World.Calls.Soon(old.BidFarewell)
	} else {
		t.World.Calls.Do(old.BidFarewell)
	}
}

// settle brings to rest what the tween leaves half done, as it ends or drops its step.
func (t *driver) settle() {
	t.State.EndShakes()
	if d := t.all.Occupant(&t.Item); d != nil && (t.all.Value(&t.Item) == nil || !t.State.Plays(motion.Step(d.Step))) {
		t.State.HandOver(motion.Step(d.Step)) // the game has put that in its place
	}
}

func (t *driver) leaveSlot() {
	if slot, ok := t.slot(); ok && t.all.slots[slot] == t {
		delete(t.all.slots, slot)
	}
}
