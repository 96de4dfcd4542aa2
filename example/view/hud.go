package view

import (
	"fmt"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

func (v *View) drawHUD(a *arena.Arena) {
	width := v.screen.Width
	v.rect(0, 0, width, 20, fade(ink, 0.75))
	v.rect(width-90, 20, 90, 13, fade(ink, 0.75))
	for i := range arena.MaxHearts {
		heart := "heart-full"
		if i >= a.Hero.Hearts {
			heart = "heart-empty"
		}
		v.cel(art.Tiles, art.Tiles.Still(heart), arena.Vec{X: float64(3 + 12*i), Y: 2}, false, plain)
	}
	v.cel(art.Coin, art.Coin.Still("spin"), arena.Vec{X: 80, Y: 16}, false, plain)
	v.text(fmt.Sprint(a.Purse.Gold), 88, 6, left, 1, gold)
	if a.Wave > 0 {
		v.text(fmt.Sprint("Wave ", a.Wave), width/2, 6, centre, 1, white)
	}

	q := a.Quest
	v.text(fmt.Sprintf("Quest: slay %d/%d", q.Kills, q.Goal), width-6, 5, right, 1, white)
	v.meter(width-84, 16, 78, float64(q.Kills)/float64(q.Goal), green)
	if left := a.Chest.Remaining(); left > 0 {
		v.text("Chest in "+clockFace(left), width-6, 22, right, 1, steel)
	} else {
		v.text("Chest is full", width-6, 22, right, 1, gold)
	}

	if b := a.Banner; b.Opacity > 0 && !a.Menu.Open() {
		band := (v.width(b.Text)*2 + 40) * b.Width
		v.rect((width-band)/2, 32, band, 22, fade(ink, b.Opacity))
		v.text(b.Text, width/2, 35, centre, 2, fade(gold, b.Opacity))
	}
}
