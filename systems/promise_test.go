package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
	"pgregory.net/rapid"
)

const gameLength = 2 * sec

// cut returns frames of the lengths that next gives, which add up to a game. None of them is a
// rounded 1/n s, which would stand for a little more.
func cut(next func() time.Duration) (frames []time.Duration) {
	for left := gameLength; left > 0; {
		dt := min(next(), left)
		if dt > 0 && dt < sec && sec/(sec/dt) == dt && sec%dt != 0 {
			dt--
		}
		frames, left = append(frames, dt), left-dt
	}
	return frames
}

func TestSameEventsInTheSameOrderAtAnyFrameRate(t *testing.T) {
	defer rig.Goroutines(t)()
	panicking := append(slices.Clone(randomgame.Promised), randomgame.Explode)
	rig.Property(t, "150", func(t *rapid.T) {
		plan := drawPlan(t, map[bool][]randomgame.Move{false: randomgame.Promised, true: panicking}[rapid.Bool().Draw(t, "panics")])
		steady := func(fps int) []time.Duration {
			return slices.Repeat([]time.Duration{sec / time.Duration(fps)}, fps*int(gameLength/sec))
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "jitter"), 0))
		jitter := func(most time.Duration) []time.Duration {
			return cut(func() time.Duration {
				return time.Duration(random.Int64N(int64(most))) * time.Duration(min(random.IntN(8), 1))
			})
		}
		want := playPlan(t, plan, steady(1000))
		for _, run := range []struct {
			name   string
			frames []time.Duration
		}{
			{"30 fps", steady(30)}, {"60 fps", steady(60)}, {"144 fps", steady(144)},
			{"jitter", jitter(40 * ms)}, {"huge frames", jitter(gameLength)}, {"one frame", []time.Duration{gameLength}},
		} {
			got := playPlan(t, plan, run.frames)
			for i := range max(len(got), len(want)) {
				if i >= len(got) || i >= len(want) || got[i] != want[i] {
					from := max(i-30, 0)
					t.Fatalf("after\n%v\nwith %s:\n%v\nbut in 1 ms frames:\n%v", got[from:i], run.name, got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
				}
			}
		}
	})
}

func TestAnyGameEndsWithNothingLeft(t *testing.T) {
	defer rig.Goroutines(t)()
	rig.Property(t, "500", func(t *rapid.T) {
		dt := rig.OneOf(t, "frame", 10*ms, 70*ms, 500*ms)
		plan := drawPlan(t, slices.Concat(randomgame.Promised, randomgame.Promised, randomgame.Unruly))
		playPlan(t, plan, cut(func() time.Duration { return dt }))
	})
}
