package systems

import (
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/motion"
)

// takeVariable makes t the one mover of a track's variable, which the last leaves at its value for now.
func (t *tweenDriver) takeVariable(track motion.Track) {
	holders, variable := t.all().holders, t.variable(track)
	old := holders[variable]
	holders[variable] = tweenHolder{t, track}
	if old.tween != nil && old.tween != t {
		old.tween.State.GiveUp(old.track, t.Now())
		old.tween.relist()
	}
}

func (t *tweenDriver) releaseVariable(track motion.Track) {
	if holders, variable := t.all().holders, t.variable(track); holders[variable] == (tweenHolder{t, track}) {
		delete(holders, variable)
	}
}

func (t *tweenDriver) variable(track motion.Track) tweenVariable {
	return tweenVariable{t.State.Variable(track), t.Clock, t.Phase}
}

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
	variable motion.Variable `checkpoint:"keep"`
	clock    *lifecycle.Clock
	phase    clock.Phase
}

// tweenHolder is the tween that is moving a variable.
type tweenHolder struct {
	tween *tweenDriver
	track motion.Track
}
