package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/motion"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/ticks"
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
// on settings that cannot be right, and may on an Owner from another world.
func StartTween(w donburi.World, t components.TweenData) *components.TweenData {
	rt := runtimeOf(w)
	rt.catchUpWall(t.Clock)
	return rt.spawnTween(&t).Data
}

var tweenKind = &lifecycle.Kind[components.TweenData, motion.State]{
	Component: components.Tween,
	Rank:      tweenRank,
	Tag:       storage.NewTag(),
	Blank: func(t *components.TweenData) bool {
		return t.Step == tween.Step{} && t.Clock == 0 && t.Owner == donburi.Null && t.Tag == "" && t.Slot == "" &&
			t.OnEnd == nil && t.Phase == 0 && !t.Despawn && !t.Quiet
	},
	Setting: func(t *components.TweenData) any { return t.Step },
}

// tweens is the Tween components of a world. All of it is state.
type tweens struct {
	*lifecycle.Set[components.TweenData, motion.State]
	ended *center.Bus[components.TweenEnd]

	slots   map[tweenSlot]*tweenDriver
	holders map[tweenVariable]tweenHolder
	moving  [clock.Phases]movingTweens
}

func (rt *runtime) registerTweens() {
	rt.tweens.holders = map[tweenVariable]tweenHolder{}
	rt.tweens.ended = openBus(rt, events.TweenEnded)
	rt.tweens.Set = lifecycle.Register(rt.World, tweenKind, func() (lifecycle.Driver, *tweenItem) {
		t := new(tweenDriver)
		return t, &t.tweenItem
	})
}

type tweenItem = lifecycle.Item[components.TweenData, motion.State]

// tweenDriver drives a Tween component. This file starts and ends it, tweens_calls.go carries out its
// methods, tweens_deadlines.go takes its deadlines, tweens_moving.go writes its values between them,
// and tweens_slots.go and tweens_holders.go settle who has a slot or a variable.
type tweenDriver struct {
	lifecycle.Defaults
	tweenItem
	notes *tweenNotes `checkpoint:"keep"` // nil if they are all zero

	listed    int32 // its place among the moving tweens, from 1; 0 if it is not there
	playing   bool  // it has begun, and not ended since
	completed bool  // its last end
	inJump    bool  // transient: see jump
	inPickup  bool  // transient: calls into the game must be put off
}

func (t *tweenDriver) runtime() *runtime { return lifecycle.FindPart[runtime](t.World) }

func (t *tweenDriver) all() *tweens { return &t.runtime().tweens }

// tweenNotes is the settings that a tween still needs after the game has replaced its value. It never
// changes.
type tweenNotes struct {
	tag, slot string
	onEnd     func(donburi.World, components.TweenEnd)
	quiet     bool
}

func notesOf(d *components.TweenData) tweenNotes {
	return tweenNotes{tag: d.Tag, slot: d.Slot, onEnd: d.OnEnd, quiet: d.Quiet}
}

func (t *tweenDriver) takeNotes() {
	t.notes = nil
	if d := t.Data; d.Tag != "" || d.Slot != "" || d.OnEnd != nil || d.Quiet {
		notes := notesOf(d)
		t.notes = &notes
	}
}

// spawnTween starts a tween on an entity of its own.
func (rt *runtime) spawnTween(settings *components.TweenData) *tweenDriver {
	c, err := rt.place(settings.Clock, settings.Phase, settings.Owner)
	misuse.Check(err)
	t, all := new(tweenDriver), &rt.tweens
	all.Init(&t.tweenItem, t)
	all.Spawn(&t.tweenItem, settings, settings.Owner, c)
	t.launch(c)
	return t
}

// Start implements lifecycle.Driver: it starts a tween that the game has put on an entity.
func (t *tweenDriver) Start() error {
	d := t.Data
	c, err := t.runtime().place(d.Clock, d.Phase, d.Owner)
	if err != nil {
		t.State.Start(motion.Step(d.Step), 0)
		return err
	}
	t.inPickup = true
	t.launch(c)
	t.obeyDraft()
	t.inPickup = false
	return nil
}

// TakeBack implements lifecycle.Driver. A value with another step is a new tween. Other edits wait for Restart.
func (t *tweenDriver) TakeBack() bool {
	d := t.Data
	wasSkipped := t.Clock == nil
	if wasSkipped || !t.State.Plays(motion.Step(d.Step)) {
		return false
	}
	if t.Draft() == nil {
		return true
	}
	if _, err := t.runtime().place(d.Clock, d.Phase, d.Owner); err != nil {
		return false // as a new value, it is reported
	}
	t.inPickup = true
	t.obeyDraft()
	t.inPickup = false
	return true
}

