package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/timer"
	"github.com/yohamta/donburi"
)

// FindTimer returns the timer with a Key, or nil. It shows a loaded timer that is still dormant. A
// done timer is found only while its entity is kept, and a component only once it is picked up.
func FindTimer(w donburi.World, key string) *components.TimerData {
	rt := runtimeOf(w)
	t := rt.saves.keys[key]
	if t == nil || t.Spawned && !t.NeedsEntity() {
		return nil
	}
	return t.value()
}

// ContinueTimer is StartTimer, but takes over the progress of the timer with the same Key, be it
// loaded or live, and its Data too if t has none. What that timer missed then fires. If there is no
// such timer, as after one has finished, it starts afresh. It panics if t has no Key.
func ContinueTimer(w donburi.World, t components.TimerData) *components.TimerData {
	if t.Key == "" {
		misuse.Panicf(`ContinueTimer was given the Key ""; give the timer a Key, or use StartTimer`)
	}
	rt := runtimeOf(w)
	progress := timer.Fresh(settingsOf(&t))
	rt.catchUpWall(t.Clock)
	if old := rt.keyed(t.Key); old != nil && old.State.UnderWay() {
		progress = old.woken()
		old.handOver(&t)
	}
	return rt.spawnTimer(&t, &progress).Data
}

// ContinueTimers wakes the loaded timers with a tag as they were saved, and returns how many there
// were. They have no OnFire, so subscribe to events.TimerFired first. One that had a Schedule, which
// is not saved, stays dormant, and that is reported: wake it with ContinueTimer before this call.
func ContinueTimers(w donburi.World, tag string) int {
	rt := runtimeOf(w)
	rt.Calls.Do(rt.timers.PickUp) // a component with a saved Key takes its progress only from a dormant timer
	var dormant []*timerDriver
	for _, d := range timersTagged(w, tag, func(d *components.TimerData) bool { return rt.timers.Live(d) != nil }) {
		if t := rt.timers.Live(d).Driver().(*timerDriver); t.holdsKey() && t.State.UnderWay() && t.State.Dormant {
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
		rt.saves.waking = t
		t.carryOn()
	}
	return woken
}

// timerKey is the Key of a timer, as it was at the start.
type timerKey struct {
	name  string
	held  bool   // no other timer has taken it since, and this one has not ended
	order uint64 // among the keys; it rises with each deadline that is set
}

// inKeyOrder sorts keyed timers as their deadlines were set.
func inKeyOrder(timers []*timerDriver) []*timerDriver {
	return sortBy(timers, func(t *timerDriver) uint64 { return t.key.order })
}

func (t *timerDriver) keyName() string {
	if t.key == nil {
		return ""
	}
	return t.key.name
}

func (t *timerDriver) holdsKey() bool { return t.key != nil && t.key.held }

// keyed returns the timer with a key, or nil, for a caller that is about to change it.
func (rt *runtime) keyed(key string) *timerDriver {
	if t := rt.saves.keys[key]; t != nil && !t.Holds() { // it may be a copy that was written back
		rt.Calls.Do(func() { t.confirm() })
	}
	t := rt.saves.keys[key]
	if t == nil || t.Spawned && !t.NeedsEntity() || !rt.timers.InPlace(&t.timerItem) {
		return nil
	}
	return t
}

// woken returns the timer's progress, for one that is to replace it.
func (t *timerDriver) woken() timer.Progress {
	progress := t.State.Halted(t.Now())
	progress.Dormant = false
	return progress
}

// handOver says that a timer with these settings is about to go on where this one is.
func (t *timerDriver) handOver(to *components.TimerData) {
	if to.Data == nil {
		to.Data = t.Data.Data
	}
	t.rt.saves.giver = t
}

func (t *timerDriver) claimKey(key string) {
	s := &t.rt.saves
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
		s.keys = map[string]*timerDriver{}
	}
	s.keys[key] = t
	t.key = &timerKey{name: key, held: true}
	delete(s.ended, key)
	if s.writer != nil {
		s.edits.add(t)
	}
}

func (t *timerDriver) dropKey() {
	if t.holdsKey() {
		t.dropHeldKey()
	}
}

func (t *timerDriver) dropHeldKey() {
	if t.State.UnderWay() {
		t.noteChange()
	}
	t.key.held = false
	delete(t.rt.saves.keys, t.key.name)
}

// noteChange says that the timer's progress has changed, and so needs saving if it has a key.
func (t *timerDriver) noteChange() {
	if t.holdsKey() {
		t.rt.saves.noteChange(t)
	}
}

func (s *saves) noteChange(t *timerDriver) {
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
