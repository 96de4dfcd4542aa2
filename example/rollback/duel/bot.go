package duel

import (
	"cmp"
	"image"
	"math"
)

// Bot returns what a computer player would do now: run to the nearest coin, and dash at a rival who is
// close. Like a person, it sees only its own copy of the game.
func (g *Game) Bot(side int) Input {
	me, rival := Player.Get(g.Players[side]), Player.Get(g.Players[1-side])
	reach := 40 + 24*side // bots of one reach would always dash together, and pass each other
	if near(me.Pos, rival.Pos, reach) && me.Dash.Ready(g.Clock) {
		return Input{Move: toward(me.Pos, rival.Pos), Dash: true}
	}
	goal, least := me.Pos, math.MaxInt
	for e := range Coin.Iter(g.World) {
		pos := Coin.Get(e).Pos
		distance := squaredDistance(me.Pos, pos)
		if distance < least {
			goal = pos
			least = distance
		}
	}
	return Input{Move: toward(me.Pos, goal)}
}

// toward leaves out an axis on which the goal is nearly reached.
func toward(from, to image.Point) image.Point {
	gap := to.Sub(from).Div(PlayerRadius)
	return image.Pt(cmp.Compare(gap.X, 0), cmp.Compare(gap.Y, 0))
}
