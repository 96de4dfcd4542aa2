// Package timers runs timers: it sets their deadlines, fires them, and saves those that have a Key.
// Package timer, below this one, is their state.
package timers

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

var kind = &lifecycle.Kind[components.TimerData, timer.State]{
	Component: components.Timer,
	Rank:      lifecycle.RankTimers,
	Tag:       storage.NewTag(),
	Blank: func(t *components.TimerData) bool {
		return t.Delay == 0 && t.Interval == 0 && t.Times == 0 && t.Clock == 0 && t.Owner == donburi.Null &&
			t.Key == "" && t.Tag == "" && t.Data == nil && t.OnFire == nil && t.Schedule == nil && t.Phase == 0 &&
			!t.Immediate && !t.Manual && !t.Keep && !t.Despawn && !t.Merge && !t.Quiet
	},
	Carry: carry,
}

// carry has a timer from another world go on from where it was, unless a method has said otherwise since.
func carry(d *components.TimerData, from *Item) error {
	if lifecycle.DraftOf[timer.State](d) != nil {
		return nil
	}
	if t := from.Driver().(*driver); t.lostIn != 0 && !from.Over() {
		lifecycle.NewDraft(lifecycle.HolderOf[timer.State](d), from.State).State.Status = t.lostIn - 1
	}
	lifecycle.Reload(d)
	return nil
}

// Timers is the Timer components of a world.
type Timers struct {
	*lifecycle.World
	*lifecycle.Set[components.TimerData, timer.State]
	saves saves
	fired *center.Bus[components.Firing]
	crowd timer.Crowd `checkpoint:"nosum"` // transient

	// wallOrigin is the timer.Reading.Origin by which those with a Schedule are aimed; zero before the first.
	wallOrigin time.Time `checkpoint:"nosum"`
}

// New adds timers to a world.
func New(w *lifecycle.World) *Timers {
	all := &Timers{World: w}
	lifecycle.AddPart(w, all)
	all.fired = center.Open(w, events.TimerFired)
	all.Set = lifecycle.Register(w, kind, func() (lifecycle.Driver, *Item) {
		t := all.newTimer()
		return t, &t.Item
	})
	return all
}

// Item is the record and state of one timer.
type Item = lifecycle.Item[components.TimerData, timer.State]

// driver drives a Timer component. This file starts and ends it, methods.go
// carries out its methods, and firing.go fires it.
type driver struct {
	lifecycle.Defaults
	Item
	all *Timers
	key *timerKey // nil if it was started without one

	lostIn timer.Status `checkpoint:"nosum"` // one more than the Status in which Ending stopped it, other than at Shutdown
}

func (all *Timers) newTimer() *driver {
	t := &driver{all: all}
	t.State.Status = timer.Stopped
	return t
}

func settingsOf(d *components.TimerData) timer.Settings {
	return timer.Settings{
		Delay: d.Delay, Interval: d.Interval, Times: d.Times,
		Immediate: d.Immediate, Manual: d.Manual, Scheduled: d.Schedule != nil,
	}
}

// checkTimer returns the clock of a timer, or what is wrong with its settings.
func (all *Timers) checkTimer(d *components.TimerData) (*lifecycle.Clock, error) {
	c, err := lifecycle.Place(all.World, d.Clock, d.Phase, d.Owner)
	if err == nil && d.Schedule != nil {
		err = checkSchedule(d)
	}
	switch {
	case err != nil:
		return nil, err
	case d.Times < components.Forever:
		return nil, timesError(d.Times)
	case d.Key == "":
	case c.Time.IsChild():
		return nil, fmt.Errorf("the timer with Key %q is on a child clock, which cannot be saved; use Scaled, Unscaled or Wall", d.Key)
	case !utf8.ValidString(d.Key) || !utf8.ValidString(d.Tag):
		return nil, fmt.Errorf("the Key %q or Tag %q of a saved timer is not text; use valid UTF-8", d.Key, d.Tag)
	}
	return c, nil
}

func timesError(times int) error {
	return fmt.Errorf("a timer's Times cannot be %d; use Forever, 0 for the default, or a number of firings", times)
}

// Start starts a timer on an entity of its own.
func (all *Timers) Start(settings *components.TimerData) *components.TimerData {
	all.CatchUp(uint64(settings.Clock))
	return all.spawnTimer(settings, ownProgress(settings)).Data
}

// spawnTimer starts a timer on an entity of its own.
func (all *Timers) spawnTimer(settings *components.TimerData, progress timer.Progress) *driver {
	c, err := all.checkTimer(settings)
	misuse.Check(err)
	t := all.newTimer()
	all.Init(&t.Item, t)
	all.Spawn(&t.Item, settings, settings.Owner, c)
	t.launch(c, progress)
	return t
}

// launch binds a halted timer, and gives it its progress.
func (t *driver) launch(c *lifecycle.Clock, progress timer.Progress) {
	if t.bind(c) {
		progress.Anew = true
		t.setProgress(progress)
		t.carryOn()
	}
}

