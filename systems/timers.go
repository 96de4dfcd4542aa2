package systems

import (
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/timers"
	"github.com/toki/toki/internal/timers/timer"
	"github.com/yohamta/donburi"
)

// After calls fn once, after d of game time. With a d of zero or less, that is in the next run.
func After(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return runtimeOf(w).timers.Start(&components.TimerData{Delay: d, OnFire: timers.Plain(fn)})
}

// Every calls fn each d of game time, until it is stopped. With a d of zero or less, that is once a
// run.
func Every(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return runtimeOf(w).timers.Start(&components.TimerData{Interval: d, Times: components.Forever, OnFire: timers.Plain(fn)})
}

// StartTimer puts a timer with the settings of t on an entity of its own, and starts it from the
// top unless it is Manual. If progress was loaded into t, or its methods were called, it goes on from
// there. It replaces any timer with the same Key. It panics on settings that cannot be right, and may
// on an Owner from another world.
func StartTimer(w donburi.World, t components.TimerData) *components.TimerData {
	return runtimeOf(w).timers.Start(&t)
}

// PauseTimers pauses the running timers with a tag, and returns how many there were.
func PauseTimers(w donburi.World, tag string) int {
	return steerTimers(timersTagged(w, tag, (*components.TimerData).Running), (*components.TimerData).Pause)
}

// ResumeTimers resumes the paused timers with a tag, and returns how many there were.
func ResumeTimers(w donburi.World, tag string) int {
	return steerTimers(inOrder(timersTagged(w, tag, (*components.TimerData).Paused)), (*components.TimerData).Resume)
}

// StopTimers stops the timers with a tag that are not done, and returns how many there were. All
// leaves out loaded timers that are still dormant, so that the end of a level does not erase them from a store.
func StopTimers(w donburi.World, tag string) int {
	wanted := func(t *components.TimerData) bool { return !t.Done() && (tag != All || !dormant(t)) }
	return steerTimers(timersTagged(w, tag, wanted), (*components.TimerData).Stop)
}

func dormant(t *components.TimerData) bool {
	s := lifecycle.View(lifecycle.HolderOf[timer.State](t))
	return s != nil && s.Dormant
}

func timersTagged(w donburi.World, tag string, wanted func(*components.TimerData) bool) []*components.TimerData {
	return tagged(runtimeOf(w).timers.Set, tag, func(t *components.TimerData) string { return t.Tag }, wanted)
}

func steerTimers(all []*components.TimerData, method func(*components.TimerData)) int {
	for _, t := range all {
		method(t)
	}
	return len(all)
}

// inOrder sorts timers as they were made. The order in which they are scheduled breaks ties, and
// donburi's own depends on when entities were removed.
func inOrder(all []*components.TimerData) []*components.TimerData {
	return timers.SortBy(all, func(t *components.TimerData) uint64 {
		if it := lifecycle.Live(lifecycle.HolderOf[timer.State](t)); it != nil {
			return it.Serial
		}
		return math.MaxUint64
	})
}

// TimerInfo is a timer in a Snapshot. One that is neither running nor paused waits for Start.
type TimerInfo struct {
	Tag, Key        string
	Field           string // its path in a component of the game's, such as "EnemyData.Shoot"; otherwise ""
	Owner           donburi.Entity
	Clock           components.ClockID
	Phase           components.Phase
	Remaining       time.Duration
	Progress        float64
	Fired           int
	Running, Paused bool
	Dormant         bool // loaded from a save, and not woken yet

	// NextDate is when a timer with a Schedule fires next. It is zero for any other timer, and for one
	// that waits for Start.
	NextDate time.Time
}

func rankTimer(it *timers.Item) (rank, bool) {
	return rank{tag: it.Data.Tag, remaining: it.Data.Remaining(), serial: it.Serial}, !it.State.Done()
}

func timerInfo(it *timers.Item) TimerInfo {
	t := it.Data
	info := TimerInfo{
		Field: it.Field(), Tag: t.Tag, Key: t.Key, Owner: it.Owner, Clock: t.Clock, Phase: t.Phase,
		Remaining: t.Remaining(), Progress: t.Progress(), Fired: t.Fired(),
		Running: t.Running(), Paused: t.Paused(), Dormant: it.State.Dormant,
	}
	if c := it.State.Calendar; c != nil && it.State.UnderWay() {
		info.NextDate = c.Next
	}
	return info
}
