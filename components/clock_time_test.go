package components_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestTimeIsWhenAFiringWasDue(t *testing.T) {
	g := rig.New(t)
	show := func() { g.Log("%s", wallOf(g).Time().Format("15:04")) }
	show()
	systems.StartTimer(g.W, components.TimerData{Interval: time.Hour, Clock: components.Wall, OnFire: func(donburi.World, components.Firing) { show() }})
	g.Frame(150 * time.Minute)
	show()
	g.Want("12:00 13:00 14:00 14:30")

	g.Wall = g.Wall.Add(-5 * time.Hour)
	show() // reading moves nothing
	g.Frame(0)
	show()
	g.Frame(time.Hour)
	g.Want("14:30 09:30 10:00")

	rig.Must(t, systems.Shutdown(g.W))
	systems.Setup(g.W, g.Config(systems.Config{}))
	rig.Equal(t, "Time after a new Setup", wallOf(g).Time(), g.Wall)
	rig.WantMisuse(t, func() { g.Clock().Time() }, "Scaled", "call Time on Wall")
}

func TestNamesOfPhasesAndClocks(t *testing.T) {
	rig.Equal(t, "the phases", fmt.Sprint(components.Update, components.FixedUpdate, components.LateUpdate, components.Phase(3)), "Update FixedUpdate LateUpdate Phase(3)")
	rig.Equal(t, "the clocks", fmt.Sprint([]components.ClockID{0, 1, 2, 3}), "[Scaled Unscaled Wall 3]")
}
