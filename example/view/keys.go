package view

import (
	"image/color"

	"github.com/toki/toki/example/arena"
)

const keyRow = 16 // its height

type keyHint struct {
	key, action string
	charge      float64 // of its cooldown; -1 if it has none
}

// drawKeys lists the keys along the bottom, in two rows if the screen is narrow.
func (v *View) drawKeys(a *arena.Arena) {
	hints := []keyHint{
		{"WASD", "move", -1},
		{"J", "sword", -1},
		{"K", "dash", a.Hero.Dash.Progress(a.Action)},
		{"L", "slow time", a.BulletTime.Cooldown.Progress(a.Action)},
		{"Esc", "pause", -1},
		{"F1", "inspector", -1},
	}
	top := v.screen.Height - keyRow
	if v.screen.upright() {
		v.drawKeyRow(hints[:3], top-keyRow)
		hints = hints[3:]
	}
	v.drawKeyRow(hints, top)
}

func (v *View) drawKeyRow(hints []keyHint, top float64) {
	const gap = 18
	x := (v.screen.Width + gap) / 2
	for _, h := range hints {
		x -= (v.width(h.key+"  "+h.action) + gap) / 2
	}
	v.rect(0, top, v.screen.Width, keyRow, fade(ink, 0.75))
	for _, h := range hints {
		keyColour := gold
		if h.charge >= 0 && h.charge < 1 {
			keyColour = steel
		}
		end := v.text(h.key+"  ", x, top+2, left, 1, keyColour)
		end = v.text(h.action, end, top+2, left, 1, white)
		if h.charge >= 0 {
			v.meter(x+1, top+keyRow-4, end-x-1, h.charge, chargeColour(h.charge))
		}
		x = end + gap
	}
}

func chargeColour(charge float64) color.Color {
	if charge < 1 {
		return steel
	}
	return ice
}
