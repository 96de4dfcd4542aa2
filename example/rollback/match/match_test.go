package match_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/peer"
	"github.com/toki/toki/systems/rewind"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMatch(t *testing.T, seed uint64) *match.Match {
	t.Helper()
	m, err := match.New(seed)
	must(t, err)
	t.Cleanup(func() { must(t, m.Shutdown()) })
	return m
}

func playBots(t *testing.T, m *match.Match, ticks int) {
	t.Helper()
	for range ticks {
		must(t, m.Play(m.Bots()))
	}
}

// playAlone plays one game with no guess and no restore. It returns the inputs and the sum of each frame.
func playAlone(t *testing.T, seed uint64, frames int) (inputs [][2]duel.Input, sums []uint64) {
	t.Helper()
	g := duel.New(seed)
	checkpoint, err := rewind.Take(g.World)
	must(t, err)
	for range frames {
		must(t, checkpoint.Retake())
		sums = append(sums, checkpoint.Sum())
		inputs = append(inputs, [2]duel.Input{g.Bot(0), g.Bot(1)})
		g.Step(inputs[len(inputs)-1])
	}
	must(t, g.Shutdown())
	return inputs, sums
}

func TestConfirmedFramesAreThoseOfAGameWithNoLink(t *testing.T) {
	const frames = 900
	for seed := range uint64(3) {
		inputs, sums := playAlone(t, seed, frames)
		m := newMatch(t, seed)
		blue, red := &m.Sides[0], &m.Sides[1]
		random := rand.New(rand.NewPCG(seed, 2))
		for tick := 1; max(blue.Peer.Frame(), red.Peer.Frame()) < frames-1; tick++ {
			if tick%60 == 0 {
				m.Link.Lag = random.IntN(match.MaxLag + 1)
				m.Link.Jitter = random.IntN(match.MaxJitter + 1)
			}
			if tick%250 >= 230 {
				must(t, m.Rewind())
			} else {
				must(t, m.Play([2]duel.Input{inputs[blue.Peer.Frame()][0], inputs[red.Peer.Frame()][1]}))
			}
			if want := sums[m.Checked]; blue.Sum != want || red.Sum != want {
				t.Fatalf("seed %d: %v; want the sum %016x", seed, m, want)
			}
		}
		if m.Checked < frames-2*peer.MaxGuesses || min(blue.Rollbacks, red.Rollbacks) < 10 {
			t.Errorf("seed %d put little to the test: %v", seed, m)
		}
	}
}

func TestOnlyAWrongGuessIsRolledBack(t *testing.T) {
	m := newMatch(t, 1)
	m.Link.Lag = 5
	m.Link.Jitter = 0
	for range 60 {
		must(t, m.Play([2]duel.Input{{Move: image.Pt(0, 1)}}))
	}
	// Blue guesses rightly that red stands still. Red is wrong once, until blue's first input comes.
	if m.Sides[0].Rollbacks != 0 || m.Sides[1].Rollbacks != 1 || m.Sides[1].Replayed[128-60+5] != 5 {
		t.Errorf("%v, and red played again %v", m, m.Sides[1].Replayed)
	}
}

func TestAPeerThatHearsNothingWaits(t *testing.T) {
	m := newMatch(t, 1)
	m.Link.Lag = 100
	playBots(t, m, 90)
	if p := m.Sides[0].Peer; !p.Waiting() || p.Frame() != peer.MaxGuesses {
		t.Errorf("it is at frame %d", p.Frame())
	}
}

func TestRewindingStopsAtTheOldestFrameAndPlayGoesOn(t *testing.T) {
	for ticks, oldest := range map[int]int{50: 0, 400: 101} {
		m := newMatch(t, 1)
		playBots(t, m, ticks)
		for range 400 {
			must(t, m.Rewind())
			if m.AtLimit != (m.Checked == oldest) {
				t.Fatalf("%v; AtLimit is %t, and the limit is frame %d", m, m.AtLimit, oldest)
			}
		}
		if m.Checked != oldest || m.Sides[0].Peer.Frame() != oldest {
			t.Errorf("after %d ticks: %v; want frame %d", ticks, m, oldest)
		}
		playBots(t, m, 100)
		if !m.Agree() || m.AtLimit || m.Checked < oldest+80 {
			t.Errorf("after playing on: %v", m)
		}
	}
}

func TestADisagreementIsCaughtAndKept(t *testing.T) {
	m := newMatch(t, 1)
	for tick := range 400 {
		if tick == 30 {
			duel.Player.Get(m.Sides[1].Peer.Game.Players[0]).Score += 10
		}
		must(t, m.Play([2]duel.Input{}))
	}
	if m.Agree() || m.Checked != 31 {
		t.Errorf("%v; want different sums at frame 31", m)
	}
}
