package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/timer"
	"github.com/yohamta/donburi"
)

// All, as a tag or name, matches every one. "" matches none.
const All = "*"

func matches(pattern, name string) bool { return pattern == All || pattern != "" && pattern == name }

// PauseTimers pauses the running timers with a tag, and returns how many there were.
func PauseTimers(w donburi.World, tag string) int {
	return steerTimers(timersTagged(w, tag, (*components.TimerData).Running), (*components.TimerData).Pause)
}

// ResumeTimers resumes the paused timers with a tag, and returns how many there were.
func ResumeTimers(w donburi.World, tag string) int {
	return steerTimers(inOrder(timersTagged(w, tag, (*components.TimerData).Paused)), (*components.TimerData).Resume)
}

// StopTimers stops the timers with a tag that are not done, and returns how many there were.
func StopTimers(w donburi.World, tag string) int {
	return steerTimers(timersTagged(w, tag, func(t *components.TimerData) bool { return !t.Done() }), (*components.TimerData).Stop)
}

// StopListeners stops the listeners with a tag, without OnDestroy, and returns how many there were.
func StopListeners(w donburi.World, tag string) int {
	tagOf := func(l *components.ListenerData) string { return l.Tag }
	found := tagged(runtimeOf(w).listeners.Set, tag, tagOf, func(l *components.ListenerData) bool { return !l.Done() })
	for _, l := range found {
		l.Stop()
	}
	return len(found)
}

// StopCoroutines stops the coroutines with a name, and returns how many there were. Children have no
// name: they stop with their parents, and are counted only by All.
func StopCoroutines(w donburi.World, name string) int {
	set := runtimeOf(w).coroutines.Set
	nameOf := func(c *components.CoroutineData) string { return c.Name }
	found := tagged(set, name, nameOf, func(c *components.CoroutineData) bool { return !c.Done() })
	return stopTogether(w, set, found, (*components.CoroutineData).Stop)
}

// StopTweens stops the tweens with a tag where they are, and returns how many there were.
func StopTweens(w donburi.World, tag string) int {
	set := runtimeOf(w).tweens.Set
	tagOf := func(t *components.TweenData) string { return t.Tag }
	found := tagged(set, tag, tagOf, func(t *components.TweenData) bool { return !t.Done() })
	return stopTogether(w, set, found, (*components.TweenData).Stop)
}

// tagged returns the wanted values whose tag matches a pattern.
func tagged[T, S any](set *lifecycle.Set[T, S], pattern string, tagOf func(*T) string, wanted func(*T) bool) []*T {
	return set.Where(func(value *T) bool { return matches(pattern, tagOf(value)) && wanted(value) })
}

// stopTogether stops all the values before any of them calls the game.
func stopTogether[T, S any](w donburi.World, set *lifecycle.Set[T, S], found []*T, stop func(*T)) int {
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
func inOrder(timers []*components.TimerData) []*components.TimerData {
	return sortBy(timers, func(t *components.TimerData) uint64 {
		if it := lifecycle.Live(lifecycle.HolderOf[timer.State](t)); it != nil {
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
