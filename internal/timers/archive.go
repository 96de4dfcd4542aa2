package timers

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// plainCall makes a helper's function fit OnFire. A closure would hide it from a save, and a method value does not.
type plainCall func()

func (fn plainCall) call(donburi.World, components.Firing) { fn() }

// Plain returns fn, which may be nil, as an OnFire.
func Plain(fn func()) func(donburi.World, components.Firing) {
	if fn == nil {
		return nil
	}
	return plainCall(fn).call
}

// SavedTimer is a timer's state in a saved world. Most fields are those of timer.State.
type SavedTimer struct {
	Status                        string
	Left, Period, Interval, Delay time.Duration
	Fired                         int
	Calendar                      *SavedCalendar
	Loaded                        *SavedDate

	Armed, Counting, ZeroDelay, Dormant, Afresh, Merging, Merge, Anew, JustFired bool

	Key     string // as it was at the start
	KeyTurn uint64 // from 1, if it holds that key
}

// SavedCalendar is a timer.Calendar.
type SavedCalendar timer.Calendar

// SavedDate is a clock.Date.
type SavedDate clock.Date

var statusNames = []string{
	timer.Idle: "idle", timer.Running: "running", timer.Paused: "paused", timer.Stopped: "stopped",
	timer.Completing: "completing", timer.Completed: "completed",
}

type loadedTimer = lifecycle.Loaded[components.TimerData, timer.State, SavedTimer]

// Archive adds timers to a save or a load.
func (all *Timers) Archive(a *lifecycle.Archive) {
	turns, keyed := map[*driver]uint64{}, slices.Collect(maps.Values(all.saves.keys))
	slices.SortFunc(keyed, func(a, b *driver) int {
		return cmp.Or(cmp.Compare(a.key.order, b.key.order), cmp.Compare(a.Serial, b.Serial))
	})
	for i, t := range keyed {
		turns[t] = uint64(i + 1)
	}
	document.Wrapper(a.Codec, Plain)
	lifecycle.AddKind(a, all.Set, lifecycle.Saver[components.TimerData, timer.State, SavedTimer]{
		Name: "timers", Save: func(s *timer.State, it *Item, now time.Duration) (SavedTimer, error) {
			return saveTimer(s, it, now, turns), nil
		},
		Load: loadTimer, Resume: all.resume,
	})
}

func saveTimer(s *timer.State, it *Item, now time.Duration, keyTurns map[*driver]uint64) SavedTimer {
	saved := SavedTimer{
		Status: statusNames[s.Status], Left: s.Next, Period: s.Period, Interval: s.Interval, Delay: s.Delay, Fired: s.Fired,
		Loaded: (*SavedDate)(s.Loaded), Armed: s.Armed, Counting: s.Counting, ZeroDelay: s.ZeroDelay, Dormant: s.Dormant, Afresh: s.Afresh,
		Merging: s.Merging, Merge: s.Merge, Anew: s.Anew,
	}
	if s.Counting {
		saved.Left = ticks.Shift(s.Next, -now)
	}
	if s.Calendar != nil {
		saved.Calendar = new(SavedCalendar)
		*saved.Calendar = SavedCalendar(*s.Calendar)
	}
	if it != nil {
		t := it.Driver().(*driver)
		saved.Key, saved.JustFired = t.keyName(), s.FiredIn == t.all.Run.SystemCalls[t.Phase]+1
		saved.KeyTurn = keyTurns[t]
	}
	return saved
}

func loadTimer(saved *SavedTimer, running bool, now time.Duration) (timer.State, error) {
	status := slices.Index(statusNames, saved.Status)
	s := timer.State{Delay: saved.Delay, Merge: saved.Merge, Progress: timer.Progress{
		Status: timer.Status(status), Next: saved.Left, Period: saved.Period, Interval: saved.Interval, Fired: saved.Fired,
		Calendar: (*timer.Calendar)(saved.Calendar), Loaded: (*clock.Date)(saved.Loaded), Armed: saved.Armed, Counting: saved.Counting,
		ZeroDelay: saved.ZeroDelay, Dormant: saved.Dormant, Afresh: saved.Afresh, Merging: saved.Merging, Anew: saved.Anew,
	}}
	if s.Counting {
		s.Next = ticks.Shift(saved.Left, now)
	}
	unscheduled := running && s.UnderWay() && !s.Dormant && s.Calendar != nil && !s.Scheduled()
	if status < 0 || s.Period < 0 || s.Fired < 0 || unscheduled || s.Merging && (!s.Counting || s.Interval <= 0 && s.Delay <= 0 && s.Calendar == nil) {
		return s, errors.New("a timer's progress cannot be right")
	}
	return s, nil
}

func (all *Timers) resume(loaded []loadedTimer) {
	keys := map[string]*driver{}
	all.saves.keys, all.saves.stamp, all.crowd = keys, 0, timer.Crowd{}
	for _, l := range loaded {
		t, s := l.Driver().(*driver), &l.State
		if l.Saved.Status == statusNames[timer.Idle] { // as one that has ended can be, after Reset
			s.Status = timer.Idle
		}
		if l.Saved.JustFired {
			s.FiredIn = all.Run.SystemCalls[t.Phase] + 1
		}
		if name := l.Saved.Key; name != "" {
			t.key = &timerKey{name: name, held: l.Saved.KeyTurn > 0 && !t.Ended && !t.Clock.Time.IsChild() && keys[name] == nil}
		}
		if t.holdsKey() {
			t.key.order, keys[t.key.name] = l.Saved.KeyTurn-1, t
			all.saves.stamp = max(all.saves.stamp, t.key.order)
		}
		if s.Scheduled() {
			all.wallOrigin = time.Unix(0, 0) // so that the next frame aims them by the device's date
		}
		if !t.Ended && (s.Status == timer.Completing || s.Status == timer.Running && s.Counting && !s.Dormant) {
			t.Schedule(s.Next)
		}
	}
}
