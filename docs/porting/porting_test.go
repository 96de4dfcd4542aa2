package porting_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/docs/porting/internal/after"
	"github.com/toki/toki/docs/porting/internal/before"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// game is a ported game, whose one system does what the test says.
type game struct {
	*ecs.ECS
	clock *components.Clock
	play  func()
}

func newGame() *game {
	g := &game{ECS: ecs.NewECS(donburi.NewWorld()), play: func() {}}
	g.clock = after.Install(g.ECS, func(*ecs.ECS) { g.play() })
	return g
}

// compare plays 120 frames, in each of which step returns what the two versions show. It returns the
// frames in which that changed.
func compare[V comparable](t *testing.T, step func(frame int) (old, ported V)) (changes string) {
	t.Helper()
	var last V
	for frame := 1; frame <= 120; frame++ {
		old, ported := step(frame)
		rig.Equal(t, fmt.Sprint("in frame ", frame, " the port"), ported, old)
		if ported != last {
			changes += fmt.Sprintf("%d:%v ", frame, ported)
		}
		last = ported
	}
	return changes
}

func TestFrameCounter(t *testing.T) {
	g := newGame()
	old, ported := before.Hero{Health: 5}, after.Hero{Health: 5}
	g.play = func() { ported.Hit(g.clock) }
	rig.Equal(t, "the health", compare(t, func(int) (int, int) {
		old.Update()
		old.Hit()
		g.Update()
		return old.Health, ported.Health
	}), "1:4 46:3 91:2 ")
}

func TestTimerInAComponent(t *testing.T) {
	g := newGame()
	old, ported := before.NewTurret(), after.NewTurret(g.clock)
	var oldShots, portedShots int
	rig.Equal(t, "the shots", compare(t, func(frame int) (int, int) {
		seesHero := frame < 50 || frame > 84
		old.Update(seesHero, func() { oldShots++ })
		g.play = func() { ported.Update(g.clock, seesHero, func() { portedShots++ }) }
		g.Update()
		return oldShots, portedShots
	}), "20:1 40:2 85:3 105:4 ")
}

func TestStateTimer(t *testing.T) {
	g := newGame()
	var old before.Guard
	var ported after.Guard
	g.play = func() { ported.Update(g.clock) }
	rig.Equal(t, "the moods", compare(t, func(frame int) (string, string) {
		old.Update()
		g.Update()
		if frame%40 == 0 {
			old.SetMood("alert")
			ported.SetMood(g.clock, "alert")
		}
		return old.Mood, ported.Mood
	}), "40:alert 50:chasing 80:alert 90:chasing 120:alert ")
}

// The port goes through the same states. It can be a frame ahead, as the page says.
func TestSwitchOverStates(t *testing.T) {
	g := newGame()
	old, ported := before.Fighter{State: "idle"}, after.NewFighter(g.World)
	var oldStates, portedStates []string
	for frame := 1; frame <= 200; frame++ {
		old.Moving = frame > 5 && frame < 20
		after.Moving.SetValue(ported, old.Moving)
		if slices.Contains([]int{10, 16, 100, 101}, frame) { // the last comes too early for a combo
			old.Attack()
			after.Attack(ported)
		}
		old.Update()
		g.Update()
		oldStates = append(oldStates, old.State)
		portedStates = append(portedStates, components.StateEvents.Get(ported).State())
	}
	const want = "[idle run punch kick idle punch idle]"
	rig.Equal(t, "the states before", fmt.Sprint(slices.Compact(oldStates)), want)
	rig.Equal(t, "the states after", fmt.Sprint(slices.Compact(portedStates)), want)
}

func TestFade(t *testing.T) {
	g := newGame()
	var old before.Curtain
	var ported after.Curtain
	var oldClosed, portedClosed bool
	old.Close(func() { oldClosed = true })
	ported.Close(g.World, func() { portedClosed = true })
	rig.Equal(t, "the end", compare(t, func(int) (bool, bool) {
		old.Update()
		g.Update()
		rig.Equal(t, "Alpha", fmt.Sprintf("%.6f", ported.Alpha), fmt.Sprintf("%.6f", old.Alpha))
		return oldClosed, portedClosed
	}), "30:true ")
}

func TestHitStop(t *testing.T) {
	g := newGame()
	var old before.Game
	rig.Equal(t, "the frozen frames", compare(t, func(frame int) (bool, bool) {
		oldFrozen, portedFrozen := true, true
		old.Update(func() { oldFrozen = false })
		g.play = func() { portedFrozen = false }
		g.Update()
		if frame == 10 || frame == 50 || frame == 52 {
			old.HitStop()
			after.HitStop(g.clock)
		}
		return oldFrozen, portedFrozen
	}), "11:true 15:false 51:true 57:false ")
}
