package timers

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/timers/timer"
)

// Find is systems.FindTimer.
func (all *Timers) Find(key string) *components.TimerData {
	t := all.saves.keys[key]
	if t == nil || t.Spawned && !t.NeedsEntity() {
		return nil
	}
	return t.value()
}

// Continue is systems.ContinueTimer.
func (all *Timers) Continue(t components.TimerData) *components.TimerData {
	all.CatchUp(uint64(t.Clock))
	progress := ownProgress(&t)
	if old := all.keyed(t.Key); old != nil && old.State.UnderWay() {
		if progress, old = old.progressFor(&t); old != nil {
			old.handOver(&t)
		}
	}
	return all.spawnTimer(&t, progress).Data
}

// ContinueAll is systems.ContinueTimers.
func (all *Timers) ContinueAll(wanted func(*components.TimerData) bool) int {
	all.Calls.Do(all.PickUp) // a component with a saved Key takes its progress only from a dormant timer
	var dormant []*driver
	for _, d := range all.Where(func(d *components.TimerData) bool { return wanted(d) && all.Live(d) != nil }) {
		if t := all.Live(d).Driver().(*driver); t.holdsKey() && t.State.UnderWay() && t.State.Dormant {
			dormant = append(dormant, t)
		}
	}
	woken := 0
	for _, t := range inKeyOrder(dormant) {
		if t.refuseToWake() {
			continue
		}
		woken++
		t.halt()
		t.State.Dormant = false
		t.takeUpSettings()
		all.saves.waking = t
		t.carryOn()
	}
	return woken
}

// timerKey is the Key of a timer, as it was at the start.
type timerKey struct {
	_     struct{} `checkpoint:"follow"`
	name  string
	held  bool   // no other timer has taken it since, and this one has not ended
	order uint64 // among the keys; it rises with each deadline that is set
}

// inKeyOrder sorts keyed timers as their deadlines were set.
func inKeyOrder(timers []*driver) []*driver {
	return SortBy(timers, func(t *driver) uint64 { return t.key.order })
}

func (t *driver) keyName() string {
	if t.key == nil {
		return ""
	}
	return t.key.name
}

func (t *driver) holdsKey() bool { return t.key != nil && t.key.held }

// keyed returns the timer with a key, or nil, for a caller that is about to change it.
func (all *Timers) keyed(key string) *driver {
	if t := all.saves.keys[key]; t != nil && !t.Holds() { // it may be a copy that was written back
		all.Calls.Do(func() { t.confirm() })
	}
	t := all.saves.keys[key]
	if t == nil || t.Spawned && !t.NeedsEntity() || !all.InPlace(&t.Item) {
		return nil
	}
	return t
}

// woken returns the timer's progress, for one that is to replace it.
func (t *driver) woken() timer.Progress {
	progress := t.State.Halted(t.Now())
	progress.Dormant = false
	return progress
}

// handOver says that a timer with these settings is about to go on where this one is.
func (t *driver) handOver(to *components.TimerData) {
	if to.Data == nil {
		to.Data = t.Data.Data
	}
	t.all.saves.giver = t
}

func (t *driver) claimKey(key string) {
	s := &t.all.saves
	other := s.keys[key]
	if other != nil && other == s.giver {
		other.key.held = false // the key goes on, so this end is no change to it
		s.waking = t
	} else {
		s.mark(key, savefile.Started)
	}
	s.giver = nil
	if other != nil {
		other.End(false)
	}
	if s.keys == nil {
		s.keys = map[string]*driver{}
	}
	s.keys[key] = t
	t.key = &timerKey{name: key, held: true}
	delete(s.ended, key)
	if s.writer != nil {
		s.edits.add(t)
	}
}

func (t *driver) dropKey() {
	if t.holdsKey() {
		t.dropHeldKey()
	}
}

func (t *driver) dropHeldKey() {
	if t.State.UnderWay() {
		t.noteChange()
	}
	t.key.held = false
	delete(t.all.saves.keys, t.key.name)
}

// noteChange says that the timer's progress has changed, and so needs saving if it has a key.
func (t *driver) noteChange() {
	if t.holdsKey() {
		t.all.saves.noteChange(t)
	}
}

func (s *saves) noteChange(t *driver) {
	s.stamp++
	t.key.order = s.stamp
	state := &t.State
	restarted := state.Afresh && state.Fired == 0 && state.Left(t.Now()) == state.Period
	switch {
	case s.waking == t:
		s.mark(t.key.name, savefile.Unchanged)
	case restarted || !state.UnderWay(): // if the key has a timer at the next write, that is a new start
		s.mark(t.key.name, savefile.Started)
	default:
		s.mark(t.key.name, savefile.Changed)
	}
	s.waking = nil
}
