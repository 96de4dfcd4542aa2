package arena

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

// A change of input is read at a frame, so only a player who holds still has the very same fight.
func TestAFightIsTheSameAtAnyFrameRate(t *testing.T) {
	fight := func(tps int) (story []string) {
		r := &room{Arena: New(Options{Config: systems.Config{TPS: tps}}), tps: tps}
		r.play(5*time.Second, Input{}) // the opening
		events.Listen(r.World, events.Named, func(m events.Message) {
			if m.Name != CoinTaken { // coins fly on Scaled, on through a hit-stop
				story = append(story, fmt.Sprint(r.Action.Now().Round(time.Millisecond), " ", m.Name, " ", m.Payload))
			}
		})
		for r.Hero.Alive() && r.Action.Now() < time.Minute {
			r.Update(Input{Swing: true})
		}
		equal(t, "Shutdown", r.Shutdown(), nil)
		return story
	}
	want := fight(60)
	equal(t, "the fight is a long one", len(want) > 50, true)
	for _, tps := range []int{7, 24, 30, 144, 1000} {
		if got := fight(tps); !slices.Equal(got, want) {
			i := 0
			for i < min(len(got), len(want))-1 && got[i] == want[i] {
				i++
			}
			t.Errorf("at %d frames a second, event %d is %q, and at 60 %q", tps, i, got[i], want[i])
		}
	}
}
