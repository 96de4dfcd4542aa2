package randomgame_test

import (
	"testing"

	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
)

func TestRoamingGamesComeThroughWhole(t *testing.T) {
	defer rig.Goroutines(t)()
	for seed := range uint64(600) {
		outcome := randomgame.Roam(seed)
		if len(outcome.Faults) > 0 || outcome.Leaked != 0 || len(outcome.Unclosed) > 0 {
			t.Fatalf("%v\ngame %d has the faults %q, left %d entities, and never closed %q",
				outcome.Story, seed, outcome.Faults, outcome.Leaked, outcome.Unclosed)
		}
	}
}
