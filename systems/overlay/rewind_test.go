package overlay_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
)

func (r *rig) take() *rewind.Checkpoint {
	cp, err := rewind.Take(r.w)
	r.must(err)
	return cp
}

func TestARestoreTakesItsEventsBack(t *testing.T) {
	r := newRig(t)
	r.every("beat", tick)
	r.run(1)
	beforeOpening := r.take()
	r.press(ebiten.KeyF1)
	r.run(4)
	open := r.take()
	events.Emit(r.w, "Undone", 1)
	r.run(5)
	r.shows("fire beat ×10 ", "emit Undone")

	r.press(ebiten.KeyF2)
	r.must(open.Restore())
	r.run(1)
	r.shows("fire beat ×5 ", "Events 1 ")

	r.must(beforeOpening.Restore())
	r.press(ebiten.KeyF2, noKey)
	r.shows("fire beat ×2 ", "Events 1 ", "Listeners 0 ")

	r.press(ebiten.KeyF1, ebiten.KeyF1)
	r.must(open.Restore()) // from an earlier opening
	r.run(3)
	r.shows("fire beat ×4 ", "Listeners 0 ")
}

func TestFramesThatAreRolledBackAndPlayedAgainCountOnce(t *testing.T) {
	r := newRig(t)
	r.every("beat", tick)
	r.press(ebiten.KeyF1)
	confirmed := r.take()
	for played := range 8 {
		r.before = func() {
			r.must(confirmed.Restore())
			for range played {
				systems.Advance(r.w)
			}
		}
		r.run(1)
	}
	r.shows("fire beat ×9 ", "Events 1 ")
}

func TestOpeningItChangesNoSum(t *testing.T) {
	open, hidden := newRig(t), newRig(t)
	for _, r := range []*rig{open, hidden} {
		r.populateAction()
		r.every("beat", tick)
	}
	open.press(ebiten.KeyF1)
	hidden.press(noKey)
	for range 5 {
		for _, r := range []*rig{open, hidden} {
			events.Emit(r.w, "Bell", 1)
			r.every("late", tick)
			r.run(1)
		}
		equal(t, "the sum", open.take().Sum(), hidden.take().Sum())
	}
	open.must(rewind.Check(open.w, 5, func(int) {}))
}
