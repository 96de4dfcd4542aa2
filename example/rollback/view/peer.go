package view

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/peer"
)

// fieldTop is how far a field is below its title.
const fieldTop = lineHeight + 3

var sideColours = [2]color.RGBA{blue, red}

// drawPeer draws the game as one peer believes it to be, and that peer's rollbacks below it.
func drawPeer(b brush, m *match.Match, side int, title string) {
	s := &m.Sides[side]
	b.text(title, 0, 0, left, sideColours[side])
	if s.Peer == nil {
		drawAbsence(b.at(image.Pt(0, fieldTop)), m.Away)
		return
	}
	b.text(fmt.Sprint("frame ", s.Peer.Frame()), duel.Width, 0, right, steel)

	status, border := fmt.Sprintf("%2d guessed", s.Peer.Frame()-s.Peer.Confirmed()), stone
	switch {
	case m.AtLimit:
		status, border = "rewind limit", white
	case m.Rewinding:
		status, border = "rewinding", violet
	case s.Peer.Waiting():
		status = "waiting"
	case slices.Max(s.Replayed[len(s.Replayed)-8:]) > 0:
		border = flame
	}
	b = b.at(image.Pt(0, fieldTop))
	b.rect(image.Rect(0, 0, duel.Width, duel.Height).Inset(-1), border)
	drawGame(b, s.Peer.Game)
	if m.AtLimit {
		drawNotice(b, Notice{Text: "Rewinding has reached its limit."})
	}

	b = b.at(image.Pt(0, duel.Height+3))
	drawRollbacks(b, s.Replayed[:])
	b.text(fmt.Sprint("Rollbacks: ", s.Rollbacks), 0, peer.MaxGuesses+3, left, flame)
	b.text(status, duel.Width, peer.MaxGuesses+3, right, steel)
}

func drawAbsence(b brush, ticks int) {
	field := image.Rect(0, 0, duel.Width, duel.Height)
	b.rect(field.Inset(-1), stone)
	b.rect(field, ink)
	b.text("Dropped. Its world is gone.", duel.Width/2, duel.Height/2-lineHeight, centre, white)
	b.text(fmt.Sprintf("It rejoins in %.1f s.", float64(ticks)/float64(duel.TPS)), duel.Width/2, duel.Height/2, centre, steel)
}

// drawRollbacks draws a bar for each tick, a pixel high for each frame that was played again.
func drawRollbacks(b brush, replayed []int) {
	width := duel.Width / len(replayed)
	b.rect(box(image.Pt(0, peer.MaxGuesses), duel.Width, 1), stone)
	for i, frames := range replayed {
		b.rect(box(image.Pt(i*width, peer.MaxGuesses-frames), width, frames), flame)
	}
}

func drawGame(b brush, g *duel.Game) {
	b.rect(image.Rect(0, 0, duel.Width, duel.Height), ground)
	for e := range duel.Coin.Iter(g.World) {
		coin := duel.Coin.Get(e)
		b.disc(coin.Pos, duel.CoinRadius*coin.Size, gold)
	}
	for side, e := range g.Players {
		p := duel.Player.Get(e)
		b.text(fmt.Sprint(p.Score), duel.Width/2+(2*side-1)*letterWidth, 2, [2]int{right, left}[side], sideColours[side])
		drawPlayer(b.at(p.Pos), p.Facing, components.StateEvents.Get(e).State(), p.Dash.Ready(g.Clock), sideColours[side])
	}
}

// drawPlayer gives a player a light eye while it can dash.
func drawPlayer(b brush, facing image.Point, state string, canDash bool, colour color.RGBA) {
	body, eye := colour, ink
	switch {
	case state == duel.Dashing:
		body = white
	case state == duel.Dazed:
		body = stone
	case canDash:
		eye = white
	}
	b.disc(image.Point{}, duel.PlayerRadius, colour)
	b.disc(image.Point{}, duel.PlayerRadius-2, body)
	b.disc(facing.Mul(3), 2, eye)
}
