package view

import (
	"fmt"
	"image/color"
	"math"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

func (v *View) drawMenu(a *arena.Arena) {
	const panelWidth, row = 190, 14
	m := &a.Menu
	title, colour := "Paused", gold
	if m.Over {
		title, colour = "Game over", red
	}
	v.rect(0, 0, width, height, fade(ink, 0.55*m.Shown))

	panelHeight := float64(84 + row*len(m.Choices))
	x := float64(width-panelWidth) / 2
	y := -panelHeight + easeOut(m.Shown)*(height+panelHeight-keyBar)/2
	v.rect(x-2, y-2, panelWidth+4, panelHeight+4, ink)
	v.rect(x-1, y-1, panelWidth+2, panelHeight+2, steel)
	v.rect(x, y, panelWidth, panelHeight, color.NRGBA{0x2b, 0x26, 0x44, 0xff})

	// The game's clock may be paused, so the ripple reads the one that never is.
	now, pen := seconds(a, components.Unscaled), width/2-1.5*v.width(title)
	for i, r := range title {
		pen = v.text(string(r), pen, y+11+2*math.Sin(4*now-0.7*float64(i)), left, 3, colour)
	}
	s := a.Status()
	v.text(fmt.Sprintf("Wave %d     Slain %d     Gold %d", s.Wave, s.Kills, s.Gold), width/2, y+43, centre, 1, ice)

	for i, choice := range m.Choices {
		top, c := y+62+row*float64(i), steel
		if i == m.Cursor {
			c = white
			v.rect(x+44, top-3, panelWidth-88, row, stone)
			v.cel(art.Coin, m.Coin.Cel(), arena.Vec{X: x + 56, Y: top + 10}, false, color.White)
		}
		v.text(string(choice), width/2, top, centre, 1, c)
	}
	v.text("W/S select     Enter choose", width/2, y+panelHeight-15, centre, 1, steel)
}
