package duel_test

import (
	"image"
	"slices"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/systems/rewind"
)

func newGame(t *testing.T) *duel.Game {
	g := duel.New(1)
	t.Cleanup(func() {
		if err := g.Shutdown(); err != nil {
			t.Error(err)
		}
	})
	return g
}

func state(g *duel.Game, side int) string { return components.StateEvents.Get(g.Players[side]).State() }

func TestNoStateIsOutsideTheWorld(t *testing.T) {
	g := newGame(t)
	var inputs [][2]duel.Input
	strikes := 0
	err := rewind.Check(g.World, 1200, func(frame int) {
		if frame == len(inputs) {
			inputs = append(inputs, [2]duel.Input{g.Bot(0), g.Bot(1)})
		}
		g.Step(inputs[frame])
		if state(g, 0) == duel.Dazed || state(g, 1) == duel.Dazed {
			strikes++
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if coins := duel.Player.Get(g.Players[0]).Score + duel.Player.Get(g.Players[1]).Score; coins == 0 || strikes == 0 {
		t.Errorf("the bots took %d coins and were dazed in %d frames, which leaves rules unchecked", coins, strikes)
	}
}

func TestADashStealsACoinAndKnocksBack(t *testing.T) {
	g := newGame(t)
	blue, red := duel.Player.Get(g.Players[0]), duel.Player.Get(g.Players[1])
	red.Pos = blue.Pos.Add(image.Pt(40, 0))
	red.Score = 3
	want := red.Pos.Add(image.Pt(48, 0))

	g.Step([2]duel.Input{{Dash: true}})
	for range 38 {
		g.Step([2]duel.Input{})
	}
	if blue.Score != 1 || red.Score != 2 || red.Pos != want || state(g, 1) != duel.Dazed {
		t.Errorf("the score is %d to %d, and red is %s at %v; want 1 to 2, and dazed at %v", blue.Score, red.Score, state(g, 1), red.Pos, want)
	}
}

func TestAHeldDashComesEvery90Frames(t *testing.T) {
	g := newGame(t)
	var starts []int
	for frame := range 200 {
		before := state(g, 0)
		g.Step([2]duel.Input{{Move: image.Pt(-1, 0), Dash: true}})
		if before == duel.Free && state(g, 0) == duel.Dashing {
			starts = append(starts, frame)
		}
	}
	if !slices.Equal(starts, []int{0, 90, 180}) {
		t.Errorf("dashes began in frames %v", starts)
	}
}

func TestCoinsAndTheirTweensDoNotPileUp(t *testing.T) {
	g := newGame(t)
	for _, e := range g.Players {
		duel.Player.Get(e).Pos = image.Pt(0, 0) // out of the way
	}
	most := 0
	for frame := range 3000 {
		g.Step([2]duel.Input{})
		if frame < 600 {
			most = max(most, g.World.Len())
		}
	}
	if g.World.Len() > most {
		t.Errorf("there are %d entities, and were at most %d in the first ten seconds", g.World.Len(), most)
	}
}
