package systems_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
	"pgregory.net/rapid"
)

func drawPlan(t *rapid.T, moves []randomgame.Move) randomgame.Plan {
	steps := rapid.Custom(func(t *rapid.T) randomgame.Step {
		n := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "step"), 0)) // rapid's own numbers lean towards 0
		return randomgame.Step{Move: moves[n.IntN(len(moves))], Seed: n.Uint64N(1_000_000)}
	})
	return randomgame.Plan{
		Steps:   rapid.SliceOfN(steps, rig.OneOf(t, "least", 1, 30, 200), 300).Draw(t, "steps"),
		Phase:   rig.OneOf(t, "phase", components.Update, components.FixedUpdate, components.LateUpdate),
		Scale:   rig.OneOf(t, "scale", 0, 0.3, 1.5),
		Recover: rapid.Bool().Draw(t, "recovers"),
	}
}

// playPlan returns the game's story, and checks that it ends with nothing left open or alive.
func playPlan(t *rapid.T, plan randomgame.Plan, frames []time.Duration) randomgame.Story {
	outcome := plan.Play(frames)
	defer func() {
		if t.Failed() {
			t.Logf("the story:\n%v", outcome.Story)
		}
	}()
	for _, fault := range outcome.Faults {
		t.Errorf("%s", fault)
	}
	rig.Equal(t, "what was never closed", fmt.Sprint(outcome.Unclosed), "[]")
	rig.Equal(t, "the count of entities left over", outcome.Leaked, 0)
	for _, err := range outcome.Errors {
		rig.WantError(t, err, "toki: panic: boom")
	}
	return outcome.Story
}
