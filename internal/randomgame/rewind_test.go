package randomgame

import (
	"slices"
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
	"pgregory.net/rapid"
)

// mark is a checkpoint, and the inputs that led to it.
type mark struct {
	cp     *rewind.Checkpoint
	inputs []uint64
}

// pair is a game that is rewound, and one that has played only the turns which were not undone.
type pair struct {
	seed              uint64
	rewound, straight *game
	inputs            []uint64
	marks             []*mark
}

func take(t rig.T, g *game) *rewind.Checkpoint {
	t.Helper()
	cp, err := rewind.Take(g.world)
	rig.Must(t, err)
	return cp
}

func sameStory(t rig.T, got, want Story) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	t.Fatalf("after\n%v\nthe game that was rewound tells\n%v\nbut the other tells\n%v",
		got[max(same-20, 0):same], got[same:min(same+3, len(got))], want[same:min(same+3, len(want))])
}

func (p *pair) play(t *rapid.T) {
	first := rapid.Uint64().Draw(t, "input")
	for i := range rapid.Uint64Range(1, 8).Draw(t, "turns") {
		input := p.seed + first*8 + i + uint64(len(p.inputs))<<32
		p.inputs = append(p.inputs, input)
		sameStory(t, p.rewound.playTurn(input, rewindable), p.straight.playTurn(input, rewindable))
	}
}

func (p *pair) take(t *rapid.T) {
	p.marks = append(p.marks, &mark{take(t, p.rewound), slices.Clone(p.inputs)})
}

func (p *pair) retake(t *rapid.T) {
	m := rig.OneOf(t, "checkpoint", p.marks...)
	rig.Must(t, m.cp.Retake())
	m.inputs = slices.Clone(p.inputs)
}

// restore goes to any checkpoint: earlier, later, or of a future that was undone.
func (p *pair) restore(t *rapid.T) {
	m := p.marks[len(p.marks)-1-rapid.IntRange(0, len(p.marks)-1).Draw(t, "checkpoint")]
	rig.Must(t, m.cp.Restore())
	p.inputs = slices.Clone(m.inputs)
	p.straight = newRewindableGame(p.seed)
	for _, input := range p.inputs {
		p.straight.playTurn(input, rewindable)
	}
	rig.Equal(t, "the checkpoint's sum", m.cp.Sum(), take(t, p.straight).Sum())
}

// mispredict plays turns that the other game never sees, with coroutines, and undoes them.
func (p *pair) mispredict(t *rapid.T) {
	p.take(t)
	first := rapid.Uint64().Draw(t, "input")
	for i := range rapid.Uint64Range(1, 8).Draw(t, "turns") {
		p.rewound.playTurn(^p.seed+first*8+i, mispredictable)
	}
	rig.Must(t, p.marks[len(p.marks)-1].cp.Restore())
}

func TestARewoundGameMatchesOneThatNeverWas(t *testing.T) {
	defer rig.Goroutines(t)()
	rig.Property(t, "15", func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		p := &pair{seed: seed, rewound: newRewindableGame(seed), straight: newRewindableGame(seed)}
		p.take(t)
		t.Repeat(map[string]func(*rapid.T){
			"play": p.play, "play on": p.play, "play more": p.play,
			"take": p.take, "retake": p.retake, "restore": p.restore, "mispredict": p.mispredict,
			"": func(t *rapid.T) { rig.Equal(t, "the sum", take(t, p.rewound).Sum(), take(t, p.straight).Sum()) },
		})
	})
}

// This is what rollback netcode does: in every turn it goes back a little, and plays up to the present again.
func TestRollingBackInEveryTurn(t *testing.T) {
	for seed := range uint64(8) {
		g, straight := newRewindableGame(seed), newRewindableGame(seed)
		history, d := rewind.NewHistory(g.world, 9), newDice(^seed)
		rig.Must(t, history.Record())
		var stories []Story
		for now := range 40 {
			stories = append(stories, straight.playTurn(seed<<32+uint64(now), rewindable))
			back := d.below(history.Len())
			rig.Must(t, history.Back(back))
			for turn := now - back; turn <= now; turn++ {
				sameStory(t, g.playTurn(seed<<32+uint64(turn), rewindable), stories[turn])
				rig.Must(t, history.Record())
			}
		}
		rig.Equal(t, "the sum", take(t, g).Sum(), take(t, straight).Sum())
	}
}

func TestCheckPassesRandomGames(t *testing.T) {
	for seed := range uint64(10) {
		g := newRewindableGame(seed)
		rig.Must(t, rewind.Check(g.world, 40, func(frame int) { g.playTurn(seed<<32+uint64(frame), rewindable) }))
	}
}
