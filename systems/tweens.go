package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/tweens"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// Tween plays steps in turn, from now, in game time and the Update phase. A FromTo at the very start
// is written before it returns. No other step begins, and no Call or Func runs, until that phase next
// takes its deadlines.
func Tween(w donburi.World, steps ...tween.Step) *components.TweenData {
	return StartTween(w, components.TweenData{Step: motion.InTurn(steps)})
}

// StartTween is Tween with all the settings of t. It stops any tween with the same Owner and Slot. If
// the owner or clock is gone, it returns a done tween that has written and called nothing. It panics
// on settings that cannot be right, and may on an Owner from another world. The tween begins as any
// methods that were called on t have left it.
func StartTween(w donburi.World, t components.TweenData) *components.TweenData {
	rt := runtimeOf(w)
	rt.CatchUp(uint64(t.Clock))
	return rt.tweens.Start(&t).Data
}

// StopTweens stops the tweens with a tag where they are, and returns how many there were.
func StopTweens(w donburi.World, tag string) int {
	set := runtimeOf(w).tweens.Set
	tagOf := func(t *components.TweenData) string { return t.Tag }
	found := tagged(set, tag, tagOf, func(t *components.TweenData) bool { return !t.Done() })
	return stopTogether(w, set, found, (*components.TweenData).Stop)
}

// TweenInfo is a tween in a Snapshot.
type TweenInfo struct {
	Tag, Slot string
	Field     string // its path in a component of the game's, such as "EnemyData.Flash"; otherwise ""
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

func rankTween(it *tweens.Item) (rank, bool) {
	return rank{tag: it.Data.Tag, serial: it.Serial}, !it.State.Done()
}

func tweenInfo(it *tweens.Item) TweenInfo {
	t, s := it.Data, &it.State
	return TweenInfo{
		Field: it.Field(), Tag: t.Tag, Slot: t.Slot, Owner: it.Owner, Clock: t.Clock, Phase: t.Phase,
		Position: s.Position(it.Now()), Length: s.Length(), Progress: t.Progress(), Speed: s.Speed(),
		Moving: s.Moving(), Paused: s.Paused(), Reversed: s.Reversed(), Endless: s.Endless(),
	}
}
