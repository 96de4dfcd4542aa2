package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Stage is what the opening shows.
type Stage struct {
	Dark, Bars, Title float64 // from 0 to 1
	Caption           string
	Typed             int      // how many of the caption's letters show
	Torches           []*Torch // those that are lit
	Fighting          bool     // the opening is over
}

// Torch is a light on the wall.
type Torch struct {
	Pos  Vec
	Glow float64 // from 0 to 1
}

// torchTag names a torch in the inspector.
var torchTag = donburi.NewTag("Torch")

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
			a.Stage.Title = 0
			a.Stage.Fighting = true
			events.Emit(a.World, FightBegan, skipped)

			const lift = 400 * time.Millisecond
			co.Tween(tween.All(tween.To(&a.Stage.Dark, 0, lift), tween.To(&a.Stage.Bars, 0, lift)).Ease(ease.InOutQuad))
		},
	})
}

// cutscene is stopped wherever it is by a skip, and so is the tween that it waits for.
func (a *Arena) cutscene(co *components.Co) {
	const walk = 1400 * time.Millisecond
	stage, hero := &a.Stage, a.Hero
	stage.Dark = 1
	stage.Bars = 1
	hero.Body.place(heroStart.Sub(Vec{X: walkSpeed * walk.Seconds()}))

	hero.want.Move = Vec{X: 1}
	co.Tween(tween.All(tween.To(&stage.Dark, 0.4, walk), stage.say("One knight. One cellar. Two chests.", walk)))
	hero.want.Move = Vec{}

	for range torches {
		co.Tween(tween.By(&stage.Dark, -0.06, 160*time.Millisecond))
		a.lightTorch()
	}
	hero.Anim.Request("swing", 0)
	co.Tween(
		tween.All(
			tween.To(&stage.Title, 1, 400*time.Millisecond).Ease(ease.OutCubic),
			stage.say("Something down here likes the light.", time.Second),
		),
		tween.Wait(1100*time.Millisecond),
		tween.To(&stage.Title, 0, 300*time.Millisecond),
	)
}

// say sets the caption, and returns the step that types it out.
func (s *Stage) say(caption string, length time.Duration) tween.Step {
	s.Caption = caption
	return tween.FromTo(&s.Typed, 0, len(caption), length)
}

func (a *Arena) lightTorch() {
	n := len(a.Stage.Torches)
	torch := &Torch{Pos: torches[n]}
	a.Stage.Torches = append(a.Stage.Torches, torch)
	e := newFigure(a.World, art.Torch, "burn", torch.Pos, systems.Clock(a.World, components.Scaled), torchTag)
	flame := components.StateEvents.Get(e)
	flame.Quiet = true
	glow := systems.StartTween(a.World, components.TweenData{
		Tag: "torch", Owner: e.Entity(),
		Step: tween.Seq(
			tween.To(&torch.Glow, 1, 200*time.Millisecond),
			tween.To(&torch.Glow, 0.8, 280*time.Millisecond).Ease(ease.InOutSine).Yoyo().Repeat(components.Forever),
		),
	})
	speed := 0.85 + 0.06*float64(n) // so that they do not flicker as one
	flame.SetSpeed(speed)
	glow.SetSpeed(speed)
}
