package rewind_test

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

// rewindAtRandom plays, takes, retakes and restores in any order. Each frame, and the sum after each
// move, must be those of a game that has played only the frames that were not undone, and was never restored.
func rewindAtRandom(t *rapid.T, declared bool, nextInput func(frame int) uint64) {
	g, straight := newGame(declared), newGame(declared)
	var inputs []uint64
	marks := []*mark{{cp: take(t, g.w)}}
	t.Repeat(map[string]func(*rapid.T){
		"play": func(t *rapid.T) {
			for range rapid.IntRange(1, 12).Draw(t, "frames") {
				input := nextInput(len(inputs))
				inputs = append(inputs, input)
				rig.Equal(t, "the frame", g.play(input), straight.play(input))
			}
		},
		"take": func(t *rapid.T) {
			marks = append(marks, &mark{take(t, g.w), slices.Clone(inputs)})
		},
		"retake": func(t *rapid.T) {
			m := marks[rapid.IntRange(0, len(marks)-1).Draw(t, "checkpoint")]
			rig.Must(t, m.cp.Retake())
			m.inputs = slices.Clone(inputs)
		},
		"restore": func(t *rapid.T) {
			m := marks[rapid.IntRange(0, len(marks)-1).Draw(t, "checkpoint")]
			inputs = slices.Clone(m.inputs)
			straight = newGame(declared)
			for _, input := range inputs {
				straight.play(input)
			}
			rig.Equal(t, "the checkpoint's sum", m.cp.Sum(), take(t, straight.w).Sum())
			g.heard = nil
			rig.Must(t, m.cp.Restore())
			rig.Equal(t, "calls during the restore", len(g.heard), 0)
		},
		"": func(t *rapid.T) {
			rig.Equal(t, "the world", g.String(), straight.String())
			rig.Equal(t, "the sum", take(t, g.w).Sum(), take(t, straight.w).Sum())
		},
	})
}

func TestAnyFutureMatchesAGameThatWasNeverRewound(t *testing.T) {
	rig.Property(t, "60", func(t *rapid.T) {
		input := rapid.Uint64().Draw(t, "seed")
		rewindAtRandom(t, true, func(int) uint64 {
			input++ // so no frame is played the same way twice
			return input
		})
	})
}

func TestTheSameInputMatchesWithLayoutsMadeInPlay(t *testing.T) {
	rig.Property(t, "60", func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		rewindAtRandom(t, false, func(frame int) uint64 { return seed + uint64(frame) })
	})
}

func TestCheckPassesRandomGames(t *testing.T) {
	for seed := range uint64(10) {
		g := newGame(true)
		rig.Must(t, rewind.Check(g.w, 100, func(frame int) { g.play(seed<<32 + uint64(frame)) }))
	}
}
