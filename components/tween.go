package components

import (
	"time"

	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// Tween is the component type of TweenData.
var Tween = donburi.NewComponentType[TweenData]()

type tweenHolder = lifecycle.Holder[TweenData, motion.State]

// TweenData plays a [tween.Step]. The pointer that Tween.Get or a helper returns is its handle, and
// stays safe for good.
//
// The start and end of each step, and each Call, are deadlines. Between them, values are written once
// a run, before the listeners. A step that begins on a variable which another tween of the same clock
// and phase is moving takes it over. The other goes on, but leaves that variable alone until Restart.
// Func takes no part in that, and Vec(&v) and To(&v.X) do not see each other.
//
// Tag, OnEnd, Despawn and Quiet are read when they are used, and the rest when the tween starts.
type TweenData struct {
	tweenHolder `toki:"progress"`
	_           struct{}

	Step  tween.Step
	Clock ClockID
	Owner donburi.Entity // the tween ends with it; by default, the game's entity that it is on
	Tag   string         // a group name
	Slot  string         // the tween replaces the one that has the same owner and slot
	// OnEnd is called once for each end, however it came, and inside the call that caused it.
	OnEnd func(w donburi.World, e TweenEnd)

	Phase   Phase
	Despawn bool // remove the owner when the tween completes
	Quiet   bool // publish no event
}

// TweenEnd is what a tween passes to OnEnd and publishes as events.TweenEnded.
type TweenEnd struct {
	_ struct{}

	Tween     *TweenData
	Owner     donburi.Entity
	Tag       string
	Completed bool          // false if it was stopped or replaced, or its owner or clock ended
	At        time.Duration // on its clock
}

// Stop ends the tween where it is, and any Shake at zero. Nothing is written once it has returned. It
// does nothing on a nil or done tween.
func (t *TweenData) Stop() {
	if t != nil {
		t.change((*motion.State).Stop)
	}
}

// Complete plays all that is left before it returns, with each Call, and ends the tween at its end
// values. A reversed tween ends at its start. It does nothing on a done tween, or an endless one that plays forward.
func (t *TweenData) Complete() { t.change((*motion.State).Complete) }

// Pause holds the tween where it is.
func (t *TweenData) Pause() { t.change((*motion.State).Pause) }

// Resume undoes Pause.
func (t *TweenData) Resume() { t.change((*motion.State).Resume) }

// Restart puts back the start values and plays forward from the top, even if the tween was paused or
// done. A tween whose owner or clock is gone stays done, here and in Reverse and Seek.
func (t *TweenData) Restart() { t.change((*motion.State).Restart) }

// Reverse turns the tween round where it is, even if it is done. Played backward, it makes each Call
// that it passes, and completes at its start. So does an endless tween.
func (t *TweenData) Reverse() { t.change((*motion.State).Reverse) }

// Seek goes to a time within the step and writes the values there, without making any Call. The tween
// plays on from there, even if it was done, unless it is paused.
func (t *TweenData) Seek(to time.Duration) {
	t.change(func(s *motion.State, now time.Duration) { s.Seek(now, to) })
}

// SetSpeed sets how fast the tween plays from now on, where 1 is normal. It panics on a speed that is
// negative or not finite.
func (t *TweenData) SetSpeed(speed float64) {
	motion.CheckSpeed(speed)
	t.change(func(s *motion.State, now time.Duration) { s.SetSpeed(now, speed) })
}

// OwnedBy ends the tween when e is removed, or now if e is gone. It may panic on an entity from
// another world.
func (t *TweenData) OwnedBy(e donburi.Entity) *TweenData { return t.InSlot(e, t.Slot) }

// InSlot is OwnedBy, and also stops the tween that has the same owner and slot name. With
// donburi.Null as the owner of a spawned tween, the slot is the whole world's.
func (t *TweenData) InSlot(owner donburi.Entity, name string) *TweenData {
	if it := lifecycle.Live(&t.tweenHolder); it != nil {
		misuse.Check(it.World.CheckEntity(owner))
		it.BeforeChange() // before the fields change
	}
	t.Owner = owner
	t.Slot = name
	t.change(func(s *motion.State, _ time.Duration) { s.Asked.Reassign = true })
	return t
}

// OnClock moves the tween to another clock, with its progress. If that clock has been stopped, the tween
// ends. It panics on a clock that the tween could not have been started on.
func (t *TweenData) OnClock(id ClockID) *TweenData {
	if it := lifecycle.Live(&t.tweenHolder); it != nil {
		_, err := lifecycle.Place(it.World, id, it.Phase, t.Owner)
		misuse.Check(err)
	}
	t.change(func(s *motion.State, _ time.Duration) { t.Clock, s.Asked.Move = id, true })
	return t
}

// Paused reports whether Pause is holding the tween. A nil or done tween is not paused.
func (t *TweenData) Paused() bool {
	s := t.view()
	return s != nil && s.Paused() && !t.Done()
}

// Elapsed returns how far the tween is into its step, which is what Seek takes. It counts every lap
// of an endless tween, and falls while the tween plays backward.
func (t *TweenData) Elapsed() time.Duration {
	if s := t.view(); s != nil {
		return s.Position(lifecycle.Now(&t.tweenHolder))
	}
	return 0
}

// Done reports whether the tween has completed or was stopped. A nil tween is done.
func (t *TweenData) Done() bool {
	if t == nil {
		return true
	}
	s := lifecycle.View(&t.tweenHolder)
	return s != nil && (s.Done() || s.Ending())
}

// Progress returns how far the tween is through its step, from 0 to 1, in time and not along any
// curve. It falls while the tween plays backward, and is always 0 for an endless one.
func (t *TweenData) Progress() float64 {
	if s := t.view(); s != nil {
		return s.Progress(lifecycle.Now(&t.tweenHolder))
	}
	return 0
}

// view returns nil for a tween that is nil, or new.
func (t *TweenData) view() *motion.State {
	if t == nil {
		return nil
	}
	return lifecycle.View(&t.tweenHolder)
}

// change has step change the tween's state.
func (t *TweenData) change(step func(s *motion.State, now time.Duration)) {
	lifecycle.Change(&t.tweenHolder, t.copyState, func(s *motion.State, at clock.Moment) { step(s, at.Now) })
}

// copyState returns a state of its own for a value that is not live.
func (t *TweenData) copyState() (own motion.State) {
	if s := lifecycle.View(&t.tweenHolder); s != nil {
		own = s.Clone()
	}
	own.Follow(motion.Step(t.Step), lifecycle.Now(&t.tweenHolder))
	return own
}
