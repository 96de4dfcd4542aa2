package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
)

// Stage is what the opening shows. Each number runs from 0 to 1.
type Stage struct {
	Dark, Bars, Title float64
	Caption           string
	Torches           []Vec // those that are lit
	Fighting          bool  // the opening is over
}

var torches = []Vec{{X: 120, Y: 56}, {X: 488, Y: 56}, {X: 200, Y: 56}, {X: 408, Y: 56}, {X: 272, Y: 56}, {X: 336, Y: 56}}

// startOpening runs the cutscene up to its first wait. For the first world, that is before RunGame.
func (a *Arena) startOpening(skip bool) {
	systems.StartCoroutine(a.World, components.CoroutineData{
		Name: "opening", Clock: a.Action.ID(),
		Run: func(co *components.Co) {
			untilKey := func(co *components.Co) {
				co.WaitUntil(func() bool { return skip || a.Input.Confirm || a.Input.Swing })
			}
			skipped := co.Race(untilKey, a.cutscene) == 0

			// Whichever won, the stage is left the same.
			for len(a.Stage.Torches) < len(torches) {
				a.lightTorch()
			}
			a.Hero.want = Input{}
			a.Hero.Body.place(heroStart)
			a.Stage.Title, a.Stage.Caption, a.Stage.Fighting = 0, "", true
			events.Emit(a.World, FightBegan, skipped)

			dark, bars := a.Stage.Dark, a.Stage.Bars
			co.Over(400*time.Millisecond, func(p float64) { a.Stage.Dark, a.Stage.Bars = dark*(1-p), bars*(1-p) })
		},
	})
}

func (a *Arena) cutscene(co *components.Co) {
	const walk = 1400 * time.Millisecond
	stage, hero := &a.Stage, a.Hero
	stage.Dark, stage.Bars = 1, 1
	hero.Body.place(heroStart.Sub(Vec{X: walkSpeed * walk.Seconds()}))

	stage.Caption = "One knight. One cellar. One chest."
	hero.want.Move = Vec{X: 1}
	co.Over(walk, func(p float64) { stage.Dark = 1 - 0.6*p })
	hero.want.Move = Vec{}

	for i := range torches {
		co.Wait(160 * time.Millisecond)
		a.lightTorch()
		stage.Dark = 0.4 * (1 - float64(i+1)/float64(len(torches)))
	}
	stage.Caption = "Something down here likes the light."
	hero.want.Swing = true
	co.Over(400*time.Millisecond, func(p float64) { stage.Title = p })
	co.Wait(1700 * time.Millisecond)
	co.Over(300*time.Millisecond, func(p float64) { stage.Title = 1 - p })
}

func (a *Arena) lightTorch() {
	n := len(a.Stage.Torches)
	a.Stage.Torches = torches[:n+1]
	e := newFigure(a.World, art.Torch, "burn", torches[n], systems.Clock(a.World, components.Scaled))
	flame := components.StateEvents.Get(e)
	flame.Quiet = true
	flame.SetSpeed(0.85 + 0.06*float64(n)) // so that they do not flicker as one
}
