// Package view draws a match, and says where its controls are. It changes nothing in the match.
package view

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
)

// View draws a match.
type View struct {
	Layout Layout
	Held   Controls
	Joined bool // the player has taken the first side over from its bot
	Notice Notice

	font *ebiten.Image
}

// Draw draws the goal, both peers, whether they agree, and the controls.
func (v *View) Draw(screen *ebiten.Image, m *match.Match) {
	if v.font == nil {
		v.font = newFont()
	}
	screen.Fill(ink)
	b := brush{screen: screen, font: v.font}

	goal := b.at(v.Layout.goal)
	goal.text("Collect more coins than red.", 0, 0, left, gold)
	goal.text("Dash into red to steal one.", 0, lineHeight, left, gold)

	titles := [2]string{"Blue: move to play", "Red: a bot"}
	if v.Joined {
		titles[0] = "Blue: you"
	}
	for side, corner := range v.Layout.peers {
		drawPeer(b.at(corner), m, side, titles[side])
	}
	drawNotice(b.at(v.Layout.peers[1]).at(image.Pt(0, fieldTop)), v.Notice) // over red's field, out of the player's way
	drawVerdict(b.at(v.Layout.verdict), m)
	drawDelay(b.at(v.Layout.lag), "Lag", m.Link.Lag, match.MaxLag)
	drawDelay(b.at(v.Layout.jitter), "Jitter", m.Link.Jitter, match.MaxJitter)
	for _, button := range v.Layout.buttons {
		drawButton(b, button, v.Held.Has(button.controls))
	}
}

func drawVerdict(b brush, m *match.Match) {
	verdict, colour := "The sums agree", green
	if m.Away > 0 {
		b.text("Blue plays alone", 0, 0, centre, steel)
		return
	}
	if !m.Agree() {
		verdict, colour = "THE SUMS DIFFER", red
	}
	b.text(fmt.Sprintf("%s at frame %d", verdict, m.Checked), 0, 0, centre, colour)
	b.text(fmt.Sprintf("%016x", m.Sides[0].Sum), -letterWidth, lineHeight+1, right, sideColours[0])
	b.text(fmt.Sprintf("%016x", m.Sides[1].Sum), letterWidth, lineHeight+1, left, sideColours[1])
}

func drawDelay(b brush, name string, ticks, most int) {
	b.text(fmt.Sprintf("%s %d ms", name, 1000*ticks/int(duel.TPS)), cell+meterWidth/2, 5, centre, white)
	corner, width := image.Pt(cell+6, 23), meterWidth-12
	b.rect(box(corner, width, 5), stone)
	b.rect(box(corner, width*ticks/most, 5), ice)
}

func drawButton(b brush, button button, held bool) {
	if button.label == "" {
		return
	}
	face, label, key := stone, white, steel
	if held {
		face, label, key = steel, ink, ink
	}
	middle := button.area.Min.Add(button.area.Max).Div(2)
	b.rect(button.area.Inset(1), face)
	b.text(button.label, middle.X, middle.Y-lineHeight, centre, label)
	b.text(button.key, middle.X, middle.Y, centre, key)
}
