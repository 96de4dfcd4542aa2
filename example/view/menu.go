package view

import (
	"fmt"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

func (v *View) drawMenu(a *arena.Arena) {
	m := &a.Menu
	colour := gold
	if m.Over {
		colour = red
	}
	v.rect(0, 0, v.screen.Width, v.screen.Height, fade(ink, 0.55*m.Shown))

	panel := v.screen.panel(m)
	lift := (1 - m.Shown) * float64(panel.Max.Y) // it slides in from above
	top := float64(panel.Min.Y) - lift
	middle := v.screen.Width / 2
	v.panel(float64(panel.Min.X), top, panelWidth, float64(panel.Dy()))

	pen := middle - 1.5*v.width(m.Title)
	for i, r := range m.Title {
		pen = v.text(string(r), pen, top+13-4*m.Ripple[i], left, 3, colour)
	}
	s := a.Status()
	v.text(fmt.Sprintf("Wave %d     Slain %d     Gold %d", s.Wave, s.Kills, s.Gold), middle, top+43, centre, 1, ice)
	best := fmt.Sprintf("Best wave %d     Fought %s", a.Record.BestWave, clockFace(a.Record.Fought.Elapsed()))
	v.text(best, middle, top+54, centre, 1, steel)

	for i, choice := range m.Choices {
		row := v.screen.row(m, i)
		x, y := float64(row.Min.X), float64(row.Min.Y)-lift
		textTop := y + float64(row.Dy()/2-4)
		c := steel
		if i == m.Cursor {
			c = white
			v.rect(x, y, float64(row.Dx()), float64(row.Dy()), stone)
			v.cel(art.Coin, m.Coin.Cel(), arena.Vec{X: x + 14, Y: textTop + 10}, false, plain)
		}
		v.text(string(choice), middle, textTop, centre, 1, c)
	}
	hint := "W/S select     Enter or click choose"
	if v.screen.Touch {
		hint = "Tap to choose"
		v.button(v.screen.Pad().Inspect, "Inspect", false)
	}
	v.text(hint, middle, top+float64(panel.Dy())-15, centre, 1, steel)
}
