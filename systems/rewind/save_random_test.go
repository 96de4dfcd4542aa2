package rewind_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
)

var launch = time.Date(2030, time.March, 30, 12, 0, 0, 0, time.UTC)

func TestGamesThatAreSavedMatchOnesThatAreNot(t *testing.T) {
	games := uint64(12)
	if rig.Soak() {
		games = 200
	}
	for seed := range games {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rate, dice := []int{60, 144, 30}[seed%3], rand.New(rand.NewPCG(seed, 2))
			plain, saved := randomgame.NewWhole(seed, rate, launch), randomgame.NewWhole(seed, rate, launch)
			for part := range 50 * randomgame.PartsOfFrame {
				if dice.IntN(12) == 0 {
					var err error
					saved, err = saved.Reload(dice.Uint64())
					rig.Must(t, err)
				}
				plain.Story, saved.Story = nil, nil
				plain.Step()
				saved.Step()
				for i := range max(len(plain.Story), len(saved.Story)) {
					if i >= min(len(plain.Story), len(saved.Story)) || plain.Story[i] != saved.Story[i] {
						t.Fatalf("in part %d, the game went\n%v\nand the saved one\n%v", part, plain.Story[max(i-2, 0):min(i+2, len(plain.Story))], saved.Story[max(i-2, 0):min(i+2, len(saved.Story))])
					}
				}
				if part%7 == 0 && wholeSum(t, plain) != wholeSum(t, saved) {
					t.Fatalf("in part %d, the sums differ", part)
				}
			}
		})
	}
}

func wholeSum(t *testing.T, g *randomgame.Whole) uint64 {
	t.Helper()
	sum, err := g.Sum()
	rig.Must(t, err)
	return sum
}
