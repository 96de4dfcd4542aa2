package systems_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
)

func TestAReplacedTableExitsBeforeTheNewOneIsSteeredIn(t *testing.T) {
	g := rig.New(t)
	_, table := rig.Put(g, components.StateEvents, components.StateEventsData{})
	onEvent := func(_ donburi.World, e components.StateEvent) {
		if g.Log("%v:%s", e.Kind, e.State); e.Kind == components.WindowClosed {
			table.Request("x", 0)
		}
	}
	*table = components.StateEventsData{OnEvent: onEvent, States: []components.State{{Name: "old", Length: time.Second, Frames: []components.Frame{{Name: "hit", Until: 1}}}}}
	g.Frame(time.Millisecond)
	g.Take()
	*table = components.StateEventsData{OnEvent: onEvent, States: []components.State{{Name: "new"}}}
	g.Frame(time.Millisecond)
	g.Want("WindowClosed:old StateExited:old StateEntered:new")
}
