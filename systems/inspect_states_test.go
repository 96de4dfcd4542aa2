package systems_test

import (
	"fmt"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestInspectShowsRequestsAndTheLastTransition(t *testing.T) {
	g := rig.New(t)
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
		States: []components.State{{Name: "idle"}, {Name: "jab", Length: 100 * ms, Mode: components.PlayLoop, Laps: 3, Next: "idle"}},
		Transitions: []components.Transition{
			{From: []string{"jab"}, To: "idle", Request: "rest"},
			{To: "jab", Request: "attack"},
		},
	})
	s.Request("jump", 200*ms)
	s.Request("attack", sec)
	s.Request("dash", sec)
	g.Frame(150 * ms)
	info := systems.Inspect(g.W).States[0]
	rig.Equal(t, "Requests", fmt.Sprint(info.Requests), "[{dash 850ms} {jump 50ms}]")
	rig.Equal(t, "Via", *info.Via, systems.TransitionInfo{Index: 1, From: "idle", Request: "attack"})

	g.Frame(60 * ms)
	rig.Equal(t, "Requests after one ran out", fmt.Sprint(systems.Inspect(g.W).States[0].Requests), "[{dash 790ms}]")
	g.Frame(100 * ms)
	rig.Equal(t, "Via after Next", systems.Inspect(g.W).States[0].Via, nil)
}
