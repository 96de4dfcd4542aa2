package systems_test

import (
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestATweensEditedClockAndOwnerWaitForRestart(t *testing.T) {
	for _, spawned := range []bool{false, true} {
		g := rig.New(t)
		var x float64
		settings := components.TweenData{Step: tween.To(&x, 8, sec), OnEnd: logsEnd(g, "a")}
		var tw *components.TweenData
		if spawned {
			tw = systems.StartTween(g.W, settings)
		} else {
			_, tw = rig.Put(g, components.Tween, settings)
		}
		g.Run(250 * ms)

		slow, owner := systems.NewClock(g.W, components.Scaled), g.Entity()
		slow.SetScale(0.5)
		tw.Clock = slow.ID()
		tw.Owner = owner
		g.Run(250 * ms)
		g.W.Remove(owner)
		g.Run(250 * ms)
		rig.Equal(t, "x after the edit", x, 6)

		tw.Owner = g.Entity()
		tw.Restart()
		g.Run(500 * ms)
		rig.Equal(t, "x after Restart", x, 2)
		g.Want("")
	}
}

func TestASkippedTweenCanBeRestartedOnceItsClockIsPutRight(t *testing.T) {
	g := rig.New(t)
	var x float64
	_, tw := rig.Put(g, components.Tween, components.TweenData{Step: tween.To(&x, 8, sec), Clock: 99})
	g.Run(sec)
	g.WantReport("was skipped")
	tw.Clock = components.Scaled
	tw.Restart()
	g.Run(250 * ms)
	rig.Equal(t, "x", x, 2)
}

func TestInSlotOnACopyCountsOnceItIsWrittenBack(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	startLogged(g, "old", tween.Wait(10*sec)).InSlot(owner, "move")
	e, tw := rig.Put(g, components.Tween, components.TweenData{Step: tween.Wait(10 * sec), OnEnd: logsEnd(g, "new")})
	g.Run(sec)

	edited := *tw
	edited.InSlot(owner, "move")
	g.Run(sec)
	g.Want("")
	components.Tween.SetValue(g.W.Entry(e), edited)
	g.Run(sec)
	g.Want("old:stopped@2s")
	g.W.Remove(owner)
	g.Want("new:stopped@3s")
}
