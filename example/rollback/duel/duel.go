// Package duel is the rules: two players race for coins, and dash into each other to steal one.
// It knows nothing of peers or of the screen.
//
// Three habits let it be rewound, saved, and played alike on any machine:
//
//   - All that changes is in a component, the random numbers too.
//   - A frame depends only on the world and on the inputs given to Step.
//   - Its own arithmetic is in integers. Some processors fuse a float's a + b*c, and round it differently.
package duel

import (
	"image"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// TPS is the number of frames in a second.
const TPS = components.Rate(60)

// The size of the field, in pixels.
const Width, Height = 256, 128

// Input is what one player does in one frame.
type Input struct {
	Move image.Point // each axis is -1, 0 or 1
	Dash bool
}

// Game is one copy of the duel. Its fields never change, so they need not go back.
type Game struct {
	World   donburi.World
	Clock   *components.Clock
	Players [2]*donburi.Entry
}

// New sets a game up. Games of the same seed are the same.
func New(seed uint64) *Game {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: int(TPS)})
	// A layout keeps its place in queries for good, so a wrong guess must not be the first to make one.
	rewind.DeclareLayout(w, Coin, components.Timer)
	rewind.Name(w, "states", states)

	g := &Game{World: w, Clock: systems.Clock(w, components.Scaled)}
	g.Players[0] = newPlayer(w, image.Pt(Width/4, Height/2), image.Pt(1, 0))
	g.Players[1] = newPlayer(w, image.Pt(Width*3/4, Height/2), image.Pt(-1, 0))
	startCoins(w, *rand.NewPCG(seed, 0))
	return g
}

// Step plays one frame.
func (g *Game) Step(inputs [2]Input) {
	for side, player := range g.Players {
		g.steer(player, inputs[side])
	}
	g.clash()
	g.collect()
	systems.Advance(g.World)
}

// Frame returns how many frames have been played.
func (g *Game) Frame() int {
	return int((g.Clock.Now()*time.Duration(TPS) + time.Second/2) / time.Second)
}

// Shutdown ends the game's timers and tweens.
func (g *Game) Shutdown() error { return systems.Shutdown(g.World) }

// near reports whether two places are less than a distance apart.
func near(a, b image.Point, distance int) bool { return squaredDistance(a, b) < distance*distance }

func squaredDistance(a, b image.Point) int {
	gap := a.Sub(b)
	return gap.X*gap.X + gap.Y*gap.Y
}
