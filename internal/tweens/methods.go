package tweens

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/steer"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
)

// Obey implements lifecycle.Driver: it carries out a method of TweenData.
func (t *driver) Obey(call steer.Call) {
	if t.Data.Clock == components.Wall && !t.inPickup {
		t.all.CatchUp(uint64(components.Wall))
	}
	switch call.Op {
	case motion.Stop:
		t.stop()
	case motion.Reassign:
		t.reassign()
	case motion.Pause, motion.Resume, motion.SetSpeed:
		t.State.Apply(call, t.Now())
		t.carryOn(t.Schedule)
	default:
		t.World.Calls.Do(func() { t.redirect(call) })
	}
}

// obeyDraft carries out what was called on a value before it was picked up or written back.
func (t *driver) obeyDraft() {
	for call := range t.Draft().Log().All() {
		t.Obey(call)
	}
}

// reassign takes in the Owner and Slot fields.
func (t *driver) reassign() {
	if !t.playing {
		return
	}
	t.leaveSlot()
	t.takeNotes()
	if t.OwnerFor(t.Data.Owner) != t.Owner {
		t.Own(t.Data.Owner)
	}
	t.takeSlot()
}

// redirect carries out Complete, Restart, Reverse or Seek.
func (t *driver) redirect(call steer.Call) {
	revives := t.State.Revives(call.Op)
	if revives {
		t.BidFarewell() // one end is announced before there can be another
	}
	if !t.inPickup {
		if !t.all.Confirm(&t.Item) {
			return
		}
	}
	switch {
	case call.Op == motion.Restart:
		t.restart()
	case t.playing:
		t.State.Apply(call, t.Now())
	case revives && t.Clock != nil:
		if t.bind(t.Clock, t.Phase) {
			t.State.Apply(call, t.Now())
			t.takeVariables()
		}
	}
	t.carryOn(t.Schedule)
	t.takeSlot()
	if call.Op != motion.Reverse && t.playing {
		t.jump()
	}
}

// restart reads the settings again. With the same step, the start values are kept.
func (t *driver) restart() {
	d := t.Data
	c, err := lifecycle.Place(t.all.World, d.Clock, d.Phase, d.Owner)
	misuse.Check(err)
	if !t.State.Plays(motion.Step(d.Step)) {
		t.launch(c)
		return
	}
	t.withdraw()
	if t.bind(c, clock.Phase(d.Phase)) {
		t.State.Restart(t.Now())
		t.takeVariables()
	}
}

// jump takes the tween to where Complete, Restart or Seek has sent it, and writes the values there.
// What a panic or too long a chain leaves of the way is taken as deadlines.
func (t *driver) jump() {
	calls := &t.World.Calls
	calls.Chain++
	t.inJump = true
	defer func() { t.inJump = false }()
	if calls.Chain > ticks.PerFrame {
		return
	}
	for t.State.Jumping() {
		if !t.inPickup {
			if !t.confirm() {
				break
			}
		}
		h := t.pass()
		if h.CallsGame() {
			t.carryOn(t.Schedule)
			t.perform(h)
		}
		if !t.inJump {
			return // the game has called for another jump, which has taken the place of this one
		}
	}
	t.carryOn(t.Schedule)
	if t.inPickup {
		t.State.WriteVariables(t.Now())
	} else {
		t.State.Write(t.Now())
	}
}
