package aseprite_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
)

func TestDecodedStatesPlayAsInTheEditor(t *testing.T) {
	for name, c := range map[string]struct{ tag, want string }{
		"forward":            {forward("a", 0, 2), "0 1 step 2 0 1 step 2 0"},
		"a repeat inside":    {list(forward("a", 0, 2), tag("b", 1, 1, "forward", 2)), "0 1 step 1 step 2 0 1 step 1 step"},
		"reverse, twice":     {tag("a", 0, 2, "reverse", 2), "2 1 step 0 2 1 step 0 0"},
		"ping-pong":          {tag("a", 0, 2, "pingpong", 0), "0 1 step 2 1 step 0 1 step 2"},
		"ping-pong, twice":   {tag("a", 0, 2, "pingpong", 2), "0 1 step 2 1 step 0 0 0"},
		"reversed ping-pong": {tag("a", 0, 2, "pingpong_reverse", 3), "2 1 step 0 1 step 2 1 step 0"},
	} {
		t.Run(name, func(t *testing.T) {
			sheet := decode(t, file{ms: []int{70, 110, 30}, tags: c.tag, layers: layer("events", "", "step", "")}.String())
			g, stepped := rig.New(t), false
			_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: sheet.States, OnEvent: func(_ donburi.World, e components.StateEvent) {
				stepped = stepped || e.Kind == components.FrameReached
			}})
			for range 7 {
				cel := s.Cel()
				g.Log("%d", cel)
				if stepped {
					g.Log("step")
				}
				stepped = false
				g.Frame([]time.Duration{70, 110, 30}[cel]*time.Millisecond - 1)
				rig.Equal(t, "the cel in its last nanosecond", s.Cel(), cel)
				g.Frame(1)
			}
			g.Want(c.want)
		})
	}
}
