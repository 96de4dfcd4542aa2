package view

import (
	"fmt"
	"image/color"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

const keyBar = 16 // its height

func (v *View) drawHUD(a *arena.Arena) {
	v.rect(0, 0, width, 20, fade(ink, 0.75))
	v.rect(width-90, 20, 90, 13, fade(ink, 0.75))
	for i := range arena.MaxHearts {
		heart := "heart-full"
		if i >= a.Hero.Hearts {
			heart = "heart-empty"
		}
		v.cel(art.Tiles, art.Tiles.Still(heart), arena.Vec{X: float64(3 + 12*i), Y: 2}, false, color.White)
	}
	v.cel(art.Coin, art.Coin.Still("spin"), arena.Vec{X: 80, Y: 16}, false, color.White)
	v.text(fmt.Sprint(a.Purse.Gold), 88, 6, left, 1, gold)
	v.text(fmt.Sprint("Wave ", a.Wave), width/2, 6, centre, 1, white)

	q := a.Quest
	v.text(fmt.Sprintf("Quest: slay %d/%d", q.Kills, q.Goal), width-6, 5, right, 1, white)
	v.meter(width-84, 16, 78, float64(q.Kills)/float64(q.Goal), green)
	if left := a.Chest.Remaining(); left > 0 {
		v.text("Chest in "+minutes(left), width-6, 22, right, 1, steel)
	} else {
		v.text("Chest is full", width-6, 22, right, 1, gold)
	}

	v.drawKeys(a)
	if b := a.Banner; b.Timer.Running() && !a.Menu.Open() {
		p := b.Timer.Progress()
		arrived := easeOut(min(6*p, 1))
		opacity, band := min(arrived, 5*(1-p)), (v.width(b.Text)*2+40)*arrived
		v.rect((width-band)/2, 32, band, 22, fade(ink, opacity))
		v.text(b.Text, width/2, 35, centre, 2, fade(gold, opacity*arrived*arrived))
	}
}

func (v *View) drawKeys(a *arena.Arena) {
	const gap = 18
	keys := []struct {
		key, action string
		charge      float64 // of its cooldown, if it has one
	}{
		{"WASD", "move", -1},
		{"J", "sword", -1},
		{"K", "dash", a.Hero.Dash.Progress(a.Action)},
		{"L", "slow time", a.BulletTime.Cooldown.Progress(a.Action)},
		{"Esc", "pause", -1},
		{"F1", "inspector", -1},
	}
	x := float64(width+gap) / 2
	for _, k := range keys {
		x -= (v.width(k.key+"  "+k.action) + gap) / 2
	}
	v.rect(0, height-keyBar, width, keyBar, fade(ink, 0.75))
	for _, k := range keys {
		keyColour, meterColour := gold, ice
		if k.charge >= 0 && k.charge < 1 {
			keyColour, meterColour = steel, steel
		}
		end := v.text(k.key+"  ", x, height-keyBar+2, left, 1, keyColour)
		end = v.text(k.action, end, height-keyBar+2, left, 1, white)
		if k.charge >= 0 {
			v.meter(x+1, height-4, end-x-1, k.charge, meterColour)
		}
		x = end + gap
	}
}
