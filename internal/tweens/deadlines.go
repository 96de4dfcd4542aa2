package tweens

import (
	"fmt"
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
)

// Due implements lifecycle.Driver: it takes the tween's happenings at one time, up to the first that
// calls the game.
func (t *driver) Due(at time.Duration) {
	if !t.confirm() {
		return
	}
	var h motion.Happening
	for !h.CallsGame() && t.State.Due() <= at {
		h = t.pass()
	}
	t.carryOn(t.Repeat)
	t.perform(h)
}

var errTweenLaps = fmt.Errorf("toki: a tween repeated over %d times in one frame, and the Calls of the further laps were skipped; "+
	"use a longer step, or a timer with Merge", ticks.PerFrame)

// pass takes the next happening, all but its call into the game.
func (t *driver) pass() motion.Happening {
	s := &t.State
	runaway := s.CountLaps(t.World.Run.Frame)
	if runaway {
		_, endOfRun := t.Clock.Time.Run()
		s.Skip(endOfRun)
		if s.RepeatsCalls() {
			t.World.Calls.ReportOnce("tween laps", errTweenLaps)
		}
	}
	h := s.Peek()
	switch h.Kind {
	case motion.Began:
		t.takeVariable(h.Track, h.Yoyo)
	case motion.Ended:
		t.releaseVariable(h.Track)
	}
	s.Pass()
	return h
}

// perform makes the call into the game that a happening asks for, if any.
func (t *driver) perform(h motion.Happening) {
	switch {
	case h.Kind == motion.Completed:
		t.completed = true
		t.stop()
	case !h.CallsGame():
	case t.inPickup:
		t.runSoon(h)
	default:
		h.Run(t.emit)
	}
}

func (t *driver) runSoon(h motion.Happening) { t.World.Calls.Soon(func() { h.Run(t.emit) }) }

func (t *driver) emit(name string, payload any) { events.Emit(t.World.Game, name, payload) }

// carryOn follows each change to the state: it sets the next deadline, and lists the tween if it moves.
func (t *driver) carryOn(schedule func(at time.Duration)) {
	if !t.playing {
		return
	}
	if due := t.State.Due(); due == ticks.Never {
		t.Cancel()
	} else {
		schedule(max(due, t.Now()))
	}
	t.relist()
}
