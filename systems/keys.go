package systems

import (
	"errors"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/savefile"
	"github.com/yohamta/donburi"
)

// FindTimer returns the timer with a Key, or nil. It shows a loaded timer that is still dormant. A
// done timer is found only while its entity is kept, and a component only once it is picked up.
func FindTimer(w donburi.World, key string) *components.TimerData {
	if t := runtimeOf(w).keyed(key); t != nil {
		return t.data
	}
	return nil
}

// ContinueTimer is StartTimer, but takes over the progress of the timer with the same Key, be it
// loaded or live, and its Data too if t has none. What that timer missed then fires. If there is no
// such timer, as after one has finished, it starts afresh. It panics if t has no Key.
func ContinueTimer(w donburi.World, t components.TimerData) *components.TimerData {
	if t.Key == "" {
		core.Must(errors.New(`ContinueTimer was given the Key ""; give the timer a Key, or use StartTimer`))
	}
	rt := runtimeOf(w)
	progress := afresh(&t)
	if old := rt.keyed(t.Key); old != nil && old.underWay() {
		progress = old.handOver(&t)
	}
	return rt.spawnTimer(&t, progress).data
}

// ContinueTimers wakes the loaded timers with a tag as they were saved, and returns how many there
// were. They have no OnFire, so subscribe to events.TimerFired first.
func ContinueTimers(w donburi.World, tag string) int {
	rt, woken := runtimeOf(w), 0
	rt.Do(rt.timers.pickUp) // a component with a saved Key takes its progress only from a dormant timer
	for _, t := range rt.savedTimers() {
		if t.Dormant && matches(tag, t.data.Tag) {
			t.Halt()
			t.Dormant = false
			rt.saves.waking = t
			t.Set(t.Status)
			woken++
		}
	}
	return woken
}

func (rt *runtime) keyed(key string) *timer {
	t := rt.saves.keys[key]
	if t != nil && !t.holds() { // it may be a copy that was written back
		rt.Do(func() { t.current() })
		t = rt.saves.keys[key]
	}
	if t == nil || t.Spawned && t.Spent() || !t.holds() || !rt.timers.stays(&t.Thing, t.data) {
		return nil
	}
	return t
}

// underWay reports whether the timer has progress to save.
func (t *timer) underWay() bool {
	return t.Status == core.Running || t.Status == core.Paused || t.Status == core.Completing
}

// handOver returns the timer's progress, for the timer with these settings that is to replace it.
func (t *timer) handOver(to *components.TimerData) core.Countdown {
	if to.Data == nil {
		to.Data = t.data.Data
	}
	progress := t.Progress()
	progress.Dormant = false
	t.rt().saves.giver = t
	return progress
}

func (t *timer) claimKey(key string) {
	s := &t.rt().saves
	other := s.keys[key]
	if other != nil && other == s.giver {
		other.Keyed = false // the key goes on, so this end is no change to it
		s.waking = t
	} else {
		s.mark(key, savefile.Started)
	}
	s.giver = nil
	if other != nil {
		other.Thing.End(false)
	}
	if s.keys == nil {
		s.keys = map[string]*timer{}
		s.order = map[string]uint64{}
	}
	s.keys[key], t.startKey, t.Keyed = t, &key, true
	delete(s.ended, key)
}

func (t *timer) dropKey() {
	if t.Keyed {
		t.releaseKey()
	}
}

func (t *timer) releaseKey() {
	delete(t.rt().saves.keys, t.key())
	if t.Keyed = false; t.underWay() {
		t.Changed()
	}
	delete(t.rt().saves.order, t.key())
}

// Changed implements core.TimerDriver.
func (t *timer) Changed() {
	s := &t.rt().saves
	s.stamp++
	s.order[t.key()] = s.stamp
	restarted := t.Afresh && t.Fired == 0 && t.Left() == t.Period
	switch {
	case s.waking == t:
		s.mark(t.key(), savefile.Unchanged)
	case restarted || !t.underWay(): // if the key has a timer at the next write, that is a new start
		s.mark(t.key(), savefile.Started)
	default:
		s.mark(t.key(), savefile.Changed)
	}
	s.waking = nil
}
