package components_test

import (
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
)

func TestSetRemainingTakesUpAnEditedInterval(t *testing.T) {
	for name, c := range map[string]struct {
		settings components.TimerData
		played   int // seconds
		want     float64
	}{
		"in the first period":  {components.TimerData{Interval: 45 * sec}, 15, 15.0 / 35},
		"in a later one":       {components.TimerData{Delay: 5 * sec, Interval: 45 * sec}, 20, 15.0 / 35},
		"with only a Delay":    {components.TimerData{Delay: 45 * sec, Times: 2}, 15, 15.0 / 35},
		"not in its own Delay": {components.TimerData{Delay: 50 * sec, Interval: 45 * sec}, 15, 30.0 / 50},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
				timer := start(c.settings)
				g.Frames(c.played, sec)
				timer.Interval = 35 * sec
				timer.SetRemaining(20 * sec)
				rig.Equal(t, "Progress", timer.Progress(), c.want)
			})
		})
	}
}

func TestGettersOfANilTimer(t *testing.T) {
	var timer *components.TimerData
	rig.Equal(t, "the getters", readTimer(timer), "0s 0 0 false false true false")
	rig.Equal(t, "JustFired", timer.JustFired(), false)
}
