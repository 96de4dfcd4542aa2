package systems_test

import (
	"testing"
	"time"

	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
	"pgregory.net/rapid"
)

func TestLoadedGameGoesOnLikeOneThatWasNeverSaved(t *testing.T) {
	rig.Property(t, "400", func(t *rapid.T) {
		game := randomgame.Saved{
			Seed:   rapid.Uint64().Draw(t, "seed"),
			Format: rig.OneOf(t, "format", randomgame.JSON, randomgame.Gob, randomgame.Keys),
			Break:  rapid.IntRange(0, randomgame.SavedFrames-1).Draw(t, "break"),
			Away:   rig.OneOf(t, "away", 0, 700*ms, 3*sec, 80*time.Hour),
			Rate:   rig.OneOf(t, "rate", 0, 0, 60, 144),
		}
		want, err := game.Play(false)
		rig.Must(t, err)
		got, err := game.Play(true)
		rig.Must(t, err)
		for i := range max(len(got), len(want)) {
			if i >= len(got) || i >= len(want) || got[i] != want[i] {
				t.Fatalf("after\n%v\nthe loaded game has:\n%v\nand the other:\n%v", got[max(i-10, 0):i], got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
			}
		}
	})
}
