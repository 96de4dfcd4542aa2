package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// TweenInfo is a tween in a Snapshot.
type TweenInfo struct {
	Tag, Slot string
	Owner     donburi.Entity
	Clock     components.ClockID
	Phase     components.Phase
	Position  time.Duration // how far it is into its step
	Length    time.Duration // of its step; the largest Duration if it is Endless
	Progress  float64
	Speed     float64
	Moving    bool // it writes values in each run of its clock; false while it waits
	Paused    bool
	Reversed  bool
	Endless   bool
}

func rankTween(it *tweenItem) (rank, bool) {
	return rank{tag: it.Data.Tag, serial: it.Serial}, !it.State.Done()
}

func tweenInfo(it *tweenItem) TweenInfo {
	t, s := it.Data, &it.State
	return TweenInfo{
		Tag: t.Tag, Slot: t.Slot, Owner: it.Owner, Clock: t.Clock, Phase: t.Phase,
		Position: s.Position(it.Now()), Length: s.Length(), Progress: t.Progress(), Speed: s.Speed(),
		Moving: s.Moving(), Paused: s.Paused(), Reversed: s.Reversed(), Endless: s.Endless(),
	}
}
