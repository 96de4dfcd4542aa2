package arena

import (
	"testing"
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

func TestTheFirstWaveWaitsForThePlayer(t *testing.T) {
	for name, opening := range map[string]Input{"watched": {}, "skipped with a key that is held": {Swing: true}} {
		r := &room{Arena: New(Options{Config: systems.Config{TPS: 60}, WaitForPlayer: true}), tps: 60}
		r.play(10*time.Second, opening)
		r.play(time.Minute, Input{})
		r.Update(Input{Away: true})
		equal(t, name+": waiting", r.Waiting, true)
		equal(t, name+": a menu over the controls", r.Menu.Open(), false)
		equal(t, name+": monsters", r.count(Monster.Each), 0)

		r.play(100*time.Millisecond, Input{Move: Vec{X: 1}})
		equal(t, name+": waiting after a step", r.Waiting, false)
		equal(t, name+": the wave", r.Wave, 1)
		equal(t, "Shutdown", r.Shutdown(), nil)
	}
}

func TestTurningAwayPausesAndNeverResumes(t *testing.T) {
	r := newRoom(t, 60)
	r.dummy(1, Vec{Y: 6})
	r.Update(Input{Away: true})
	r.Update(Input{Away: true})
	r.play(time.Minute, Input{})
	equal(t, "paused", r.Menu.Open() && !r.Menu.Over, true)
	equal(t, "hearts", r.Hero.Hearts, MaxHearts)
}

func TestPointingChoosesThatLine(t *testing.T) {
	r := newRoom(t, 60)
	r.Update(Input{Pause: true})
	r.Update(Input{Point: Restart})
	equal(t, "the line pointed at", r.Menu.Choices[r.Menu.Cursor], Restart)
	r.Update(Input{Point: Resume, Confirm: true})
	equal(t, "the menu is open", r.Menu.Open(), false)
	equal(t, "chosen", r.Menu.Chosen, "")
}

func TestGameOverCannotBeLeftBeforeItIsSeen(t *testing.T) {
	r := newRoom(t, 60)
	events.Trigger(r.World, GameOver, Vec{})
	r.play(500*time.Millisecond, Input{Confirm: true})
	equal(t, "chosen while it slides in", r.Menu.Chosen, "")
	r.play(500*time.Millisecond, Input{Confirm: true})
	equal(t, "chosen after that", r.Menu.Chosen, Restart)
}

func TestGameOverWaitsUntilTheSwordIsLeftAlone(t *testing.T) {
	r := newRoom(t, 60)
	events.Trigger(r.World, GameOver, Vec{})
	sword := Input{Swing: true, Strike: true, Confirm: true}
	for range 20 {
		r.play(400*time.Millisecond, Input{})
		r.Update(sword)
	}
	equal(t, "chosen by the blows", r.Menu.Chosen, "")
	r.play(1100*time.Millisecond, Input{})
	r.Update(sword)
	equal(t, "chosen after a rest", r.Menu.Chosen, Restart)
}

func TestTwoPressesMakeAComboThoughNoFrameSawTheRelease(t *testing.T) {
	r := newRoom(t, 60)
	combos := 0
	events.On(r.World, Combo, func(Vec) { combos++ })
	r.Update(Input{Swing: true, Strike: true})
	r.play(90*time.Millisecond, Input{Swing: true})
	r.Update(Input{Swing: true, Strike: true})
	r.play(time.Second, Input{})
	equal(t, "combos", combos, 1)
}

func TestOnlyTheLivingCollectCoins(t *testing.T) {
	for hearts, gold := range map[int]int{1: 0, 2: 2} {
		r := newRoom(t, 60)
		r.Hero.Hearts = hearts
		r.Hero.wound(r.Hero.Body.Pos)
		r.Purse.drop(r.World, r.Hero.Body.Pos, Vec{}, r.Hero)
		r.Purse.drop(r.World, r.Hero.Body.Pos.Add(Vec{X: 30}), Vec{}, r.Hero)
		r.play(3*time.Second, Input{})
		equal(t, "gold", r.Purse.Gold, gold)
	}
}

func TestASkippedOpeningLeavesTheHeroBelowTheChest(t *testing.T) {
	r := &room{Arena: New(Options{Config: systems.Config{TPS: 60}}), tps: 60}
	r.play(300*time.Millisecond, Input{})
	r.Update(Input{Confirm: true})
	equal(t, "the hero's place", r.Hero.Body.Pos, heroStart)
	equal(t, "Shutdown", r.Shutdown(), nil)
}
