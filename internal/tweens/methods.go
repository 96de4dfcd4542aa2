package tweens

import (
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
)

// Changing implements lifecycle.Driver.
func (t *driver) Changing() {
	t.all.CatchUp(uint64(t.Data.Clock))
	t.all.Calls.Do(func() {
		t.BidFarewell() // one end is announced before there can be another
		t.all.Confirm(&t.Item)
	})
}

// Changed implements lifecycle.Driver.
func (t *driver) Changed() { t.all.Calls.Do(t.takeUp) }

// takeUp does what follows from the state that a method has left.
func (t *driver) takeUp() {
	s := &t.State
	asked := s.Asked
	s.Asked = motion.Asked{}
	if asked.Move && !asked.Restart && !t.move() {
		return
	}
	switch {
	case s.Done():
		t.stop()
	case asked.Restart:
		defer misuse.Check(t.restart())
	case !t.playing:
		t.bind(t.Clock, t.Phase)
	case asked.Reassign:
		t.reassign()
	}
	if !t.playing {
		return
	}
	if t.listed != 0 && !s.Moving() && !asked.Jump { // it has come to a standstill
		s.WriteVariables(t.Now())
	}
	t.carryOn(t.Schedule)
	t.takeSlot()
	if asked.Jump && t.playing {
		t.jump()
	}
	if asked.Stop {
		t.stop()
	} else if asked.Complete {
		s.Complete(t.Now())
		t.takeUp()
	}
}

// reassign takes in the Owner and Slot fields.
func (t *driver) reassign() {
	t.leaveSlot()
	t.notes = notesOf(t.Data)
	if t.OwnerFor(t.Data.Owner) != t.Owner {
		t.Own(t.Data.Owner)
	}
}

// restart reads the settings again. With the same step, the start values are kept. If the settings cannot
// be right, it goes on with those that it had.
func (t *driver) restart() error {
	d, then := t.Data, t.Now()
	c, err := lifecycle.Place(t.World, d.Clock, d.Phase, d.Owner)
	if err != nil {
		if !t.playing {
			t.stop()
		}
		return err
	}
	if t.playing {
		t.settle()
	}
	t.withdraw()
	t.State.Shift(then, c.Time.Now())
	t.State.Follow(motion.Step(d.Step), c.Time.Now())
	t.bind(c, clock.Phase(d.Phase))
	return nil
}

// move takes the tween to the clock that OnClock has checked, and reports false if that has ended it.
func (t *driver) move() bool {
	t.all.CatchUp(uint64(t.Data.Clock))
	c, err := lifecycle.Place(t.World, t.Data.Clock, t.Phase, t.Data.Owner)
	if err != nil || c == t.Clock {
		return true
	}
	if t.listed != 0 {
		t.State.WriteVariables(t.Now()) // the new clock may be standing still
	}
	t.withdraw()
	t.State.Shift(t.Now(), c.Time.Now())
	if !t.playing {
		t.Clock = c // for when it comes back
		return true
	}
	return t.bind(c, t.Phase)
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
