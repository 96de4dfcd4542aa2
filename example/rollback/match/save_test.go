package match_test

import (
	"testing"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
)

func TestADroppedPeerRejoinsInANewWorld(t *testing.T) {
	m := newMatch(t, 1)
	blue, red := &m.Sides[0], &m.Sides[1]
	for _, lag := range []int{0, 6, match.MaxLag} {
		m.Link.Lag, m.Link.Jitter = lag, lag
		playBots(t, m, 100)
		old, frame := red.Peer.Game.World, blue.Peer.Frame()+match.AwayTicks
		must(t, m.Drop())
		playBots(t, m, match.AwayTicks-2)
		must(t, m.Drop())   // changes nothing
		must(t, m.Rewind()) // plays on
		if red.Peer != nil {
			t.Fatal("red is back early")
		}
		playBots(t, m, 1)
		if red.Peer.Game.World == old || red.Peer.Oldest() != frame || m.Checked != frame || !m.Agree() {
			t.Fatalf("%v; want a new world that begins at frame %d", m, frame)
		}

		playBots(t, m, 150)
		if !m.Agree() || m.Checked < frame+50 || lag > 0 && red.Rollbacks == 0 {
			t.Fatalf("after playing on: %v", m)
		}
		for range 200 {
			must(t, m.Rewind())
		}
		if !m.Agree() || !m.AtLimit || m.Checked != frame {
			t.Fatalf("%v; want rewinding to stop at frame %d", m, frame)
		}
	}
}

func TestALoadBringsADroppedPeerBack(t *testing.T) {
	m := newMatch(t, 1)
	must(t, m.Drop())
	playBots(t, m, 30)
	data, err := m.Save()
	must(t, err)
	must(t, m.Load(data))
	playBots(t, m, 50)
	if !m.Agree() || m.Checked < 60 {
		t.Error(m)
	}
}

func TestASaveWithoutBothPlayersIsRefused(t *testing.T) {
	g := duel.New(1)
	g.Players[1].Remove()
	data, err := g.Save()
	must(t, err)
	must(t, g.Shutdown())
	if newMatch(t, 1).Load(data) == nil {
		t.Error("it was loaded")
	}
}

func TestAGameThatIsLoadedOftenIsOneThatWasNeverSaved(t *testing.T) { loadOften(t, 1, 600, 23) }

func TestAGameCanBeLoadedInEveryFrame(t *testing.T) {
	rig.SoakOnly(t, "it loads a world for each frame")
	loadOften(t, 2, 900, 1)
}

func loadOften(t *testing.T, seed uint64, frames, every int) {
	inputs, sums := playAlone(t, seed, frames)
	g := duel.New(seed)
	for frame, in := range inputs {
		if frame%every == 0 {
			data, err := g.Save()
			must(t, err)
			must(t, g.Shutdown())
			g, err = duel.Load(data)
			must(t, err)
			checkpoint, err := rewind.Take(g.World)
			must(t, err)
			if g.Frame() != frame || checkpoint.Sum() != sums[frame] {
				t.Fatalf("seed %d: frame %d is loaded as frame %d, with the sum %016x; want %016x", seed, frame, g.Frame(), checkpoint.Sum(), sums[frame])
			}
		}
		g.Step(in)
	}
	must(t, g.Shutdown())
}
