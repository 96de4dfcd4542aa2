package systems

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/listeners"
	"github.com/yohamta/donburi"
)

// OnFixedUpdate calls fn in each fixed step of game time, with the step's length.
func OnFixedUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnFixedUpdate: listeners.WithDelta(fn)})
}

// OnUpdate calls fn in each frame, with the game time that it took: 0 during a pause.
func OnUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnUpdate: listeners.WithDelta(fn)})
}

// OnLateUpdate is OnUpdate for the LateUpdate phase.
func OnLateUpdate(w donburi.World, fn func(dt time.Duration)) *components.ListenerData {
	return AddListener(w, components.ListenerData{OnLateUpdate: listeners.WithDelta(fn)})
}

// OnDestroy calls fn once, when e is removed or despawned, while its components can still be read,
// or at Shutdown. With donburi.Null that is only at Shutdown; if e is already gone, never. It may
// panic on an entity from another world.
func OnDestroy(w donburi.World, e donburi.Entity, fn func()) *components.ListenerData {
	return AddListener(w, components.ListenerData{Owner: e, OnDestroy: listeners.Plain(fn)})
}

// AddListener puts a listener with the settings of l on an entity of its own. One that has only
// OnDestroy when the next run begins is left out of the frames for good. It panics on settings
// that cannot be right, and may on an Owner from another world. If l was stopped, it stays so.
func AddListener(w donburi.World, l components.ListenerData) *components.ListenerData {
	return runtimeOf(w).listeners.Add(&l)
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

// ListenerInfo is the listeners of one event in a Snapshot. Plain donburi subscribers are not seen.
type ListenerInfo struct {
	Event string // a phase, Destroy, an event's name in quotes, or its Go type
	Count int
}

func (rt *runtime) inspectListeners(in *inspection) (infos []ListenerInfo, total int) {
	counts := map[string]int{}
	rt.listeners.Each(func(l *components.ListenerData) {
		it := rt.listeners.Live(l)
		if it == nil || it.State.Done {
			return
		}
		in.note(l.Tag)
		if !matches(in.tag, l.Tag) {
			return
		}
		for p := range clock.Phases {
			if listeners.Callback(l, p) != nil {
				counts[clock.PhaseNames[p]]++
			}
		}
		if l.OnDestroy != nil {
			counts["Destroy"]++
		}
	})
	for event, n := range rt.center.Counts() {
		name, _ := strconv.Unquote(event) // "" for a Go type
		in.note(name)
		if matches(in.tag, name) {
			counts[event] += n
		}
	}
	for _, event := range slices.Sorted(maps.Keys(counts)) {
		infos = append(infos, ListenerInfo{Event: event, Count: counts[event]})
	}
	return infos[:min(in.limit, len(infos))], len(infos)
}
