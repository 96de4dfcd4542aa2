// Package tweens runs tweens: it takes their deadlines, writes their values, and settles who has a
// slot or a variable. Package motion, below this one, is their state.
package tweens

import (
	"errors"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

var kind = &lifecycle.Kind[components.TweenData, motion.State]{
	Component: components.Tween,
	Rank:      lifecycle.RankTweens,
	Tag:       storage.NewTag(),
	Blank: func(t *components.TweenData) bool {
		return t.Step == tween.Step{} && t.Clock == 0 && t.Owner == donburi.Null && t.Tag == "" && t.Slot == "" &&
			t.OnEnd == nil && t.Phase == 0 && !t.Despawn && !t.Quiet
	},
	Setting: func(t *components.TweenData) any { return t.Step },
	Carry:   carry,
}

var errCarried = errors.New("it was playing in another world, and would go on moving the variables there; " +
	"give it a new Step in this world, or Stop or Complete it before it is copied")

// carry leaves a tween from another world ended, unless it has a new step: the old one has the old addresses.
func carry(d *components.TweenData, from *Item) error {
	if !from.State.Plays(motion.Step(d.Step)) {
		return nil
	}
	draft := lifecycle.DraftOf[motion.State](d)
	playing := draft == nil && !from.Over() || draft != nil && !draft.State.Done()
	lifecycle.NewDraft(lifecycle.HolderOf[motion.State](d), from.State.Clone()).Over = true
	if playing {
		return errCarried
	}
	return nil
}

// Tweens is the Tween components of a world. All of it is state.
type Tweens struct {
	*lifecycle.World
	*lifecycle.Set[components.TweenData, motion.State]
	ended *center.Bus[components.TweenEnd]

	slots   map[tweenSlot]*driver
	holders map[tweenVariable]tweenHolder
	moving  [clock.Phases]movingTweens
}

// New adds tweens to a world.
func New(w *lifecycle.World) *Tweens {
	all := &Tweens{World: w}
	lifecycle.AddPart(w, all)
	all.holders = map[tweenVariable]tweenHolder{}
	all.ended = center.Open(w, events.TweenEnded)
	all.Set = lifecycle.Register(w, kind, func() (lifecycle.Driver, *Item) {
		t := &driver{all: all}
		return t, &t.Item
	})
	return all
}

// Item is the record and state of one tween.
type Item = lifecycle.Item[components.TweenData, motion.State]

// driver drives a Tween component. This file starts and ends it, methods.go carries out its
// methods, deadlines.go takes its deadlines, moving.go writes its values between them,
// and takeover.go settles who has a slot or a variable.
type driver struct {
	lifecycle.Defaults
	Item
	all   *Tweens
	notes tweenNotes

	listed    int32 // its place among the moving tweens, from 1; 0 if it is not there
	playing   bool  // it has begun, and not ended since
	completed bool  // its last end
	inJump    bool  // transient: see jump
	inPickup  bool  // transient: calls into the game must be put off
}

// tweenNotes is the settings that a tween still needs after the game has replaced its value.
type tweenNotes struct {
	tag, slot string
	onEnd     func(donburi.World, components.TweenEnd)
	quiet     bool
}

func notesOf(d *components.TweenData) tweenNotes {
	return tweenNotes{tag: d.Tag, slot: d.Slot, onEnd: d.OnEnd, quiet: d.Quiet}
}

// Start starts a tween on an entity of its own.
func (all *Tweens) Start(settings *components.TweenData) *Item {
	c, err := lifecycle.Place(all.World, settings.Clock, settings.Phase, settings.Owner)
	misuse.Check(err)
	t := &driver{all: all}
	all.Init(&t.Item, t)
	all.Spawn(&t.Item, settings, settings.Owner, c)
	t.State.Start(motion.Step(settings.Step), c.Time.Now())
	t.adopt(lifecycle.DraftOf[motion.State](settings), c)
	t.State.Asked.Restart = false // it is about to read its settings anyway
	if t.bind(c, clock.Phase(settings.Phase)) {
		t.takeUp()
	}
	return &t.Item
}

// Start implements lifecycle.Driver: it starts a tween that the game has put on an entity.
func (t *driver) Start() error {
	d := t.Data
	t.State.Start(motion.Step(d.Step), 0)
	c, err := lifecycle.Place(t.World, d.Clock, d.Phase, d.Owner)
	if err != nil {
		return err
	}
	t.State.Shift(0, c.Time.Now())
	t.adopt(t.Draft(), c)
	if draft := t.Draft(); draft != nil && draft.Over {
		t.Clock = c
		t.End(false)
		return nil
	}
	t.State.Asked.Restart = false // it is about to read its settings anyway
	if t.bind(c, clock.Phase(d.Phase)) {
		t.takeUpSoon()
	}
	return nil
}

// TakeBack implements lifecycle.Driver. A value with another step is a new tween. Other edits wait for Restart.
func (t *driver) TakeBack() bool {
	d := t.Data
	wasSkipped := t.Clock == nil
	if wasSkipped || !t.State.Plays(motion.Step(d.Step)) {
		return false
	}
	if t.Draft() == nil {
		return true
	}
	if _, err := lifecycle.Place(t.World, d.Clock, d.Phase, d.Owner); err != nil {
		return false // as a new value, it is reported
	}
	t.replaceState(func() { t.adopt(t.Draft(), t.Clock) })
	t.takeUpSoon()
	return true
}

// Adopt implements motion.Driver.
func (t *driver) Adopt(s motion.State) {
	t.replaceState(func() { t.State = s })
	t.unlist() // its variables have been loaded too, and need no last write
	t.Changed()
}

// replaceState has replace give the tween another state, which may hold other variables.
func (t *driver) replaceState(replace func()) {
	t.releaseVariables()
	replace()
	if t.wasOver() {
		t.withdraw()
		t.playing = false
	}
	if t.playing {
		t.takeVariables()
	}
}

// wasOver reports whether the tween has been loaded with an end that the game was told of before the save.
func (t *driver) wasOver() bool { return t.State.Asked.Over && t.State.Done() }

// adopt takes the state of a draft, which may be nil, onto a clock.
func (t *driver) adopt(draft *lifecycle.Draft[motion.State], c *lifecycle.Clock) {
	if draft != nil {
		t.State = draft.State.Clone()
		t.State.Shift(draft.Now(), c.Time.Now())
		t.State.Follow(motion.Step(t.Data.Step), c.Time.Now())
	}
}

// takeUpSoon is takeUp at pickup, which puts off the calls into the game.
func (t *driver) takeUpSoon() {
	t.inPickup = true
	t.BidFarewell()
	t.takeUp()
	t.inPickup = false
}

// bind ties a withdrawn tween to its owner and a clock, and ends it if it cannot run.
func (t *driver) bind(c *lifecycle.Clock, p clock.Phase) bool {
	hostGone := !t.Spawned && t.Entity == donburi.Null
	if c == nil || hostGone || !t.Bind(t.Data.Owner, c, p) || t.wasOver() {
		t.stop()
		return false
	}
	if t.Entity == donburi.Null {
		t.all.Respawn(&t.Item)
	}
	t.playing = true
	t.completed = false
	t.notes = notesOf(t.Data)
	t.State.Preset()
	t.takeVariables()
	return true
}

// withdraw takes the tween out of all that the world's tweens share.
func (t *driver) withdraw() {
	if t.playing {
		t.leaveSlot()
		t.releaseVariables()
		t.unlist()
	}
}

// stop ends the tween, and tells the game.
func (t *driver) stop() {
	if t.End(false) {
		t.World.Calls.Do(t.BidFarewell)
	}
}

// Ending implements lifecycle.Driver.
func (t *driver) Ending(bool) bool {
	wasPlaying, w := t.playing, t.World
	// In a deadline, the variables still show the last run, and that depends on the frame rate.
	inOwnDeadline := w.Clocks.Running == t.Clock && w.Run.Phase == t.Phase
	t.State.ShutDown = t.State.ShutDown || wasPlaying && w.Life.Closing && !t.State.Done()
	t.State.Asked = motion.Asked{}
	t.State.Stop(t.Now())
	if t.listed != 0 && inOwnDeadline && t.all.Value(&t.Item) != nil {
		t.State.WriteVariables(t.Now())
	}
	if wasPlaying {
		t.settle()
	}
	t.withdraw()
	t.playing = false
	return wasPlaying
}

// NeedsEntity implements lifecycle.Driver.
func (t *driver) NeedsEntity() bool { return t.playing }

// Farewell implements lifecycle.Driver: it announces the end.
func (t *driver) Farewell() {
	notes := t.notes
	if d := t.all.Value(&t.Item); d != nil {
		notes = notesOf(d)
	}
	calls := &t.World.Calls
	end := ending{t, components.TweenEnd{Tween: t.Data, Owner: t.Owner, Tag: notes.tag, Completed: t.completed, At: t.Now()}, notes}
	if t.inPickup || t.World.Calls.Chain > ticks.PerFrame {
		t.World.Chained(func() { dispatch.Take(calls, end) })
	} else {
		dispatch.Take(calls, end)
	}
}

// ending is the game being told of one end of a tween.
type ending struct {
	t     *driver
	event components.TweenEnd
	notes tweenNotes
}

// Step implements dispatch.Steps.
func (e ending) Step(n int) bool {
	t, calls := e.t, &e.t.World.Calls
	switch {
	case n == 0 && e.notes.onEnd != nil:
		calls.Do(func() {
			if !e.event.Completed {
				calls.Chain++ // an OnEnd that fills its slot again ends its successor, with no deadline between
			}
			e.notes.onEnd(t.World.Game, e.event)
		})
	case n == 1 && !e.notes.quiet:
		t.all.ended.Publish(e.event)
	case n == 2 && e.event.Completed && t.Data.Despawn:
		calls.Soon(t.despawnOwner) // after what was emitted has been delivered
	}
	return n < 2
}

// despawnOwner spares the owner of a tween that has been started again or replaced.
func (t *driver) despawnOwner() {
	stillThere := t.all.Confirm(&t.Item)
	if stillThere && t.completed && t.Data.Despawn && t.Owner != donburi.Null {
		t.World.Despawn(t.Owner)
	}
}

// confirm is Set.Confirm, but also reports false if the tween has ended.
func (t *driver) confirm() bool { return t.all.Confirm(&t.Item) && t.playing }