// takeUpSettings gives new progress its Schedule, and its first period if it is to run.
func (t *driver) takeUpSettings() {
	s := &t.State
	s.Follow(t.Data.Schedule)
	if s.Status != timer.Idle {
		s.ArmFirst(settingsOf(t.Data))
	}
}

// bind reads the settings that are read only at the start. It ends the timer if that cannot run.
func (t *driver) bind(c *lifecycle.Clock) bool {
	d := t.Data
	t.dropKey()
	if !t.Bind(d.Owner, c, clock.Phase(d.Phase)) {
		t.End(false)
		return false
	}
	t.State.Merge = d.Merge
	t.State.Delay = d.Delay
	t.key, t.lostIn = nil, 0
	if d.Key != "" {
		t.claimKey(d.Key)
	}
	return true
}

// halt stops the count, so that the progress can be changed.
func (t *driver) halt() {
	t.State.Halt(t.Now())
	t.Cancel()
}

// carryOn ends a change to a halted timer: it sets the deadline that the new progress calls for.
func (t *driver) carryOn() {
	s := &t.State
	if s.Calendar != nil {
		t.aim()
	}
	if s.Status == timer.Running && t.Clock != nil {
		s.Count(t.Clock.Time.Now(), t.Clock.Time.ID == clock.Wall)
	}
	switch {
	case s.Status == timer.Completing:
		t.Schedule(t.Now())
	case s.Done():
		t.Cancel()
		t.Release()
	case !s.Counting || s.Dormant:
		t.Cancel()
	case s.ZeroDelay:
		t.ScheduleNextRun()
	default:
		t.Schedule(s.Next)
	}
	t.noteChange()
}

// confirm is Set.Confirm, but also reports false if that took back a copy on which methods were called.
func (t *driver) confirm() bool {
	edits := t.State.Edits
	return t.all.Confirm(&t.Item) && t.State.Edits == edits
}

// Ending implements lifecycle.Driver.
func (t *driver) Ending(bool) bool {
	if s := &t.State; s.Status != timer.Completed && s.Status != timer.Stopped {
		t.rememberEnd()
		s.Halt(t.Now())
		if t.all.Life.Closing {
			s.ShutDown()
		} else {
			t.lostIn, s.Status = s.Status+1, timer.Stopped
		}
		t.noteChange()
	}
	t.dropKey()
	return false
}

// NeedsEntity implements lifecycle.Driver.
func (t *driver) NeedsEntity() bool {
	return !t.Ended && (!t.State.Done() || t.State.Status == timer.Completing || t.Data.Keep)
}

// SortBy sorts items in place. It asks for each key once, since a comparison that follows pointers misses the cache.
func SortBy[T any](items []T, key func(T) uint64) []T {
	type keyed struct {
		key  uint64
		item T
	}
	all := make([]keyed, len(items))
	for i, item := range items {
		all[i] = keyed{key(item), item}
	}
	slices.SortFunc(all, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for i, k := range all {
		items[i] = k.item
	}
	return items
}

// Start implements lifecycle.Driver: it starts a timer that the game has put on an entity.
func (t *driver) Start() error {
	c, err := t.all.checkTimer(t.Data)
	if err != nil {
		return err
	}
	progress, saved := t.all.firstProgress(t.Data)
	if saved != nil {
		saved.handOver(t.Data)
	}
	t.launch(c, progress)
	return nil
}

// ownProgress returns how a new value begins by itself: from the top, or as its methods or a load have left it.
func ownProgress(d *components.TimerData) timer.Progress {
	if draft := lifecycle.DraftOf[timer.State](d); draft != nil {
		return draft.State.Halted(draft.Now())
	}
	return timer.Fresh(settingsOf(d))
}

// firstProgress is ownProgress, or else where the loaded timer with its Key had come to. It changes nothing.
func (all *Timers) firstProgress(d *components.TimerData) (progress timer.Progress, saved *driver) {
	if saved = all.saves.keys[d.Key]; saved == nil || !saved.State.Dormant {
		return ownProgress(d), nil
	}
	return saved.progressFor(d)
}

// progressFor returns how a new value with t's Key begins: where t has come to, unless the value was given progress
// of its own. giver is t in the first case, and nil in the second.
func (t *driver) progressFor(d *components.TimerData) (progress timer.Progress, giver *driver) {
	own := ownProgress(d)
	if own.Afresh || own.Done() {
		return own, nil
	}
	progress = t.woken()
	if own.Status == timer.Paused {
		progress.Status = timer.Paused
	}
	return progress, t
}

// TakeBack implements lifecycle.Driver.
func (t *driver) TakeBack() bool {
	draft := t.Draft()
	if draft == nil {
		return true
	}
	c, err := t.all.checkTimer(t.Data)
	if err != nil {
		return false // as a new value, it is reported
	}
	progress := draft.State.Halted(draft.Now())
	t.halt()
	t.launch(c, progress)
	return true
}