// launch plays the step from the top, as one that has never been played.
func (t *tweenDriver) launch(c *lifecycle.Clock) {
	t.withdraw()
	t.State.Start(motion.Step(t.Data.Step), c.Time.Now())
	if t.bind(c, clock.Phase(t.Data.Phase)) {
		t.State.Preset()
		t.carryOn(t.Schedule)
		t.takeSlot()
	}
}

// bind ties a withdrawn tween to its owner and a clock, and ends it if it cannot run.
func (t *tweenDriver) bind(c *lifecycle.Clock, p clock.Phase) bool {
	hostGone := !t.Spawned && t.Entity == donburi.Null
	bound := false
	if !hostGone {
		bound = t.Bind(t.Data.Owner, c, p)
	}
	if !bound {
		t.stop()
		return false
	}
	if t.Entity == donburi.Null {
		t.all().Respawn(&t.tweenItem)
	}
	t.playing = true
	t.completed = false
	t.takeNotes()
	return true
}

// withdraw takes the tween out of all that the world's tweens share.
func (t *tweenDriver) withdraw() {
	if t.playing {
		t.leaveSlot()
		t.releaseVariables()
		t.unlist()
	}
}

// stop ends the tween, and tells the game.
func (t *tweenDriver) stop() {
	if t.End(false) {
		t.World.Calls.Do(t.BidFarewell)
	}
}

// Ending implements lifecycle.Driver.
func (t *tweenDriver) Ending(bool) bool {
	wasPlaying, w := t.playing, t.World
	// In a deadline, the variables still show the last run, and that depends on the frame rate.
	inOwnDeadline := w.Clocks.Running == t.Clock && w.Run.Phase == t.Phase
	if wasPlaying && inOwnDeadline && t.State.Moving() && t.all().Value(&t.tweenItem) != nil {
		t.State.WriteVariables(t.Now())
	}
	t.withdraw()
	t.State.Stop(t.Now())
	t.playing = false
	return wasPlaying
}

// NeedsEntity implements lifecycle.Driver.
func (t *tweenDriver) NeedsEntity() bool { return t.playing }

// Farewell implements lifecycle.Driver: it announces the end.
func (t *tweenDriver) Farewell() {
	var notes tweenNotes
	if d := t.all().Value(&t.tweenItem); d != nil {
		notes = notesOf(d)
	} else if t.notes != nil {
		notes = *t.notes
	}
	end := components.TweenEnd{Tween: t.Data, Owner: t.Owner, Tag: notes.tag, Completed: t.completed, At: t.Now()}
	if t.inPickup || t.World.Calls.Chain > ticks.PerFrame {
		t.announceLater(end, notes)
	} else {
		t.announce(end, notes)
	}
}

func (t *tweenDriver) announceLater(end components.TweenEnd, notes tweenNotes) {
	t.World.Chained(func() { t.announce(end, notes) })
}

// announce calls OnEnd, then publishes the end, and then sees to Despawn.
func (t *tweenDriver) announce(end components.TweenEnd, notes tweenNotes) {
	calls := &t.World.Calls
	if notes.onEnd != nil {
		t.callOnEnd(end, notes)
	}
	if end.Completed && t.Data.Despawn {
		defer calls.Soon(t.despawnOwner) // after what was emitted has been delivered
	}
	if !notes.quiet {
		t.all().ended.Publish(&end)
	}
}

func (t *tweenDriver) callOnEnd(end components.TweenEnd, notes tweenNotes) {
	calls, onEnd, returned := &t.World.Calls, notes.onEnd, false
	chain := calls.Chain
	defer func() {
		calls.Chain = chain
		if !returned {
			calls.AfterPanic(t.restOfEnd(end, notes.quiet))
		}
	}()
	if !end.Completed {
		calls.Chain++ // an OnEnd that fills its slot again ends its successor, with no deadline between
	}
	onEnd(t.World.Game, end)
	returned = true
}

func (t *tweenDriver) restOfEnd(end components.TweenEnd, quiet bool) func() {
	return func() { t.announce(end, tweenNotes{quiet: quiet}) }
}

// despawnOwner spares the owner of a tween that has been started again or replaced.
func (t *tweenDriver) despawnOwner() {
	stillThere := t.all().Confirm(&t.tweenItem)
	if stillThere && t.completed && t.Data.Despawn && t.Owner != donburi.Null {
		t.World.Despawn(t.Owner)
	}
}

// confirm is Set.Confirm, but also reports false if the tween has ended.
func (t *tweenDriver) confirm() bool { return t.all().Confirm(&t.tweenItem) && t.playing }
