package arena

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

// The swing's combo window is open from 210 ms to its end at 300 ms.
func TestASecondPressWaitsForTheComboWindow(t *testing.T) {
	for _, tps := range []int{20, 60, 100, 240} {
		for second, want := range map[time.Duration]string{100 * time.Millisecond: "[210ms]", 250 * time.Millisecond: "[250ms]", 350 * time.Millisecond: "[]"} {
			r := newRoom(t, tps)
			r.play(50*time.Millisecond, Input{Swing: true})
			r.play(second-50*time.Millisecond, Input{})
			r.play(50*time.Millisecond, Input{Swing: true})
			r.play(time.Second, Input{})
			equal(t, fmt.Sprintf("combos at %d, pressing at %v", tps, second), fmt.Sprint(r.heard[Combo]), want)
			equal(t, "the state afterwards", r.Hero.Anim.State(), "idle")
		}
	}
}

func TestAHeldSwordKeepsSwingingWithoutACombo(t *testing.T) {
	r := newRoom(t, 60)
	swings := 0
	events.Listen(r.World, events.StateEvent, func(e components.StateEvent) {
		if e.Kind == components.StateEntered && e.State == "swing" {
			swings++
		}
	})
	r.play(time.Second, Input{Swing: true})
	equal(t, "swings", swings, 4)
	equal(t, "combos", len(r.heard[Combo]), 0)
}

func TestTheComboReachesAMonsterThatWasThrownBack(t *testing.T) {
	r := newRoom(t, 60)
	r.dummy(5, Vec{X: 28})
	r.Update(Input{Swing: true})
	r.play(100*time.Millisecond, Input{})
	equal(t, "the hero is held by the hit-stop", r.Action.Delta(), 0)
	r.Update(Input{Swing: true})
	r.play(time.Second, Input{})
	equal(t, "hits", len(r.heard[MonsterHit]), 2)
}

func TestADashGoesAsFarAtAnyFrameRate(t *testing.T) {
	for _, tps := range []int{5, 60, 144} {
		r := newRoom(t, tps)
		r.Update(Input{Dash: true})
		r.play(time.Second, Input{})
		equal(t, fmt.Sprint("the way dashed at ", tps), fmt.Sprintf("%.1f", r.Hero.Body.Pos.X-heroStart.X), "56.8")
	}
}

func TestAHitStopDoesNotEndThePause(t *testing.T) {
	r := newRoom(t, 60)
	events.Trigger(r.World, HeroHurt, 1)
	r.Update(Input{Pause: true})
	now := r.Action.Now()
	r.play(time.Second, Input{})
	equal(t, "the hero's time", r.Action.Now(), now)
}

func TestANewBannerGetsItsWholeTime(t *testing.T) {
	r := newRoom(t, 60)
	events.Trigger(r.World, WaveCleared, 1)
	r.play(time.Second, Input{})
	events.Trigger(r.World, QuestDone, 8)
	r.play(time.Second, Input{})
	equal(t, "the second banner's opacity", r.Banner.Opacity, 1)
	r.play(500*time.Millisecond, Input{})
	equal(t, "its opacity at the end", r.Banner.Opacity, 0)
}

func TestAWoundLeavesNoMarkAndTheMenuNoTween(t *testing.T) {
	r := newRoom(t, 60)
	r.Hero.wound(r.Hero.Body.Pos)
	equal(t, "the flash at the blow", r.Hero.Body.Flash, 1)
	r.Update(Input{Pause: true})
	r.Update(Input{Pause: true})
	r.play(2*time.Second, Input{})
	equal(t, "flash and fading", r.Hero.Body.Flash+r.Hero.Body.Faded, 0)
	equal(t, "the camera's jolt", r.Camera.jolt, Vec{})
	equal(t, "the menu's tweens", systems.StopTweens(r.World, "menu"), 0)
}
