package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// All, as a tag or name, matches every one. "" matches none.
const All = "*"

func matches(pattern, name string) bool { return pattern == All || pattern != "" && pattern == name }

// PauseTimers pauses the running timers with a tag, and returns how many there were.
func PauseTimers(w donburi.World, tag string) int {
	return apply(timersTagged(w, tag, (*components.TimerData).Running), (*components.TimerData).Pause)
}

// ResumeTimers resumes the paused timers with a tag, and returns how many there were.
func ResumeTimers(w donburi.World, tag string) int {
	return apply(inOrder(timersTagged(w, tag, (*components.TimerData).Paused)), (*components.TimerData).Resume)
}

// StopTimers stops the timers with a tag that are not done, and returns how many there were.
func StopTimers(w donburi.World, tag string) int {
	return apply(timersTagged(w, tag, func(t *components.TimerData) bool { return !t.Done() }), (*components.TimerData).Stop)
}

// StopListeners stops the listeners with a tag, without OnDestroy, and returns how many there were.
func StopListeners(w donburi.World, tag string) int {
	return apply(runtimeOf(w).listeners.Where(func(l *components.ListenerData) bool {
		return matches(tag, l.Tag) && !l.Done()
	}), (*components.ListenerData).Stop)
}

// StopCoroutines stops the coroutines with a name, and returns how many there were. Children have no
// name: they stop with their parents, and are counted only by All.
func StopCoroutines(w donburi.World, name string) int {
	return stopTogether(w, runtimeOf(w).coroutines.Set, (*components.CoroutineData).Stop, func(c *components.CoroutineData) bool {
		return matches(name, c.Name) && !c.Done()
	})
}

// StopTweens stops the tweens with a tag where they are, and returns how many there were.
func StopTweens(w donburi.World, tag string) int {
	return stopTogether(w, runtimeOf(w).tweens().Set, (*components.TweenData).Stop, func(t *components.TweenData) bool {
		return matches(tag, t.Tag) && !t.Done()
	})
}

// stopTogether stops all the wanted values before any of them calls the game.
func stopTogether[T, S any](w donburi.World, set *lifecycle.Set[T, S], stop func(*T), wanted func(*T) bool) int {
	found := set.Where(wanted)
	var live []*lifecycle.Record
	for _, value := range found {
		if it := set.Live(value); it != nil {
			live = append(live, &it.Record)
		} else {
			stop(value)
		}
	}
	lifecycle.Of(w).StopAll(live)
	return len(found)
}

func timersTagged(w donburi.World, tag string, wanted func(*components.TimerData) bool) []*components.TimerData {
	return runtimeOf(w).timers.Where(func(t *components.TimerData) bool { return matches(tag, t.Tag) && wanted(t) })
}

func apply[T any](all []T, do func(T)) int {
	for _, one := range all {
		do(one)
	}
	return len(all)
}

// inOrder sorts timers as they were made. The order in which they are scheduled breaks ties, and
// donburi's own depends on when entities were removed.
func inOrder(timers []*components.TimerData) []*components.TimerData {
	return sortBy(timers, func(t *components.TimerData) uint64 {
		if it := lifecycle.Live(timerKind.HolderOf(t)); it != nil {
			return it.Serial
		}
		return math.MaxUint64
	})
}

// sortBy asks for each key once, since a comparison that follows pointers misses the cache.
func sortBy[T any](items []T, key func(T) uint64) []T {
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
