package systems

import (
	"maps"
	"slices"
	"strconv"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
)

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
			if it.Driver().(*listenerDriver).callback(p) != nil {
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
