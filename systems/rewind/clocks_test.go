package rewind_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func TestScalingsCooldownsAndStopwatchesGoBack(t *testing.T) {
	type abilities struct {
		Dash   components.Cooldown
		Charge components.Stopwatch
	}
	g := rig.New(t)
	_, hero := rig.Put(g, donburi.NewComponentType[abilities](), abilities{})
	hero.Dash.SetRemaining(g.Clock(), 5*time.Second)
	hero.Charge.Start(g.Clock())
	slow := g.Clock().ScaleFor(0.5, 2*time.Second)
	g.Frame(time.Second)
	cp, err := rewind.Take(g.W)
	rig.Must(t, err)

	slow.Stop()
	undone := g.Clock().ScaleFor(0, time.Second)
	hero.Dash.Restart(0)
	hero.Charge.Pause()
	g.Frame(100 * time.Millisecond)
	rig.Must(t, cp.Restore())

	again := g.Clock().ScaleFor(2, time.Second)
	undone.Stop()
	g.Log("%v %v %v", slow.Remaining(), undone.Done(), again.Done())
	g.Frame(2 * time.Second)
	g.Log("%v %v", hero.Dash.Left(), hero.Charge.Elapsed())
	g.Want("1s true false 2.5s 2.5s")
}

func TestSlotOfAScalingGoesBackAndIsSummed(t *testing.T) {
	g := rig.New(t)
	frost := g.Clock().ScaleFor(0.5, time.Minute).InSlot("frost")
	cp := take(t, g.W)
	frost.InSlot("mud")
	rig.Equal(t, "the sums are equal in another slot", take(t, g.W).Sum() == cp.Sum(), false)
	g.Clock().ScaleFor(0.1, time.Minute).InSlot("mud")
	g.Frame(time.Second)

	rig.Must(t, cp.Restore())
	rig.Equal(t, "the sum", take(t, g.W).Sum(), cp.Sum())
	rig.Equal(t, "Remaining", frost.Remaining(), time.Minute)
	g.Clock().ScaleFor(0.25, time.Minute).InSlot("frost")
	g.Frame(time.Second)
	rig.Equal(t, "Delta", g.Clock().Delta(), time.Second/4)
}
