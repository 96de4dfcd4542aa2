package duel

import (
	"image"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// In pixels, and pixels a frame.
const (
	PlayerRadius = 8
	runSpeed     = 1
	dashSpeed    = 4
	knockBack    = 48
)

// The states of a player, and the window in which a dash hurts.
const (
	Free    = "free"
	Dashing = "dashing"
	Dazed   = "dazed"
	hit     = "hit"
)

var states = []components.State{
	{Name: Free},
	{Name: Dashing, Length: TPS.Ticks(16), Next: Free, Frames: []components.Frame{{Name: hit, At: 0.125, Until: 0.875}}},
	{Name: Dazed, Length: TPS.Ticks(45), Next: Free},
}

// PlayerData is one of the two players. Its entity also has a state table.
type PlayerData struct {
	Pos, Facing image.Point
	Score       int
	Dash        components.Cooldown
}

// Player is the component type of PlayerData.
var Player = donburi.NewComponentType[PlayerData]()

func newPlayer(w donburi.World, pos, facing image.Point) *donburi.Entry {
	e := w.Entry(w.Create(Player, components.StateEvents))
	Player.SetValue(e, PlayerData{Pos: pos, Facing: facing, Dash: components.Cooldown{Length: TPS.Ticks(90)}})
	components.StateEvents.SetValue(e, components.StateEventsData{States: states, Quiet: true})
	return e
}

func (g *Game) steer(e *donburi.Entry, in Input) {
	p, table := Player.Get(e), components.StateEvents.Get(e)
	switch table.State() {
	case Dashing:
		p.Pos = onField(p.Pos.Add(p.Facing.Mul(dashSpeed)))
	case Free:
		p.Pos = onField(p.Pos.Add(in.Move.Mul(runSpeed)))
		if in.Move != (image.Point{}) {
			p.Facing = in.Move
		}
		if !in.Dash || !p.Dash.Ready(g.Clock) {
			return
		}
		p.Dash.Start(g.Clock)
		table.Play(Dashing)
	}
}

// clash lets a dash strike the other player. Two that meet head on pass each other.
func (g *Game) clash() {
	for side, attacker := range g.Players {
		victim := g.Players[1-side]
		dangerous := components.StateEvents.Get(attacker).InWindow(hit)
		exposed := components.StateEvents.Get(victim).State() == Free
		if dangerous && exposed && near(Player.Get(attacker).Pos, Player.Get(victim).Pos, 2*PlayerRadius) {
			g.strike(Player.Get(attacker), victim)
		}
	}
}

func (g *Game) strike(attacker *PlayerData, e *donburi.Entry) {
	victim := Player.Get(e)
	stolen := min(victim.Score, 1)
	victim.Score -= stolen
	attacker.Score += stolen

	components.StateEvents.Get(e).Play(Dazed)
	to := onField(victim.Pos.Add(attacker.Facing.Mul(knockBack)))
	slide := tween.All(tween.To(&victim.Pos.X, to.X, TPS.Ticks(30)), tween.To(&victim.Pos.Y, to.Y, TPS.Ticks(30)))
	systems.Tween(g.World, slide.Ease(ease.OutCubic)).OwnedBy(e.Entity())
}

// onField returns the nearest place at which a player is wholly on the field.
func onField(p image.Point) image.Point {
	p.X = min(max(p.X, PlayerRadius), Width-PlayerRadius)
	p.Y = min(max(p.Y, PlayerRadius), Height-PlayerRadius)
	return p
}
